"""Race the segmenter against jieba (`pip install jieba`) on the sentences of a Chinese treebank, in CPU time."""

import argparse
import json
import lzma
import time
from collections.abc import Callable
from pathlib import Path

import jieba

import lexling
from lexling.text.tokens import tokenize

ROUNDS = 5


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="a .conllu.xz file")
    rows = lzma.decompress(parser.parse_args().treebank.read_bytes()).decode().split("\n")
    lines = [row.removeprefix("# text = ") for row in rows if row.startswith("# text = ")]
    text = "\n".join(lines)
    tokenize(["English first, so that loading counts only what Chinese adds."])
    load, peer_load = seconds(lambda: tokenize(lines[:1])), seconds(lambda: jieba.lcut(lines[0]))
    rounds = [(seconds(lambda: lexling.segment(text)), seconds(lambda: jieba.lcut(text))) for _ in range(ROUNDS)]
    ours, theirs = map(min, zip(*rounds, strict=True))
    figures = {
        "characters_per_second": round(len(text) / ours),
        "jieba_characters_per_second": round(len(text) / theirs),
        "times_as_fast": round(theirs / ours, 2),
        "load_ms": round(1000 * load),
        "jieba_load_ms": round(1000 * peer_load),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
