"""Where training finds its data and keeps its intermediate results."""

import argparse
import json
import lzma
from pathlib import Path
from typing import Any


def training_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the data folder (see docs/models.md)")
    parser.add_argument(
        "--work", type=Path, default=Path("build/training"), help="intermediate results, from which a run resumes"
    )
    return parser


def read_lines(path: Path) -> list[str]:
    """The lines of an xz file, split at LF alone."""
    return lzma.decompress(path.read_bytes()).decode().removesuffix("\n").split("\n")


def read_conllu(path: Path) -> list[tuple[str, str, list[list[str]]]]:
    """Each sentence's document, its text and the columns of each of its words."""
    sentences: list[tuple[str, str, list[list[str]]]] = []
    document = ""
    for line in read_lines(path):
        columns = line.split("\t")
        if line.startswith("# newdoc id = "):
            document = line.removeprefix("# newdoc id = ")
        elif line.startswith("# text = "):
            sentences.append((document, line.removeprefix("# text = "), []))
        elif columns[0].isdigit():
            sentences[-1][2].append(columns)
    return sentences


def read_records(path: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in read_lines(path)]


def add_wordnet_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--wordnet", type=Path, default=Path("/usr/share/wordnet"), help="from Debian's wordnet-base")


def read_wordnet(path: Path) -> list[list[str]]:
    """The fields of each record in one of WordNet's files, without its definition."""
    return [line.partition("|")[0].split() for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]
