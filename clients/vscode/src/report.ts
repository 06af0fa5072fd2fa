import * as vscode from "vscode";
import { log, messageOf, notify } from "./messages";
import { run } from "./programs";

/** Shows `lexling report` for the workspace's folders, or without a folder, for the active file. */
export async function showReport(program: string): Promise<void> {
  const folders = vscode.workspace.workspaceFolders?.map((folder) => folder.uri);
  const subjects = folders?.length ? folders : [vscode.window.activeTextEditor?.document.uri];
  const paths = subjects.flatMap((uri) => (uri?.scheme === "file" ? [uri.fsPath] : []));
  if (paths.length === 0) {
    return notify("Information", "Open a folder or a saved file to get a report on it.");
  }
  const options = { location: vscode.ProgressLocation.Notification, title: "Writing the report", cancellable: true };
  await vscode.window.withProgress(options, async (_, token) => {
    // A file that cannot be read makes the command fail, but the page about the others is still written.
    let html = "";
    try {
      await run(program, ["report", ...paths], {
        token,
        onOutput: (text) => (html += text),
        onErrorOutput: (text) => log.warn(text.trimEnd()),
      });
    } catch (error) {
      if (error instanceof vscode.CancellationError) {
        return;
      }
      notify("Warning", messageOf(error), { "Show Log": ["lexling.showLog"] });
    }
    if (html) {
      const panel = vscode.window.createWebviewPanel("lexling.report", "Lexling Report", vscode.ViewColumn.Active, {
        enableFindWidget: true,
        localResourceRoots: [],
      });
      panel.webview.html = html;
    }
  });
}
