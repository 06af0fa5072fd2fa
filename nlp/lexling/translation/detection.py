"""Which language a word or a passage is in.

The shared recogniser rules English in and unsupported languages out. Among the supported ones, their own word lists
decide, since they know far more words.
"""

from collections.abc import Sequence

import numpy as np

from lexling.arrays import Floats
from lexling.text.language import FOREIGN_MARGIN, language_model, language_penalties
from lexling.text.tokens import has_cjk, rough_pieces, tokenize
from lexling.text.words import Kind, fold, kind_of
from lexling.translation.direction import Direction
from lexling.translation.installed import language_codes
from lexling.translation.keys import split_elision
from lexling.translation.languages import Language, language
from lexling.translation.strays import stray_languages
from lexling.translation.units import Unit

MOST_WORDS, FEW_WORDS = 60, 3
# On Zipf's scale. A word that is not listed still counts a little if it looks like a form of one that is.
LIKELY_BONUS, FORM_FREQUENCY, CLEAR_LEAD = 1.0, 1.5, 1.5
NAME_WEIGHT = 0.3


def words_of(text: str) -> list[str]:
    """The first words of a text, with each run of Chinese or Japanese as one."""
    pieces = (piece.strip() for piece in rough_pieces(text[: 20 * MOST_WORDS]))
    return [piece for piece in pieces if piece and kind_of(piece) in (Kind.WORD, Kind.CJK)][:MOST_WORDS]


def _unspaced_part(words: Sequence[str]) -> str:
    """The Chinese or Japanese among the words, if it is most of them."""
    letters = "".join(filter(has_cjk, words))
    return letters if len(letters) >= sum(not has_cjk(word) for word in words) else ""


def _penalties(words: Sequence[str]) -> Floats:
    """Against each of the recogniser's languages, English first."""
    tokens = tokenize([" ".join(["-", *(word for word in words if not has_cjk(word))])])
    penalties: Floats = language_penalties(tokens, np.zeros(1, int))[0]
    return penalties


def is_plainly_english(words: Sequence[str]) -> bool:
    """Opens no language's model."""
    if _unspaced_part(words):
        return False
    if not any(stray_languages(words)):
        return True
    penalties = _penalties(words)
    supported = [code in language_codes() for code in language_model().codes]
    return bool(penalties[0] <= penalties[supported].min() + (len(words) > FEW_WORDS))


def is_in_target(units: Sequence[Unit], direction: Direction) -> bool:
    """Whether a sentence among foreign ones is plainly in the target language already."""
    source, target = direction.source.words, direction.target.words
    words = [unit for unit in units if unit.is_word]
    keys = [unit.key for place, unit in enumerate(words) if not (place and unit.shown[0].isupper())]
    leads = [target.frequency(key) - source.frequency(key) for key in keys]
    return sum(lead >= CLEAR_LEAD for lead in leads) >= FEW_WORDS - 1 and min(leads) > -CLEAR_LEAD


def _is_unlisted_form(candidate: Language, key: str) -> bool:
    words = candidate.words
    return len(key) > 5 and not words.frequency(key) and any(len(change) <= 4 for _, change, _ in words.relatives(key))


def spaced_languages() -> list[Language]:
    return [each for each in map(language, language_codes()) if each.spaced]


def detect(words: Sequence[str], likely: Language | None = None) -> Language | None:
    """None if the words are in no supported language. `likely` wins close calls."""
    if letters := _unspaced_part(words):
        from lexling.cjk.language import cjk_languages

        return language(cjk_languages([letters])[0])
    weights = np.array([NAME_WEIGHT if place and word[0].isupper() else 1 for place, word in enumerate(words)])
    candidates = spaced_languages()
    keys = [[fold(split_elision(word, each.elisions)[-1]) for word in words] for each in candidates]
    listed = np.array([list(map(each.words.frequency, own)) for each, own in zip(candidates, keys, strict=True)])
    bonuses = np.array([LIKELY_BONUS * (each is likely) for each in candidates])
    scores = listed @ weights
    least, most = scores + bonuses, scores + bonuses + FORM_FREQUENCY * (listed == 0) @ weights
    contenders = np.flatnonzero(most >= least.max())
    for number in contenders if len(contenders) > 1 else ():  # the search for forms is slow, and seldom decides
        scores[number] += FORM_FREQUENCY * weights @ [_is_unlisted_form(candidates[number], k) for k in keys[number]]
    best = candidates[(scores + bonuses).argmax()]
    penalties, codes = _penalties(words), language_model().codes
    ruled_out = best.code in codes and penalties[codes.index(best.code)] > penalties.min() + FOREIGN_MARGIN
    return best if scores.any() and not (ruled_out and codes[penalties.argmin()] not in language_codes()) else None
