;;; lexling.el --- Spelling, completion and translation for prose  -*- lexical-binding: t; -*-

;; Version: 0.2.0
;; Package-Requires: ((emacs "30.1"))
;; Keywords: wp, languages
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Runs the Lexling language server through Eglot:
;;
;;   (add-hook 'text-mode-hook #'lexling-mode)
;;
;; Eglot gives diagnostics, fixes, completion and hovers.  The commands
;; here stand in for lenses and ghost text, which it cannot show, and make
;; the word commands stop at Chinese and Japanese words.

;;; Code:

(require 'eglot)
(require 'subr-x)
(require 'xref)

(defgroup lexling nil
  "The Lexling language server for prose."
  :group 'text)

(defcustom lexling-command '("lexling" "serve")
  "The program that runs the server, and its arguments."
  :type '(repeat string))

(defcustom lexling-languages
  '((markdown-mode . "markdown") (markdown-ts-mode . "markdown")
    (rst-mode . "rst") (org-mode . "org") (adoc-mode . "asciidoc")
    (tex-mode . "latex") (TeX-mode . "latex") (typst-ts-mode . "typst")
    (text-mode . "plaintext"))
  "The major modes that one server manages, each with its language id.
Modes that derive from these count too, and the first match wins."
  :type '(alist :key-type symbol :value-type string))

(defcustom lexling-word-motion t
  "Whether word commands stop at Chinese and Japanese words."
  :type 'boolean)

(defclass lexling-server (eglot-lsp-server) ()
  :documentation "A connection to Lexling.")

(cl-defmethod eglot-client-capabilities ((_server lexling-server))
  "Offer no file watching, which the server can do without.
Eglot would list the whole project and watch each of its folders, and
for a file outside any repository that may be all of the home folder."
  (let ((capabilities (copy-tree (cl-call-next-method))))
    (setf (plist-get (plist-get capabilities :workspace) :didChangeWatchedFiles) '(:dynamicRegistration :json-false))
    capabilities))

(defun lexling--connection ()
  "The Lexling server that manages this buffer, or nil."
  (let ((server (and (eglot-managed-p) (eglot-current-server))))
    (and (cl-typep server 'lexling-server) server)))

(defun lexling--request (method params &optional timeout)
  "Ask the server METHOD with PARAMS, and wait up to TIMEOUT seconds."
  (eglot--request (or (lexling--connection) (user-error "Lexling is not running in this buffer"))
                  method params :timeout (or timeout 60)))

(defun lexling--execute (command &rest arguments)
  "Run the server's COMMAND with ARGUMENTS."
  (lexling--request :workspace/executeCommand (list :command command :arguments (vconcat arguments))))

;;;; Passages

(defun lexling--xref (text location)
  "An xref that shows TEXT and leads to the line of the LSP LOCATION."
  (let ((start (plist-get (plist-get location :range) :start)))
    (xref-make text (xref-make-file-location (eglot-uri-to-path (plist-get location :uri))
                                             (1+ (plist-get start :line))
                                             (plist-get start :character)))))

(defun lexling--list (xrefs)
  "Show XREFS in a list, even if there is only one."
  (let ((xref-show-xrefs-function #'xref--show-xref-buffer))
    (xref-show-xrefs (lambda () xrefs) nil)))

(defun lexling--show-details (command whole)
  "List what the lens COMMAND says of the section at point, or the WHOLE text."
  (let* ((uri (plist-get (eglot--TextDocumentIdentifier) :uri))
         (details (lexling--execute command uri (unless whole (1- (line-number-at-pos nil t))) '(:quiet t))))
    (when-let* ((xrefs (seq-map (lambda (item)
                                  (lexling--xref (concat (plist-get item :label) ": " (plist-get item :detail)) item))
                                (plist-get details :items))))
      (lexling--list xrefs))
    (message "%s" (plist-get details :title))))

(defun lexling-tone (&optional whole)
  "List the sentences that set this section's tone.
With prefix argument WHOLE, do so for the document."
  (interactive "P")
  (lexling--show-details "lexling.showTone" whole))

(defun lexling-topic (&optional whole)
  "List the passages about this section's key phrases.
With prefix argument WHOLE, do so for the document."
  (interactive "P")
  (lexling--show-details "lexling.showTopic" whole))

(defun lexling-related (&optional whole)
  "List the passages in other files that are related to this section.
With prefix argument WHOLE, do so for the document."
  (interactive "P")
  (lexling--show-details "lexling.showRelated" whole))

(defun lexling-summary (&optional whole)
  "Show the length, tone and topic of this section.
With prefix argument WHOLE, do so for the document."
  (interactive "P")
  (lexling--show-details "lexling.showLength" whole))

(defun lexling-search (query)
  "List the project's passages that best match QUERY."
  (interactive "sSearch the prose for: ")
  (setq query (string-clean-whitespace query))
  (lexling--list
   (or (seq-map (lambda (symbol)
                  (lexling--xref (string-remove-prefix (concat query " — ") (plist-get symbol :name))
                                 (plist-get symbol :location)))
                (lexling--request :workspace/symbol (list :query query)))
       (user-error "No passage matches"))))

;;;; Writing

(defun lexling-translate ()
  "Replace the region, or the word or sentence at point, with a translation."
  (interactive)
  (let* ((actions (if (use-region-p)
                      (eglot-code-actions (region-beginning) (region-end))
                    (eglot-code-actions (point) (point))))
         (choices (or (cl-loop for action in actions
                               for title = (plist-get action :title)
                               when (string-prefix-p "Translate " title)
                               collect (cons (string-remove-prefix "Translate " title) action))
                      (user-error "Nothing to translate here")))
         (completion-extra-properties '(:display-sort-function identity))
         (choice (completing-read "Translate: " choices nil t nil nil (caar choices))))
    (eglot-execute (eglot-current-server) (cdr (assoc choice choices)))))

(defun lexling-continue ()
  "Insert the continuation that other editors show as ghost text."
  (interactive)
  (let* ((params `(,@(eglot--TextDocumentPositionParams) :context (:triggerKind 1)))
         (item (or (car (append (plist-get (lexling--request :textDocument/inlineCompletion params) :items) nil))
                   (user-error "No continuation is likely enough")))
         (region (eglot-range-region (plist-get item :range))))
    (delete-region (car region) (cdr region))
    (insert (plist-get item :insertText))))

(defun lexling-cycle-readings ()
  "Show word boundaries, then readings, then neither, in Chinese and Japanese."
  (interactive)
  (message "Lexling hints: %s" (lexling--execute "lexling.toggleInlayHints"))
  ;; Eglot takes no refresh from the server, nor asks twice about text that has not changed.
  (eglot-inlay-hints-mode 1)
  (eglot--update-hints-1 (point-min) (point-max)))

;;;; Word motion

(defvar lexling--patience 2
  "Seconds to wait for word boundaries, before Emacs uses its own.")

(defun lexling--word-edge (position limit)
  "The edge of the word at POSITION that lies towards LIMIT, or nil if unknown.
See `find-word-boundary-function-table'."
  (let* ((find-word-boundary-function-table (make-char-table nil)) ; timers run while we wait
         (place (eglot--pos-to-lsp-position position))
         (line (plist-get place :line))
         (column (plist-get place :character))
         (reply (condition-case nil
                    (save-excursion
                      (save-match-data
                        (lexling--request :lexling/wordBoundaries
                                          (list :textDocument (eglot--TextDocumentIdentifier)
                                                :startLine line :endLine (1+ line))
                                          lexling--patience)))
                  (jsonrpc-error nil)))
         (word (seq-find (lambda (word) (and (<= (aref word 0) column) (< column (aref word 1))))
                         (plist-get (car (append (plist-get reply :lines) nil)) :words))))
    (when word
      (let ((edge (eglot--lsp-position-to-point (list :line line :character (aref word (if (< position limit) 1 0))))))
        (if (< position limit) (min edge limit) (max edge limit))))))

(defun lexling--boundary-table ()
  "The buffer's own word boundaries, with ours for Chinese and Japanese."
  (let ((table (make-char-table nil)))
    (set-char-table-parent table find-word-boundary-function-table)
    (dolist (range '((#x3005 . #x3007) (#x3041 . #x30ff) (#x3400 . #x9fff)
                     (#xf900 . #xfaff) (#xff66 . #xff9f) (#x20000 . #x3ffff)))
      (set-char-table-range table range #'lexling--word-edge))
    table))

(defun lexling--by-words (command)
  "A key binding that runs COMMAND with the server's word boundaries.
They hold for that command alone: fontification must not wait for a server."
  (let ((name (intern (format "lexling-%s" command))))
    (defalias name
      (lambda ()
        (interactive "^")
        (let ((find-word-boundary-function-table (lexling--boundary-table)))
          (setq this-command command)
          (call-interactively command)))
      (format "Run `%s', stopping at Chinese and Japanese words." command))
    `(menu-item "" ,name :filter ,(lambda (binding) (and lexling-word-motion (lexling--connection) binding)))))

;;;; The mode

(defvar-keymap lexling-command-map
  :doc "Lexling's commands.  Bind this to a prefix key of your choice."
  "a" #'eglot-code-actions
  "c" #'lexling-continue
  "h" #'lexling-cycle-readings
  "i" #'lexling-summary
  "k" #'lexling-topic
  "o" #'lexling-tone
  "r" #'lexling-related
  "s" #'lexling-search
  "t" #'lexling-translate)

(defvar lexling-mode-map
  (let ((map (make-sparse-keymap)))
    (dolist (command '(forward-word backward-word left-word right-word kill-word backward-kill-word mark-word))
      (define-key map (vector 'remap command) (lexling--by-words command)))
    map))

;;;###autoload
(define-minor-mode lexling-mode
  "Check and complete this buffer's prose with Lexling, through Eglot.
Turning the mode off leaves the server running: see `eglot-shutdown'."
  :lighter " Lexling"
  (if (not lexling-mode)
      (kill-local-variable 'eglot-server-programs)
    (setq-local eglot-server-programs
                `((,(mapcar (lambda (language) (list (car language) :language-id (cdr language))) lexling-languages)
                   lexling-server ,@lexling-command)
                  ,@(default-value 'eglot-server-programs)))
    (when buffer-file-name
      (eglot-ensure))))

(provide 'lexling)
;;; lexling.el ends here
