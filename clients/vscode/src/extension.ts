import * as vscode from "vscode";
import { PrivateEnvironment } from "./environment";
import { log, notify } from "./messages";
import { search } from "./passages";
import { showReport } from "./report";
import { Connection, Server } from "./server";
import { registerStatus } from "./status";
import { translate } from "./translate";
import { registerWordMotion } from "./words";

let running: Server | undefined;

/** Changes the setting where the value that counts is: in the workspace if it has one, or else for the user. */
function toggle<Value>(key: string, on: Value, off: Value): Thenable<void> {
  const settings = vscode.workspace.getConfiguration("lexling", null);
  const forUser = settings.inspect(key)?.workspaceValue === undefined;
  return settings.update(key, settings.get(key) === on ? off : on, forUser);
}

function commandsOf(server: Server, extensionId: string) {
  const connected = (command: (connection: Connection) => unknown) => async () => {
    const connection = await server.whenReady();
    return connection && command(connection);
  };
  return {
    translate: connected(({ client }) => {
      const editor = vscode.window.activeTextEditor;
      return editor && server.serves(editor.document)
        ? translate(client, editor)
        : notify("Information", "Put the cursor in some prose to translate it.");
    }),
    search: connected(({ client }) => search(client)),
    report: connected(({ program }) => showReport(program)),
    toggleReadings: () => toggle("inlay-hints", "readings", "off"),
    toggleBoundaries: () => toggle("inlay-hints", "boundaries", "off"),
    toggleColours: () => toggle("semantic-tokens", true, false),
    openSettings: (query = `@ext:${extensionId}`) =>
      vscode.commands.executeCommand("workbench.action.openSettings", query),
    showLog: () => log.show(true),
    restart: () => server.restart(),
    install: () => server.install(),
  };
}

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(new PrivateEnvironment(context)));
  const commands = Object.entries(commandsOf(server, context.extension.id));
  context.subscriptions.push(
    log,
    ...commands.map(([name, command]) => vscode.commands.registerCommand(`lexling.${name}`, command)),
    ...registerStatus(server),
    ...registerWordMotion(server),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (["path", "languages"].some((key) => change.affectsConfiguration(`lexling.server.${key}`))) {
        await server.restart();
      }
    }),
  );
  void server.restart();
}

export function deactivate(): Promise<void> | undefined {
  return running?.stop();
}
