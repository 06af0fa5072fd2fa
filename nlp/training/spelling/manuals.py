"""Near-clean paragraphs that no language model has seen, read as the product reads them."""

import gzip
from collections.abc import Iterator
from pathlib import Path

from lexling.markup.reader import read_prose
from training.sources import read_lines

FORMATS = {".rst.txt": "rst", ".rst.gz": "rst", ".rst": "rst", ".md.gz": "markdown", ".md": "markdown"}
MOST_CHARACTERS = 900_000  # of one manual, so that none dominates


def _manual(folder: Path) -> Iterator[str]:
    for path in sorted(folder.rglob("*")):
        format = next((name for suffix, name in FORMATS.items() if path.name.endswith(suffix)), None)
        if format and path.is_file() and not path.name.lower().startswith(("change", "whats", "v0", "v1", "older")):
            data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
            yield from (
                paragraph.text for _, paragraph in read_prose(data.decode(errors="replace"), format).paragraphs()
            )


def _first(paragraphs: list[str]) -> list[str]:
    stride = -(-sum(map(len, paragraphs)) // MOST_CHARACTERS)
    return paragraphs[:: max(stride, 1)]


def clean_paragraphs(data: Path, packages: Path) -> dict[str, list[str]]:
    """Software manuals, and news and other general prose for their names."""
    sources = {folder.name: list(_manual(folder)) for folder in sorted(packages.glob("*-doc"))}
    sources["news"] = [line.split("\t")[1] for line in read_lines(data / "translation/train/news.es-en.tsv.xz")]
    sentences = read_lines(data / "tagging/gum-open-train.conllu.xz")
    sources["gum"] = [line.removeprefix("# text = ") for line in sentences if line.startswith("# text = ")]
    return {name: _first(list(dict.fromkeys(paragraphs))) for name, paragraphs in sources.items()}
