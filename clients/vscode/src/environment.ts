// The private Python environment, into which the wheel that this extension carries is installed.
import * as fs from "node:fs/promises";
import * as path from "node:path";
import * as vscode from "vscode";
import { log } from "./messages";
import { firstWorking, IS_WINDOWS, programSetting, programsNamed, programsOfSetting, run } from "./programs";

const PYTHONS = ["python3", "python", "py", "python3.15", "python3.14", "python3.13", "python3.12", "python3.11"];
const PYTHON_PROBE = "import sys, venv, ensurepip; print('fit' if sys.version_info >= (3, 11) else 'too old')";
// Written last, so that an install that was cut short never counts. It holds the identity of the wheel.
const RECEIPT = "lexling-wheel.txt";
const ABANDONED_MILLISECONDS = 24 * 60 * 60 * 1000;

export function findPython(): Promise<string | undefined> {
  const configured = programSetting("python");
  const candidates = configured ? programsOfSetting(configured) : PYTHONS.flatMap(programsNamed);
  return firstWorking(candidates, ["-I", "-c", PYTHON_PROBE], /^fit/);
}

function programIn(environment: string, name: string): string {
  return IS_WINDOWS ? path.join(environment, "Scripts", `${name}.exe`) : path.join(environment, "bin", name);
}

/** Each install has a folder of its own, so two windows may install at once. */
export class PrivateEnvironment {
  private readonly home: string;

  constructor(context: vscode.ExtensionContext) {
    this.home = path.join(context.globalStorageUri.fsPath, "servers");
  }

  /** The servers that were installed from this very wheel. */
  async programs(): Promise<string[]> {
    const { identity } = await this.wheel();
    const matching = (await this.installs()).filter((each) => each.identity === identity);
    return matching.map((each) => programIn(each.folder, "lexling"));
  }

  async wasInstalled(): Promise<boolean> {
    return (await this.installs()).some((each) => each.identity);
  }

  async install(python: string): Promise<string> {
    const [wheel, earlier] = await Promise.all([this.wheel(), this.installs()]);
    await fs.mkdir(this.home, { recursive: true });
    const folder = await fs.mkdtemp(path.join(this.home, "env-"));
    const options = { location: vscode.ProgressLocation.Notification, title: "Installing Lexling", cancellable: true };
    try {
      await vscode.window.withProgress(options, async (progress, token) => {
        const onOutput = (text: string) => {
          log.info(text.trimEnd());
          const dependency = /^Collecting ([\w.-]+)/m.exec(text)?.[1];
          if (text.includes("Installing collected")) {
            progress.report({ message: "unpacking", increment: 25 });
          } else if (dependency) {
            progress.report({ message: `fetching ${dependency}`, increment: 4 });
          }
        };
        progress.report({ message: "making a Python environment", increment: 5 });
        await run(python, ["-I", "-m", "venv", folder], { token, onOutput });
        const pip = ["-I", "-m", "pip", "install", "--no-input", "--no-user", "--disable-pip-version-check"];
        await run(programIn(folder, "python"), [...pip, "--prefer-binary", wheel.file], { token, onOutput });
      });
      await fs.writeFile(path.join(folder, RECEIPT), wheel.identity);
    } catch (error) {
      await this.remove(folder);
      throw error;
    }
    const superseded = earlier.filter((each) => each.identity || each.abandoned);
    await Promise.all(superseded.map((each) => this.remove(each.folder)));
    return programIn(folder, "lexling");
  }

  /** The size tells apart two builds of one version. */
  private async wheel(): Promise<{ file: string; identity: string }> {
    const name = (await fs.readdir(__dirname)).find((each) => each.endsWith(".whl"));
    if (!name) {
      throw new Error("This build of the extension carries no server. Build it with `npm run package`.");
    }
    const file = path.join(__dirname, name);
    return { file, identity: `${name} ${(await fs.stat(file)).size}` };
  }

  /** One without an identity is under way in another window, or was abandoned when a window closed. */
  private async installs(): Promise<{ folder: string; identity: string; abandoned: boolean }[]> {
    const names = await fs.readdir(this.home).catch(() => []);
    const found = names.map(async (name) => {
      const folder = path.join(this.home, name);
      const identity = await fs.readFile(path.join(folder, RECEIPT), "utf8").catch(() => "");
      const stat = await fs.stat(folder).catch(() => undefined);
      return { folder, identity, abandoned: Date.now() - (stat?.mtimeMs ?? 0) > ABANDONED_MILLISECONDS };
    });
    return Promise.all(found);
  }

  /** On Windows this fails while another window runs the server. The next install tries again. */
  private async remove(folder: string): Promise<void> {
    await fs.rm(folder, { recursive: true, force: true }).catch((error) => log.warn(String(error)));
  }
}
