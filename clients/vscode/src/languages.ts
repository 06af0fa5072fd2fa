import * as vscode from "vscode";
import { activationEvents } from "../package.json";

// Other schemes are views that cannot be edited, such as the old side of a diff.
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];
const COMMIT_BOX = "scminput";
const PROSE = /^(markdown|mdx|quarto|rmd|restructuredtext|latex|tex|plaintext|asciidoc|org|typst|git-commit)$/;

export type Documents = { language: string; scheme?: string }[];

/** The languages that activate the extension, with the user's additions and removals. */
export function servedDocuments(): Documents {
  const known = Object.fromEntries(activationEvents.map((event) => [event.replace("onLanguage:", ""), true]));
  const chosen = vscode.workspace.getConfiguration("lexling.server").get<Record<string, boolean>>("languages");
  return Object.entries({ ...known, ...chosen })
    .filter(([, wanted]) => wanted)
    .flatMap(([language]) =>
      language === COMMIT_BOX ? { language } : SCHEMES.map((scheme) => ({ language, scheme })),
    );
}

export function isProse(document: vscode.TextDocument): boolean {
  return PROSE.test(document.languageId);
}
