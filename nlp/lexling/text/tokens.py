"""The one tokenizer. It loses nothing: only white space lies between tokens."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
import regex

from lexling.arrays import Bools, Hashes, Ints, bounds_of, previous
from lexling.models.hashing import WordSpans, word_spans
from lexling.text.cache import FormMemo
from lexling.text.words import CJK_LETTERS, INVISIBLE, PLACEHOLDER, Kind, kind_of, model_key

_RUN = rf"[[\p{{L}}\p{{M}}\p{{N}}_{INVISIBLE}]--[{CJK_LETTERS}]]++"
_ADDRESS = r"""[!-~--["<>]]*[A-Za-z0-9/=_#]"""
_PATH_PART = r"[A-Za-z0-9_.~*+\-]*[A-Za-z0-9_*]"
_ALTERNATIVES = (
    r"[A-Za-z]++(?![^\s,;)])(?!\))",
    rf"(?:[A-Za-z][A-Za-z+]{{1,15}}://|www\.|mailto:){_ADDRESS}",
    r"[A-Za-z0-9][A-Za-z0-9_.+\-]{0,63}+@[A-Za-z0-9\-]++(?:\.[A-Za-z0-9\-]++)++",
    r"[0-9A-Fa-f]{8}(?:-[0-9A-Fa-f]{4}){3}-[0-9A-Fa-f]{12}",
    r"(?:[A-Za-z]\.){2,8}(?!\w)",
    # A path starts at a root, or has a file name or several folders; "and/or" is neither.
    rf"(?<![\w/{PLACEHOLDER}])(?:~|\.\.?|[A-Z]:)?(?:[/\\]{_PATH_PART})++/?",
    rf"(?=[\w.\-]{{1,40}}+/(?:[\w\-]{{0,40}}+/|[\w\-]{{0,40}}[._]\w))(?:{_PATH_PART}/)++(?:{_PATH_PART})?",
    rf"[a-z][a-z0-9\-]{{0,63}}+(?:\.[a-z]{{2,63}}+){{1,8}}+/{_ADDRESS}",
    r"%\(\w{1,64}+\)[a-z]",
    r"(?<![^\s(\[\"'“‘])--?[A-Za-z][A-Za-z0-9_\-]*+",
    r"\d++(?:[.,:]\d++){1,32}+(?![A-Za-z_]|\.\w)",
    # A sigil, a joining mark or a call's brackets make a run of letters into an identifier.
    rf"(?:(?<![\w.)\]\"”’{PLACEHOLDER}])[.@#$%\\](?=[A-Za-z_]))?(?:{PLACEHOLDER}|{_RUN})"
    rf"(?:(?:[.'’@\\=]|::|->)?(?:{_RUN})|{PLACEHOLDER})*+(?:\(\))?",
    rf"[{CJK_LETTERS}][{CJK_LETTERS}\p{{M}}]*+",
    # Flags are named because \X counts back through every flag before it.
    r"\.{2,}+|-{2,}+|\p{Regional_Indicator}{2}|\X",
)
_PIECE = regex.compile(rf"[\s\x1c-\x1f]*+(?:{'|'.join(_ALTERNATIVES)})", regex.V1)
_CJK_LETTER = regex.compile(f"[{CJK_LETTERS}]")
KINDS = FormMemo(kind_of)
KEYS = FormMemo(lambda form: model_key(form, KINDS[form]))


class Tokens:
    """The tokens of several paragraphs, as parallel arrays. Facts about a token's text are stored once, by form.

    Token `i` reads `forms[form_ids[i]]` and spans `starts[i]:ends[i]` of paragraph `paragraph_ids[i]`. Paragraph `p`
    holds the `counts[p]` tokens `bounds[p]:bounds[p + 1]`.
    """

    def __init__(self, texts: Sequence[str], pieces: Sequence[Sequence[str]]) -> None:
        """`pieces` cuts each text into its tokens, each with the white space before it."""
        self.texts = texts
        self.counts: Ints = np.fromiter(map(len, pieces), np.int64, len(pieces))
        self.bounds = bounds_of(self.counts)
        self.paragraph_ids: Ints = np.arange(len(pieces)).repeat(self.counts)
        flat = list(chain.from_iterable(pieces))
        distinct = {piece: number for number, piece in enumerate(dict.fromkeys(flat))}
        piece_ids = np.fromiter(map(distinct.__getitem__, flat), np.int64, len(flat))
        numbers: dict[str, int] = {}
        form_of_piece = [numbers.setdefault(piece.lstrip() or piece, len(numbers)) for piece in distinct]
        self.forms = list(numbers)
        self.form_ids: Ints = np.array(form_of_piece, np.int64)[piece_ids]
        reach = bounds_of(np.fromiter(map(len, distinct), np.int64, len(distinct))[piece_ids])
        self.ends: Ints = reach[1:] - reach[self.bounds[self.paragraph_ids]]
        self.starts: Ints = self.ends - np.fromiter(map(len, numbers), np.int64, len(numbers))[self.form_ids]

    def __len__(self) -> int:
        return len(self.form_ids)

    def text(self, index: int) -> str:
        return self.forms[self.form_ids.item(index)]

    @cached_property
    def form_kinds(self) -> Ints:
        return KINDS.array(self.forms, np.uint8)

    @cached_property
    def kinds(self) -> Ints:
        return self.form_kinds[self.form_ids]

    @cached_property
    def form_keys(self) -> list[str]:
        """Each form as language models see it."""
        return list(map(KEYS.__getitem__, self.forms))

    @cached_property
    def form_spans(self) -> WordSpans:
        """For hashing the keys and their parts."""
        return word_spans(self.form_keys)

    @cached_property
    def form_hashes(self) -> Hashes:
        return self.form_spans.hashes()

    @cached_property
    def opens_paragraph(self) -> Bools:
        opens = np.zeros(len(self) + 1, bool)
        opens[self.bounds] = True
        return opens[:-1]

    @cached_property
    def glued(self) -> Bools:
        """Whether each token touches the one before it."""
        touching: Bools = (self.starts == previous(self.ends)) & ~self.opens_paragraph
        return touching

    @cached_property
    def is_word(self) -> Bools:
        words: Bools = (self.kinds == Kind.WORD) | (self.kinds == Kind.CJK)
        return words


def has_cjk(text: str) -> bool:
    """Whether a text holds a Chinese or Japanese letter."""
    return not text.isascii() and _CJK_LETTER.search(text) is not None


@lru_cache(8)
def unspaced_words(words: frozenset[str]) -> frozenset[str]:
    """The only `whole_words` that make a difference, and so the only ones that belong in a cache's key."""
    return frozenset(filter(has_cjk, words))


def rough_pieces(text: str) -> list[str]:
    """The tokens, each with the white space before it. A run of Chinese or Japanese letters is still one piece."""
    return _PIECE.findall(text.rstrip())


def tokenize(
    texts: Sequence[str], whole_words: frozenset[str] = frozenset(), language: str | Sequence[str] | None = None
) -> Tokens:
    """Tokenize paragraphs. One call for many paragraphs is much faster than a call for each.

    Chinese and Japanese are cut into words, but never inside one of `whole_words`. Which of the two a paragraph is
    in is recognised, unless `language` says `zh` or `ja`, for all paragraphs or for each.
    """
    pieces = list(map(rough_pieces, texts))
    if unspaced := [number for number, text in enumerate(texts) if has_cjk(text)]:
        from lexling.cjk.language import cjk_languages  # other text never pays for these imports
        from lexling.cjk.segmenter import segmenter

        given = [language] * len(texts) if isinstance(language, str) else language
        languages = [given[n] for n in unspaced] if given else cjk_languages([texts[n] for n in unspaced])
        for name in set(languages):
            numbers = [number for number, other in zip(unspaced, languages, strict=True) if other == name]
            for number, words in zip(
                numbers, segmenter(name).cut([pieces[n] for n in numbers], whole_words), strict=True
            ):
                pieces[number] = words
    return Tokens(texts, pieces)
