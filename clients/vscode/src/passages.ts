// Lists of passages to jump to: what lies behind a lens, and the results of a search.
import * as vscode from "vscode";
import { LanguageClient, Location, SymbolInformation, WorkspaceSymbolRequest } from "vscode-languageclient/node";
import { notify, plain } from "./messages";

export const LENS_COMMAND = /^lexling\.show(Tone|Topic|Length|Related)$/;

export interface Details {
  title: string;
  items: (Location & { label: string; detail: string })[];
}

interface Passage extends vscode.QuickPickItem {
  location: Location;
}

function placeOf({ uri, range }: Location): string {
  return plain(`${vscode.workspace.asRelativePath(vscode.Uri.parse(uri))}:${range.start.line + 1}`);
}

async function jumpTo({ uri, range: { start, end } }: Location): Promise<void> {
  const selection = new vscode.Range(start.line, start.character, end.line, end.character);
  await vscode.window.showTextDocument(vscode.Uri.parse(uri), { selection });
}

export async function showDetails({ title, items }: Details): Promise<void> {
  if (items.length === 0) {
    return notify("Information", plain(title));
  }
  const passages = items.map((item) => ({
    label: plain(item.label),
    description: placeOf(item),
    detail: plain(item.detail),
    location: item,
  }));
  const options = { title, placeHolder: "Go to a passage", matchOnDescription: true, matchOnDetail: true };
  const picked = await vscode.window.showQuickPick(passages, options);
  if (picked) {
    await jumpTo(picked.location);
  }
}

/** The passage is not the label, because VS Code would sort the list again by how well labels match. */
function searchResult(query: string, { name, location }: SymbolInformation): Passage {
  const echo = `${query} — `; // the server's help for editors that filter symbols by name
  const detail = plain(name.startsWith(echo) ? name.slice(echo.length) : name);
  return { label: placeOf(location), detail, alwaysShow: true, location };
}

export function search(client: LanguageClient): void {
  const picker = vscode.window.createQuickPick<Passage>();
  picker.placeholder = "Words to look for, in any form and order";
  const update = async (query: string) => {
    picker.busy = true;
    const found = await client.sendRequest(WorkspaceSymbolRequest.type, { query }).catch(() => null);
    if (query === picker.value) {
      const words = query.trim().replace(/\s+/g, " ");
      picker.items = ((found ?? []) as SymbolInformation[]).map((symbol) => searchResult(words, symbol));
      picker.title = words && !found?.length ? "Lexling Search: no passage matches" : "Lexling Search";
      picker.busy = false;
    }
  };
  picker.onDidChangeValue(update);
  picker.onDidAccept(async () => {
    const [picked] = picker.selectedItems;
    if (picked) {
      picker.hide();
      await jumpTo(picked.location);
    }
  });
  picker.onDidHide(() => void picker.dispose());
  const editor = vscode.window.activeTextEditor;
  picker.title = "Lexling Search";
  picker.value = editor?.selection.isSingleLine ? editor.document.getText(editor.selection) : "";
  picker.show();
  if (picker.value) {
    void update(picker.value);
  }
}
