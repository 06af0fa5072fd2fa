// Moving, selecting and deleting by Chinese and Japanese words. On other lines the keys never reach the extension.
import { setTimeout } from "node:timers/promises";
import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";
import { Server } from "./server";

type Span = [start: number, end: number];

interface Motion {
  forward: boolean;
  effect: "move" | "select" | "delete";
}

// By the editor's own command, which is the fallback. Ours has the same name after `lexling.`.
const MOTIONS: Record<string, Motion> = {
  cursorWordLeft: { forward: false, effect: "move" },
  cursorWordEndRight: { forward: true, effect: "move" },
  cursorWordLeftSelect: { forward: false, effect: "select" },
  cursorWordEndRightSelect: { forward: true, effect: "select" },
  deleteWordLeft: { forward: false, effect: "delete" },
  deleteWordRight: { forward: true, effect: "delete" },
};
const CJK = /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}]/u;
const PATIENCE_MILLISECONDS = 2000;
const LOOK_AHEAD = 200;

/** Whether there is Chinese or Japanese between the cursor and the white space after the next word. */
function facesCjk(document: vscode.TextDocument, { line, character }: vscode.Position, forward: boolean): boolean {
  const { text } = document.lineAt(line);
  const side = text.substring(character, character + (forward ? LOOK_AHEAD : -LOOK_AHEAD));
  const runs = side.trim().split(/\s+/);
  return CJK.test(runs.at(forward ? 0 : -1) ?? "");
}

/** A line's words, and the runs of punctuation between them. */
async function piecesOf(client: LanguageClient, document: vscode.TextDocument, line: number): Promise<Span[]> {
  const { text } = document.lineAt(line);
  const { lines } = await client.sendRequest<{ lines: { words: Span[] }[] }>("lexling/wordBoundaries", {
    textDocument: client.code2ProtocolConverter.asTextDocumentIdentifier(document),
    startLine: line,
    endLine: line + 1,
  });
  const pieces: Span[] = [];
  let done = 0;
  for (const [start, end] of [...(lines[0]?.words ?? []), [text.length, text.length] as Span]) {
    for (const marks of text.slice(done, start).matchAll(/\S+/g)) {
      pieces.push([done + marks.index, done + marks.index + marks[0].length]);
    }
    pieces.push([start, end]);
    done = end;
  }
  return pieces;
}

function nextStop(pieces: Span[], from: vscode.Position, forward: boolean): vscode.Position {
  const character = forward
    ? pieces.find(([, end]) => end > from.character)?.[1]
    : pieces.findLast(([start]) => start < from.character)?.[0];
  return from.with({ character: character ?? (forward ? from.character : 0) });
}

/** False if the editor's own command should do it. */
async function perform(server: Server, editor: vscode.TextEditor, { forward, effect }: Motion): Promise<boolean> {
  const { document, selections } = editor;
  const { version } = document;
  const client = server.connection?.client;
  const deletesSelection = effect === "delete" && selections.some((each) => !each.isEmpty);
  if (!client || deletesSelection || !selections.some((each) => facesCjk(document, each.active, forward))) {
    return false;
  }
  const extended = selections.map(async ({ anchor, active }) => {
    const pieces = await piecesOf(client, document, active.line);
    return new vscode.Selection(anchor, nextStop(pieces, active, forward));
  });
  const spans = await Promise.race([Promise.all(extended), setTimeout(PATIENCE_MILLISECONDS)]).catch(() => undefined);
  if (document.version !== version || selections.some((each, n) => !editor.selections[n]?.isEqual(each))) {
    return true; // the writer has moved on, and the key no longer means what it did
  }
  if (!spans) {
    return false;
  }
  if (effect === "delete") {
    await editor.edit((edit) => withoutOverlaps(spans).forEach((span) => edit.delete(span)));
  } else {
    editor.selections = effect === "select" ? spans : spans.map(({ active }) => new vscode.Selection(active, active));
  }
  editor.revealRange(new vscode.Range(editor.selection.active, editor.selection.active));
  // Waits for the editor to report this move. A late report would undo the next step.
  await vscode.commands.executeCommand("noop");
  return true;
}

/** Two cursors may be in one word, and VS Code refuses edits that overlap. */
function withoutOverlaps(ranges: vscode.Range[]): vscode.Range[] {
  const merged: vscode.Range[] = [];
  for (const range of ranges.toSorted((a, b) => a.start.compareTo(b.start))) {
    merged.push(merged.at(-1)?.intersection(range) ? range.union(merged.pop() ?? range) : range);
  }
  return merged;
}

export function registerWordMotion(server: Server): vscode.Disposable[] {
  let onCjkLine: boolean | undefined;
  const noteCursor = () => {
    const [editor, client] = [vscode.window.activeTextEditor, server.connection?.client];
    const served = editor && client && server.serves(editor.document);
    const cursor = served && editor.selections.find(({ active }) => CJK.test(editor.document.lineAt(active).text));
    if (Boolean(cursor) !== onCjkLine) {
      onCjkLine = Boolean(cursor);
      void vscode.commands.executeCommand("setContext", "lexling.onCjkLine", onCjkLine);
      if (cursor) {
        piecesOf(client, editor.document, cursor.active.line).catch(() => undefined); // loads the model before a key
      }
    }
  };

  // A held key repeats faster than the server answers, and each step starts where the last one ended.
  let queue: Promise<unknown> = Promise.resolve();
  const commands = Object.entries(MOTIONS).map(([own, motion]) => {
    const step = async () => {
      const editor = vscode.window.activeTextEditor;
      if (!editor || !(await perform(server, editor, motion))) {
        await vscode.commands.executeCommand(own);
      }
    };
    return vscode.commands.registerCommand(`lexling.${own}`, () => (queue = queue.then(step, step)));
  });
  return [
    ...commands,
    server.onDidChange(noteCursor),
    vscode.window.onDidChangeActiveTextEditor(noteCursor),
    vscode.window.onDidChangeTextEditorSelection(noteCursor),
  ];
}
