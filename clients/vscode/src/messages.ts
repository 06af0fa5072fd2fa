import * as vscode from "vscode";

export const log = vscode.window.createOutputChannel("Lexling", { log: true });

/** Keeps a user's text as text: lists would draw `$(icon)`, and notifications would follow `[text](command:...)`. */
export function plain(text: string): string {
  return text.replaceAll("$(", "$\u200b(").replaceAll("](", "]\u200b(");
}

export function messageOf(error: unknown): string {
  return plain(error instanceof Error ? error.message : String(error));
}

/** Shows a message whose buttons run commands, without waiting for an answer that may never come. */
export function notify(
  level: "Information" | "Warning" | "Error",
  message: string,
  buttons: Record<string, [command: string, ...args: unknown[]]> = {},
): void {
  void vscode.window[`show${level}Message`](message, ...Object.keys(buttons)).then((title) => {
    const command = title && buttons[title];
    return command && vscode.commands.executeCommand(...command);
  });
}
