"""The share of sections whose tone lens says "neutral", in an archive of technical documentation."""

import tarfile
from collections import Counter
from pathlib import Path

from common import new_parser, percent, report
from lexling.markup.formats import format_of_path
from lexling.markup.reader import read_prose
from lexling.text.outline import Outline
from lexling.topics.digest import Digester, Wanted


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("documents", type=Path)
    args, tones = parser.parse_args(), Counter[str | None]()
    with tarfile.open(args.documents) as archive:
        for member in archive:
            if file := archive.extractfile(member):
                outline = Outline(read_prose(file.read().decode(), format_of_path(member.name)))
                digester = Digester(Wanted(topic=False, related=False))
                tones.update(digester.digest(outline.texts(it), None, None).tone for it in outline.sections)
    report({"sections": tones.total(), "neutral": percent(tones["neutral"], tones.total())}, args.need)


if __name__ == "__main__":
    main()
