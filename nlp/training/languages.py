"""Build the language recogniser from wordfreq's word frequencies."""

from itertools import islice

import numpy as np
from wordfreq import get_frequency_dict

from lexling.arrays import Array, Floats
from lexling.models.hashing import hash_words, word_spans
from lexling.models.store import model_path, write_model
from lexling.models.table import build_table
from lexling.text.language import MOST_WORD_PENALTY, STEP, TRIGRAM_BUCKETS, trigram_buckets
from lexling.text.words import is_latin

CODES = "en pt es fr de it nl ca ro pl cs sk sl sh hu fi sv nb da is lt lv tr id vi fil la".split()  # noqa: SIM905
TRANSLATED = ("pt", "es", "fr", "de")
RAREST = 3e-8


# The printers' filler text, which counts as Latin.
FILLER = """lorem ipsum dolor sit amet consectetur adipiscing elit sed do eiusmod tempor incididunt ut labore et dolore
    magna aliqua enim ad minim veniam quis nostrud exercitation ullamco laboris nisi aliquip ex ea commodo consequat
    duis aute irure in reprehenderit voluptate velit esse cillum eu fugiat nulla pariatur excepteur sint occaecat
    cupidatat non proident sunt culpa qui officia deserunt mollit anim id est laborum"""


def _listed_words(code: str) -> int:
    return 10_000 if code == "en" else 5_000 if code in TRANSLATED else 700


def _frequencies(code: str) -> dict[str, float]:
    if code == "la":
        return dict.fromkeys(FILLER.split(), 1e-3)
    frequencies: dict[str, float] = get_frequency_dict(code, "best" if code in ("en", *TRANSLATED) else "small")
    return frequencies


def _trigram_costs(words: list[str]) -> Floats:
    counts = np.bincount(trigram_buckets(word_spans(words))[1], minlength=TRIGRAM_BUCKETS) + 0.5
    costs: Floats = -np.log(counts / counts.sum())
    return costs


def _in_steps(nats: Floats) -> Array:
    steps: Array = np.rint(nats / STEP).astype(np.uint8)
    return steps


def main() -> None:
    frequencies = list(map(_frequencies, CODES))
    ranked = [[w for w in islice(each, 30_000) if w.replace("'", "").isalpha() and is_latin(w)] for each in frequencies]
    words = sorted({word for code, each in zip(CODES, ranked, strict=True) for word in each[: _listed_words(code)]})
    scores = np.log([[each.get(word, RAREST) for each in frequencies] for word in words])
    table, slots = build_table(hash_words(words))
    penalties = np.zeros((len(table["cells"]), len(CODES)), np.uint8)
    penalties[slots] = _in_steps(np.rint(np.minimum(scores.max(axis=1, keepdims=True) - scores, MOST_WORD_PENALTY)))
    trigram_costs = _in_steps(np.column_stack([_trigram_costs(each) for each in ranked]))
    arrays = table | {"word_penalties": penalties, "trigram_costs": trigram_costs}
    write_model(model_path("english/languages"), arrays, {"codes": CODES})


if __name__ == "__main__":
    main()
