// Finds and runs programs. Nothing in a workspace is run unless a trusted setting names it.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import * as vscode from "vscode";
import { log } from "./messages";

export const IS_WINDOWS = process.platform === "win32";
const PROBE_MILLISECONDS = 60_000;

interface RunOptions {
  token?: vscode.CancellationToken;
  timeout?: number;
  onOutput?: (text: string) => void;
  onErrorOutput?: (text: string) => void;
}

/** A folder that is not the workspace, because Python and version managers load files from the working folder. */
export const NEUTRAL_FOLDER = __dirname;

/** Resolves to the standard output. On failure, the error's message is the last line of standard error. */
export function run(program: string, args: string[], options: RunOptions): Promise<string> {
  const { token, timeout, onOutput, onErrorOutput = onOutput } = options;
  return new Promise((resolve, reject) => {
    const spawning = { cwd: NEUTRAL_FOLDER, timeout, maxBuffer: Infinity, windowsHide: true };
    const child = execFile(program, args, spawning, (error, stdout, stderr) => {
      cancellation?.dispose();
      if (token?.isCancellationRequested) {
        reject(new vscode.CancellationError());
      } else if (error) {
        const lastLine = stderr.trim().split(/\r?\n/).at(-1);
        reject(new Error(lastLine?.length ? lastLine : error.message));
      } else {
        resolve(stdout);
      }
    });
    const cancellation = token?.onCancellationRequested(() => child.kill());
    child.stdout?.on("data", (text: string) => onOutput?.(text));
    child.stderr?.on("data", (text: string) => onErrorOutput?.(text));
  });
}

/** The first of some programs that runs with these arguments, and prints what is expected. */
export async function firstWorking(programs: string[], args: string[], expected: RegExp): Promise<string | undefined> {
  for (const program of programs) {
    const answer = await run(program, args, { timeout: PROBE_MILLISECONDS }).catch(String);
    if (expected.test(answer)) {
      return program;
    }
    log.warn(`Not using ${program}: ${answer.trim()}`);
  }
  return undefined;
}

/** Programs of this name on PATH, then where pipx, uv and Homebrew put them: a desktop's PATH often lacks those. */
export function programsNamed(name: string): string[] {
  const { PATH, PIPX_BIN_DIR, UV_TOOL_BIN_DIR, XDG_BIN_HOME } = process.env;
  const folders = [
    ...(PATH ?? "").split(path.delimiter),
    PIPX_BIN_DIR,
    UV_TOOL_BIN_DIR,
    XDG_BIN_HOME,
    path.join(homedir(), ".local", "bin"),
    ...(process.platform === "darwin" ? ["/opt/homebrew/bin", "/usr/local/bin"] : []),
  ];
  const file = IS_WINDOWS && !name.endsWith(".exe") ? `${name}.exe` : name;
  const files = folders.flatMap((folder) => (folder && path.isAbsolute(folder) ? [path.join(folder, file)] : []));
  return [...new Set(files)].filter((each) => existsSync(each));
}

/** What a setting may name: a command, or a path from the root, from `~` or from a trusted workspace's first folder. */
export function programsOfSetting(value: string): string[] {
  const written = value.replace(/^~(?=[\\/])/, homedir).replace("${workspaceFolder}", ".");
  if (path.isAbsolute(written)) {
    return [written];
  }
  if (path.basename(written) === written) {
    return programsNamed(written);
  }
  const folder = vscode.workspace.workspaceFolders?.[0];
  return folder && vscode.workspace.isTrusted ? [path.resolve(folder.uri.fsPath, written)] : [];
}

/** In an untrusted workspace VS Code leaves out the workspace's value: see `restrictedConfigurations`. */
export function programSetting(key: "path" | "python"): string {
  return vscode.workspace.getConfiguration("lexling.server").get(key, "").trim();
}
