"""Turns the ranked English words into offers: written as the writer would, and with nothing unwelcome among them."""

from itertools import compress

from lexling.completion.casing import spell
from lexling.completion.dialects import habitual_dialect, in_dialect
from lexling.completion.evidence import Context
from lexling.completion.ranking import english_ranker
from lexling.completion.vetting import Vetting
from lexling.spelling.articles import article_for
from lexling.text.offensive import is_offensive
from lexling.text.words import fold

SPARE = 8  # words looked at beyond those wanted, because some are turned away
# The least chance, as a share of the best word's, of a word that the writer has not used, and of a mended slip.
LEAST_SHARE, LEAST_SLIP_SHARE = 0.002, 0.1


def _clashes(previous: str, word: str, typed: str) -> bool:
    """Whether the checker would flag the pair. Once letters are typed, the article is what is wrong."""
    return fold(word) == previous or (
        not typed and previous in ("a", "an") and article_for(word) not in (previous, None)
    )


def english_offers(context: Context, typed: str, vetting: Vetting, count: int) -> list[tuple[str, float]]:
    """Words and their chances, best first."""
    history, dialect, prefix = context.history, vetting.options.dialect, fold(typed)
    ranking = english_ranker().rank(context.evidence(typed), typed).best(count + SPARE)
    previous = history.table.word(history.before.words[-1])
    habit = habitual_dialect(history.table.model_ids[history.near.words])
    chances: dict[str, float] = {}
    used: dict[str, bool] = {}
    for word, chance, capital, uses in zip(*ranking.tolists(), history.uses(ranking.words).tolist(), strict=True):
        if not uses and is_offensive(history.table.word(word)):
            continue
        text, sureness = spell(history, word, capital, typed, context.opens_sentence)
        if text.islower() or context.opens_sentence:  # a name keeps its spelling
            regional = in_dialect(text, dialect or (None if uses else habit))
            text = regional if dialect or fold(regional).startswith(prefix) else text
        if not _clashes(previous, text, typed):
            chances[text], used[text] = chances.get(text, 0) + chance * sureness, uses > 0
    texts = sorted(chances, key=chances.__getitem__, reverse=True)
    passes = vetting.passes(texts, [used[text] for text in texts], context.opens_sentence)
    texts = list(compress(texts, passes))

    def least_share(text: str) -> float:
        return LEAST_SLIP_SHARE if not fold(text).startswith(prefix) else 0 if typed and used[text] else LEAST_SHARE

    return [(text, chances[text]) for text in texts if chances[text] >= least_share(text) * chances[texts[0]]][:count]
