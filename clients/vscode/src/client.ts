import * as vscode from "vscode";
import { ClientCapabilities, LanguageClient, RevealOutputChannelOn } from "vscode-languageclient/node";
import { Documents, isProse } from "./languages";
import { log } from "./messages";
import { Details, LENS_COMMAND, showDetails } from "./passages";
import { NEUTRAL_FOLDER } from "./programs";

// VS Code pulls diagnostics only for tabs, which the commit message box is not. Without this the server pushes them.
const PUSHED_DIAGNOSTICS = {
  fillClientCapabilities: (capabilities: ClientCapabilities) => void delete capabilities.textDocument?.diagnostic,
  getState: () => ({ kind: "static" as const }),
  initialize: () => undefined,
  clear: () => undefined,
};

export function createClient(program: string, documentSelector: Documents): LanguageClient {
  const executable = { command: program, args: ["serve"], options: { cwd: NEUTRAL_FOLDER } };
  const client = new LanguageClient("lexling", "Lexling", executable, {
    documentSelector,
    outputChannel: log,
    revealOutputChannelOn: RevealOutputChannelOn.Never,
    middleware: {
      async executeCommand(command, args: unknown[], next): Promise<unknown> {
        if (!LENS_COMMAND.test(command)) {
          return next(command, args);
        }
        const details = (await next(command, [args[0], args[1], { quiet: true }])) as Details | undefined;
        return details && showDetails(details);
      },
      // From source code, "Go to Symbol in Workspace" is after definitions, which passages would push down the list.
      provideWorkspaceSymbols(query, token, next) {
        const document = vscode.window.activeTextEditor?.document;
        return !document || isProse(document) ? next(query, token) : null;
      },
      // A document has one source of colours, and in source code that should be the language's own.
      provideDocumentSemanticTokens: (document, token, next) => (isProse(document) ? next(document, token) : null),
      provideDocumentRangeSemanticTokens: (document, range, token, next) =>
        isProse(document) ? next(document, range, token) : null,
    },
  });
  client.registerFeature(PUSHED_DIAGNOSTICS);
  return client;
}
