// Decides which server to run, and tells the user what to do when there is none.
import * as vscode from "vscode";
import { findPython, PrivateEnvironment } from "./environment";
import { messageOf, notify, plain } from "./messages";
import { firstWorking, programSetting, programsNamed, programsOfSetting } from "./programs";

function workingServer(programs: string[]): Promise<string | undefined> {
  return firstWorking(programs, ["--version"], /^lexling \d/);
}

export async function findServer(environment: PrivateEnvironment): Promise<string | undefined> {
  const configured = programSetting("path");
  if (configured) {
    const program = await workingServer(programsOfSetting(configured));
    if (!program) {
      notify("Error", `Lexling cannot run "${plain(configured)}". Correct or clear the setting lexling.server.path.`, {
        "Open Setting": ["lexling.openSettings", "lexling.server.path"],
        "Show Log": ["lexling.showLog"],
      });
    }
    return program;
  }
  const program = await workingServer([...programsNamed("lexling"), ...(await environment.programs())]);
  if (program) {
    return program;
  }
  // The user has agreed before. Since then the extension was updated, or the Python under the server was.
  if (await environment.wasInstalled()) {
    return installServer(environment);
  }
  notify(
    "Information",
    "Install Lexling's server? It goes into a private Python environment. pip downloads its libraries once, " +
      "and then everything works offline.",
    { Install: ["lexling.install"], "Use My Own": ["lexling.openSettings", "lexling.server.path"] },
  );
  return undefined;
}

export async function installServer(environment: PrivateEnvironment): Promise<string | undefined> {
  const python = await findPython();
  if (!python) {
    notify(
      "Error",
      "Lexling needs Python 3.11 or later, with venv. Install it from python.org or your package manager " +
        "(python3-venv on Debian and Ubuntu), or name yours in the setting lexling.server.python.",
      { "Try Again": ["lexling.install"], "Open Setting": ["lexling.openSettings", "lexling.server.python"] },
    );
    return undefined;
  }
  try {
    return await environment.install(python);
  } catch (error) {
    if (!(error instanceof vscode.CancellationError)) {
      notify("Error", `Lexling could not be installed. Can pip reach its package index? ${messageOf(error)}`, {
        "Try Again": ["lexling.install"],
        "Show Log": ["lexling.showLog"],
      });
    }
    return undefined;
  }
}
