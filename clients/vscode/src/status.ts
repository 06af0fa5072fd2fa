// The status bar item, and the menu behind it.
import * as vscode from "vscode";
import { contributes } from "../package.json";
import { Server, Status } from "./server";

const LOOKS: Record<Status, { text: string; tooltip: string; command: string }> = {
  starting: { text: "$(loading~spin) Lexling", tooltip: "Lexling is starting", command: "lexling.showLog" },
  running: { text: "$(book) Lexling", tooltip: "Lexling is running, offline", command: "lexling.showMenu" },
  missing: { text: "$(warning) Lexling: no server", tooltip: "Set up Lexling's server", command: "lexling.restart" },
  stopped: { text: "$(error) Lexling: stopped", tooltip: "Restart, or read the log", command: "lexling.showMenu" },
};

async function showMenu(): Promise<void> {
  const items = contributes.commands
    .filter(({ command }) => command !== "lexling.install")
    .map(({ title, command }) => ({ label: title, command }));
  const picked = await vscode.window.showQuickPick(items, { title: "Lexling" });
  if (picked) {
    await vscode.commands.executeCommand(picked.command);
  }
}

export function registerStatus(server: Server): vscode.Disposable[] {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Right);
  item.name = "Lexling";
  const update = () => {
    const document = vscode.window.activeTextEditor?.document;
    const served = document !== undefined && server.serves(document);
    Object.assign(item, LOOKS[server.status]);
    item[served || server.status !== "running" ? "show" : "hide"]();
    void vscode.commands.executeCommand("setContext", "lexling.inServedText", served && server.status === "running");
  };
  update();
  return [
    item,
    server.onDidChange(update),
    vscode.window.onDidChangeActiveTextEditor(update),
    vscode.workspace.onDidOpenTextDocument(update), // also sent when a document's language changes
    vscode.commands.registerCommand("lexling.showMenu", showMenu),
  ];
}
