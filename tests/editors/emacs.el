;;; emacs.el --- Runs one form on a file, and prints its value as JSON  -*- lexical-binding: t; -*-

(require 'lexling)
(add-hook 'text-mode-hook #'lexling-mode)

(defmacro wait (condition)
  `(let ((deadline (+ (float-time) 180)) result)
     (while (not (setq result ,condition))
       (when (> (float-time) deadline)
         (error "Timed out waiting for %S" ',condition))
       (accept-process-output nil 0.05))
     result))

(defun diagnostics ()
  "Batch mode is never idle, so do what the idle timers would."
  (eglot--signal-textDocument/didChange)
  (flymake-start)
  (flymake-diagnostics))

(defun first-diagnostic ()
  (let ((found (car (wait (diagnostics)))))
    (goto-char (flymake-diagnostic-beg found))
    (buffer-substring-no-properties (point) (flymake-diagnostic-end found))))

(defun choose (part)
  "Answer menus with the first choice that holds PART."
  (setq completing-read-function
        (lambda (_prompt table &rest _)
          (or (seq-find (lambda (choice) (string-search part choice)) (all-completions "" table))
              (error "%s is not in %S" part (all-completions "" table))))))

(defun keys (typed)
  (execute-kbd-macro (kbd typed)))

(let ((form (read (pop command-line-args-left))))
  (setq last-nonmenu-event t            ; or else Eglot opens a menu for the mouse
        eglot-sync-connect t
        eglot-connect-timeout 180
        jsonrpc-default-request-timeout 180
        lexling--patience 180)
  (find-file (pop command-line-args-left))
  (run-hooks 'post-command-hook)        ; when `eglot-ensure' connects
  (wait (eglot-managed-p))
  (let ((server (eglot-current-server)))
    (princ (json-encode (eval form t)))
    (ignore-errors (eglot-shutdown server))))
