"""Score the corrections that `lexling check --fix` makes on real typos, and list those it makes in documentation.

`authors_own` is the share of the corrections to labelled typos that are the author's own, and `fixed` the share of
typos so corrected. Corrections `elsewhere` in the same texts and in the documentation have no label: read them.
"""

import json
import tarfile
import tempfile
from collections import Counter
from pathlib import Path

from checkers import Finding
from common import Figures, Json, new_parser, percent, read_jsonl, report, run
from spelling import restores


def corrections(folder: Path) -> list[Json]:
    findings = json.loads(run(["lexling", "check", "--format", "json"], cwd=folder, ok=(0, 1)))
    return [finding for finding in findings if finding["sure"]]


def show(label: str, finding: Json, text: str) -> None:
    before, after = text[: finding["start"]][-50:], text[finding["end"] :][:50]
    print(label, json.dumps(f"{before}[{finding['text']} -> {finding['suggestions'][0]}]{after}", ensure_ascii=False))


def main() -> None:
    parser = new_parser(__doc__)
    parser.add_argument("typos", type=Path)
    parser.add_argument("docs", type=Path)
    args = parser.parse_args()
    typos = {f"{number}.{typo['format']}": typo for number, typo in enumerate(read_jsonl(args.typos))}
    total, fixed = Counter(typo["kind"] for typo in typos.values()), Counter[str]()
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other, tarfile.open(args.docs) as tar:
        for name, typo in typos.items():
            Path(one, name).write_bytes(f"{typo['text']}\n".encode())
        made = corrections(Path(one))
        elsewhere = 0
        for found in made:
            typo = typos[found["path"]]
            if restores(typo, Finding(Path(found["path"]), found["start"], found["end"], found["suggestions"])):
                fixed[typo["kind"]] += 1
            else:
                on_the_typo = found["start"] < typo["end"] and typo["start"] < found["end"]
                elsewhere += not on_the_typo
                show(f"wrong, not {typo['right']!r}:" if on_the_typo else "elsewhere:", found, typo["text"])
        tar.extractall(other, filter="data")
        in_docs = corrections(Path(other))
        for found in in_docs:
            show("docs:", found, Path(other, found["path"]).read_bytes().decode("utf-8-sig"))
    figures: Figures = {"corrections": len(made), "elsewhere": elsewhere}
    figures["authors_own"] = percent(fixed.total(), len(made) - elsewhere)
    figures |= {"all.fixed": percent(fixed.total(), len(typos)), "docs.corrections": len(in_docs)}
    report(figures | {f"{kind}.fixed": percent(fixed[kind], total[kind]) for kind in sorted(total)}, args.need)


if __name__ == "__main__":
    main()
