// Fills out/ with what the .vsix carries: the bundle, a wheel of this checkout, and their licences.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { build } from "esbuild";

const CHECKOUT = join("..", "..");

rmSync("out", { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "out/extension.js",
  bundle: true,
  minify: true,
  metafile: true,
  platform: "node",
  target: "node20",
  external: ["vscode"],
});

const python = process.env.PYTHON ?? (process.platform === "win32" ? "py" : "python3");
execFileSync(python, ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", "out", CHECKOUT], {
  stdio: "inherit",
});

const bundled = new Set(Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? []));
const licences = [CHECKOUT, join(CHECKOUT, "nlp", "lexling", "models"), ...bundled].flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.replace(CHECKOUT, "lexling")}\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync("out/LICENSES.txt", licences.join(`\n${"-".repeat(80)}\n`));
