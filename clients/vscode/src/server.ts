import * as vscode from "vscode";
import { LanguageClient, State } from "vscode-languageclient/node";
import { createClient } from "./client";
import { PrivateEnvironment } from "./environment";
import { servedDocuments } from "./languages";
import { log, messageOf, notify } from "./messages";
import { findServer, installServer } from "./setup";

export type Status = "starting" | "running" | "missing" | "stopped";

export interface Connection {
  client: LanguageClient;
  program: string;
}

const STATUS_OF: Record<State, Status> = {
  [State.Starting]: "starting",
  [State.Running]: "running",
  [State.StartFailed]: "stopped",
  [State.Stopped]: "stopped",
};

/** The life of the server. Starts and installs take turns, so there is never more than one. */
export class Server {
  status: Status = "starting";
  private current?: Connection;
  private documents = servedDocuments();
  private turn = Promise.resolve();
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;

  constructor(private readonly environment: PrivateEnvironment) {}

  get connection(): Connection | undefined {
    return this.status === "running" ? this.current : undefined;
  }

  /** For commands, one of which may be what started the server. */
  async whenReady(): Promise<Connection | undefined> {
    await this.turn;
    if (!this.connection) {
      notify("Warning", "Lexling's server is not running.", { Start: ["lexling.restart"] });
    }
    return this.connection;
  }

  serves(document: vscode.TextDocument): boolean {
    return vscode.languages.match(this.documents, document) > 0;
  }

  restart(): Promise<void> {
    return this.startInTurn(findServer);
  }

  install(): Promise<void> {
    return this.startInTurn(installServer);
  }

  async stop(): Promise<void> {
    const client = this.current?.client;
    this.current = undefined;
    await client?.dispose().catch((error) => log.warn(messageOf(error)));
  }

  private startInTurn(obtain: typeof findServer): Promise<void> {
    this.turn = this.turn
      .then(() => this.start(obtain))
      .catch((error) => {
        this.setStatus("stopped");
        notify("Error", `Lexling did not start. ${messageOf(error)}`, { "Show Log": ["lexling.showLog"] });
      });
    return this.turn;
  }

  private async start(obtain: typeof findServer): Promise<void> {
    await this.stop();
    this.documents = servedDocuments();
    this.setStatus("starting");
    const program = await obtain(this.environment);
    if (!program) {
      return this.setStatus("missing");
    }
    log.info(`Starting ${program}`);
    const client = createClient(program, this.documents);
    this.current = { client, program };
    client.onDidChangeState(({ newState }) => this.current?.client === client && this.setStatus(STATUS_OF[newState]));
    await client.start();
  }

  private setStatus(status: Status): void {
    this.status = status;
    this.changes.fire();
  }
}
