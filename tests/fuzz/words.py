"""The tokenizer, the sentence splitter and the segmenters lose nothing, and see no further than the paragraph."""

from itertools import pairwise

from fuzz.choices import pieces
from lexling import segment
from lexling.text.outline import LONGEST_PIECE, cuts
from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import tokenize

_SPACES = pieces("· · · ·· \t \u3000 \u00a0 \r¶ \u2028 \x1c \x85")
_SPACED = pieces(
    "the The Don’t Dr J I . . ? ! ... … \" ” ) ( a/b / \\ ~ 1,5 30 x.y() -- - :: -> @ % %(a)s _ = ' https://a.b/c www. "
    "e\u0301 \u0301 ٣ 👩‍💻 🇯🇵 🇯 \ufffc \ud800 \u0600 \x00 \u00ad \u200d \ufeff İ ß ǅ"
)
_UNSPACED = pieces(
    "私 食べました と 𠮷 ﾊﾟ ﾞ \u3099 が ー 我们 頭髮 的 葛\U000e0100 ＡＢ ２ 万 。 ． ！ 「 」 々 〆 ㍿ ⺀ 한"
)


def _paragraph(tokens, number):
    """Its tokens' spans, and which of them begin a sentence."""
    first, end = tokens.bounds[number : number + 2].tolist()
    spans = list(zip(tokens.starts[first:end].tolist(), tokens.ends[first:end].tolist(), strict=True))
    return spans, [bound - first for bound in sentence_bounds(tokens).tolist() if first <= bound < end]


def _check_paragraphs(texts, *options):
    tokens = tokenize(texts, *options)
    assert len(tokens.kinds) == len(tokens) and len(tokens.form_keys) == len(tokens.forms)
    for number, text in enumerate(texts):
        (spans, sentences), reached = _paragraph(tokens, number), 0
        for index, (start, end) in enumerate(spans, tokens.bounds[number]):
            assert reached <= start < end and not text[reached:start].strip()
            assert text[start:end] == tokens.text(index)
            reached = end
        assert not text[reached:].strip()
        assert sentences[:1] == [0] * bool(spans) and sentences == sorted(set(sentences))
        assert (spans, sentences) == _paragraph(tokenize([text], *options), 0)


def check_tokens(choices):
    texts = [choices.text(_SPACES + _SPACED, 40) for _ in range(3)]
    _check_paragraphs(texts)
    long_text = texts[0] * 40
    spans = list(cuts(long_text))
    assert "".join(long_text[start:end] for start, end in spans) == long_text
    assert all(0 < end - start <= LONGEST_PIECE for start, end in spans)
    assert all(before[1] == after[0] for before, after in pairwise(spans))


def check_segments(choices):
    scraps = _SPACES + _SPACED + _UNSPACED * 5
    texts = [choices.text(scraps, 40) for _ in range(2)]
    texts.append(choices.text(_UNSPACED[:12], 9) * choices.pick([1, 30]))  # a long run is decoded in stretches
    whole_words = frozenset(texts[0][slice(*choices.span(texts[0], 6))] for _ in range(choices.below(3)))
    _check_paragraphs(texts, whole_words, choices.pick([None, "zh", "ja"]))
    words = segment(texts[0], choices.pick([None, "en"]), words=whole_words)
    assert "".join("".join(words).split()) == "".join(texts[0].removeprefix("\ufeff").split())
