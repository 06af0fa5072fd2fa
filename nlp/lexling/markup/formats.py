"""The formats, and how a file's name or an editor's language id selects one."""

import re
from pathlib import PurePath
from typing import NamedTuple


class Format(NamedTuple):
    suffixes: str  # separated by spaces, as are the other names for it that editors use
    language_ids: str
    comment: str  # a comment around {}
    scanner: str = "comments.Comments"  # its module in this package, and its class


_SLASHES, _HASH, _DASHES, _XML, _STARS = "// {}", "# {}", "-- {}", "<!-- {} -->", "/* {} */"
_DOCUMENTS = {
    "markdown": Format("md markdown mdown mkd mkdn qmd rmd myst", "gfm quarto rmd pandoc", _XML, "markdown.Markdown"),
    "mdx": Format("mdx", "markdown.mdx", "{/* {} */}", "mdx.Mdx"),
    "rst": Format("rst rest", "restructuredtext", ".. {}", "rst.Rst"),
    "latex": Format("tex ltx latex rnw", "tex plaintex", "% {}", "latex.Latex"),
    "text": Format("txt text", "", "[{}]", "plain.Plain"),
    "html": Format("html htm xhtml", "xhtml htmldjango django-html jinja-html", _XML, "html.Html"),
    "asciidoc": Format("adoc asciidoc", "adoc asciidoctor", _SLASHES, "asciidoc.AsciiDoc"),
    "org": Format("org", "", _HASH, "org.Org"),
    "typst": Format("typ", "", _SLASHES, "typst.Typst"),
    "notebook": Format("ipynb", "jupyter ipynb", _XML, "notebook.Notebook"),
    "commit": Format("", "git-commit gitcommit scminput jjdescription", _HASH, "commit.Commit"),
}
# Each name is also that of the Pygments lexer which finds the comments.
_SOURCE_CODE = {
    "bash": Format("sh bash zsh", "shellscript sh zsh", _HASH),
    "c": Format("c h", "", _SLASHES),
    "clojure": Format("clj cljs cljc", "", ";; {}"),
    "cmake": Format("cmake", "", _HASH),
    "cpp": Format("cc cpp cxx hh hpp hxx cu", "cuda-cpp", _SLASHES),
    "csharp": Format("cs", "cs", _SLASHES),
    "css": Format("css", "", _STARS),
    "dart": Format("dart", "", _SLASHES),
    "docker": Format("dockerfile", "dockerfile", _HASH),
    "elisp": Format("el", "emacs-lisp", ";; {}"),
    "elixir": Format("ex exs", "", _HASH),
    "erlang": Format("erl hrl", "", "% {}"),
    "go": Format("go", "", _SLASHES),
    "groovy": Format("groovy gradle", "", _SLASHES),
    "haskell": Format("hs", "", _DASHES),
    "ini": Format("ini cfg", "dosini", _HASH),
    "java": Format("java", "", _SLASHES),
    "javascript": Format("js mjs cjs jsx", "javascriptreact", _SLASHES),
    "json": Format("json jsonc", "jsonc", _SLASHES),
    "julia": Format("jl", "", _HASH),
    "kotlin": Format("kt kts", "", _SLASHES),
    "lua": Format("lua", "", _DASHES),
    "make": Format("mk", "makefile", _HASH),
    "nix": Format("nix", "", _HASH),
    "objective-c": Format("m mm", "objc objective-cpp", _SLASHES),
    "ocaml": Format("ml mli", "", "(* {} *)"),
    "perl": Format("pl pm", "", _HASH),
    "php": Format("php", "", _SLASHES),
    "powershell": Format("ps1 psm1", "ps1", _HASH),
    "protobuf": Format("proto", "proto proto3", _SLASHES),
    "python": Format("py pyi pyw", "", _HASH),
    "r": Format("r", "", _HASH),
    "ruby": Format("rb rake", "", _HASH),
    "rust": Format("rs", "", _SLASHES),
    "scala": Format("scala", "", _SLASHES),
    "scss": Format("scss less", "less", _SLASHES),
    "sql": Format("sql", "", _DASHES),
    "swift": Format("swift", "", _SLASHES),
    "terraform": Format("tf hcl", "hcl", _HASH),
    "toml": Format("toml", "", _HASH),
    "typescript": Format("ts mts cts tsx", "typescriptreact", _SLASHES),
    "vim": Format("vim", "", '" {}'),
    "xml": Format("xml xsd xsl svg", "", _XML),
    "yaml": Format("yaml yml", "", _HASH),
    "zig": Format("zig", "", _SLASHES),
}
FORMATS = _DOCUMENTS | _SOURCE_CODE
DOCUMENT_FORMATS = tuple(_DOCUMENTS)

_BY_SUFFIX = {f".{suffix}": name for name, format in FORMATS.items() for suffix in format.suffixes.split()}
_BY_LANGUAGE = {alias: name for name, format in FORMATS.items() for alias in (name, *format.language_ids.split())}
_BY_NAME = {
    **dict.fromkeys(("commit_editmsg", "merge_msg", "squash_msg", "tag_editmsg", "notes_editmsg"), "commit"),
    **dict.fromkeys(("readme", "changelog", "changes", "contributing", "news"), "text"),
    "cmakelists.txt": "cmake",
    "dockerfile": "docker",
    "makefile": "make",
}
_TEMPLATES = {**dict.fromkeys((".vue", ".svelte", ".erb", ".hbs", ".njk"), "html"), ".sty": "latex", ".cls": "latex"}
_NOT_PROSE = r"(?:.*[-_.])?(?:requirements|constraints|robots|\.?lexling-words)(?:[-_.].*)?\.txt"


def _known_format(path: PurePath) -> str | None:
    return _BY_NAME.get(path.name.lower()) or _BY_SUFFIX.get(path.suffix.lower())


def format_of_path(path: str | PurePath) -> str:
    """A file of unknown type is plain text."""
    path = PurePath(path)
    return _known_format(path) or _TEMPLATES.get(path.suffix.lower(), "text")


def format_of_language(language_id: str) -> str | None:
    """None when the id says too little, as "plaintext" does: editors give it to every file they do not know."""
    format = _BY_LANGUAGE.get(language_id.lower())
    return None if format == "text" else format


def format_of_name(name: str) -> str | None:
    """The format that a person means by its name, an editor's name for it, or a suffix."""
    return _BY_LANGUAGE.get(name.lower()) or _BY_SUFFIX.get(f".{name.lower().removeprefix('.')}")


def is_document(path: str | PurePath) -> bool:
    """Whether a walk through a folder takes the file without being told to."""
    path = PurePath(path)
    return _known_format(path) in _DOCUMENTS and not re.fullmatch(_NOT_PROSE, path.name.lower())
