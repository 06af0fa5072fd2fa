"""How the cost of `lexling check` grows: each shape of input in each format, at one size and at ten times that.

Prints the pairs whose processor time grows most, then the totals as one JSON line.
"""

import argparse
import json
import time

from lexling import check
from lexling.errors import LimitError
from lexling.markup.formats import DOCUMENT_FORMATS

SENTENCE = "You will recieve letter {n} in a seperate envelope. "
# What comes first, and what is repeated after it. {n} counts, so that no cache can help.
SHAPES = {
    "paragraphs": ("", SENTENCE + "\n\n"),
    "one paragraph": ("", SENTENCE + "\n"),
    "one line": ("", SENTENCE),
    "one word": ("", "abc"),
    "one Chinese sentence": ("", "我们在图书馆看书"),
    "spaces": ("a", " \t"),
    "blank lines": ("a", "\n"),
    "a table": ("| a |\n|---|\n", "| " + SENTENCE + "& \\\\ <td> |\n"),
    "unclosed brackets": ("", "a ([{<"),
    "unclosed marks": ("", '*a _b `c $d "e '),
    "unclosed blocks": ("", "<!-- \\begin{align} /* {% raw\n\n"),
    "deep quoting": ("", "> " * 150 + SENTENCE + "\n"),
}


def document(shape, format, size):
    head, unit = SHAPES[shape]
    text = head + "".join(unit.replace("{n}", str(n)) for n in range(size // len(unit))) + "end\n"
    if format == "notebook":
        return json.dumps({"cells": [{"cell_type": "markdown", "source": text.splitlines(True)}]}, indent=1)
    return f'"""{text}"""' if format == "python" else text


def seconds(text, format):
    """None if the text is past a limit."""
    began = time.process_time()
    try:
        check(text, format)
    except LimitError:
        return None
    return time.process_time() - began


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("formats", nargs="*", default=[*DOCUMENT_FORMATS, "python"])
    parser.add_argument("--size", type=int, default=20_000, help="the smaller size, in characters (default: 20000)")
    arguments = parser.parse_args()
    rows, refused = [], 0
    for format in arguments.formats:
        for shape in SHAPES:
            _, small, large = (seconds(document(shape, format, int(arguments.size * n)), format) for n in (0.1, 1, 10))
            if small and large:
                rows.append((large / small, large, f"{format}, {shape}"))
            else:
                refused += 1
    rows.sort(reverse=True)
    for growth, large, name in rows[:15]:
        print(f"{name:40} {growth:5.1f}x  {large:6.2f} s")
    growths = {"median": round(rows[len(rows) // 2][0], 1), "worst": round(rows[0][0], 1)}
    slowest = round(max(large for _, large, _ in rows), 2)
    print(json.dumps({"pairs": len(rows), "refused": refused, "growth": growths, "slowest_seconds": slowest}))


if __name__ == "__main__":
    main()
