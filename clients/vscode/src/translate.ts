import * as vscode from "vscode";
import { CodeAction, CodeActionRequest, CodeActionTriggerKind, LanguageClient } from "vscode-languageclient/node";
import { notify, plain } from "./messages";

const TRANSLATION = /^Translate (sentence|selection|(?="))/;

function translationsIn(actions: CodeAction[], uri: string) {
  return actions.flatMap(({ title, edit }) => {
    const scope = TRANSLATION.exec(title)?.[1];
    const change = edit?.documentChanges?.find((each) => "edits" in each);
    const [replacement] = change?.edits ?? edit?.changes?.[uri] ?? [];
    if (scope === undefined || !replacement || !("newText" in replacement)) {
      return [];
    }
    return [{ label: plain(replacement.newText.replace(/\s+/g, " ")), description: scope || "word", replacement }];
  });
}

/** Offers the server's translations of the selection, or of the sentence and the word at the cursor. */
export async function translate(client: LanguageClient, editor: vscode.TextEditor): Promise<void> {
  const { document, selection } = editor;
  const { version } = document;
  const textDocument = client.code2ProtocolConverter.asTextDocumentIdentifier(document);
  const request = client.sendRequest(CodeActionRequest.type, {
    textDocument,
    range: client.code2ProtocolConverter.asRange(selection),
    context: { diagnostics: [], triggerKind: CodeActionTriggerKind.Invoked },
  });
  const progress = { location: vscode.ProgressLocation.Window, title: "Translating" };
  const actions = await vscode.window.withProgress(progress, () => request);
  const items = translationsIn((actions ?? []) as CodeAction[], textDocument.uri);
  if (items.length === 0) {
    return notify(
      "Information",
      "Nothing to translate here. Lexling puts up to 10,000 characters of foreign prose into English, " +
        "and English into the language that you choose.",
      { "Choose Language": ["lexling.openSettings", "lexling.translation.target"] },
    );
  }
  items.sort((a, b) => Number(a.description === "word") - Number(b.description === "word"));
  const picked = await vscode.window.showQuickPick(items, { title: "Replace with a Translation" });
  if (picked && document.version === version) {
    const { range, newText } = picked.replacement;
    await editor.edit((edit) => edit.replace(client.protocol2CodeConverter.asRange(range), newText));
  }
}
