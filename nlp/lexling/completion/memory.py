"""What is remembered of the writer's text. It stays in memory, and nowhere else."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain
from weakref import ref

import numpy as np

from lexling.arrays import Ints
from lexling.completion.passages import EMPTY, LOWER, OPENING, Passage, WordTable, is_term, join, unpack
from lexling.completion.recall import Background, WorkspaceWords
from lexling.lm.ngrams import BOUNDARY, RESERVED
from lexling.text.cache import ParagraphCache, batches
from lexling.text.outline import cuts
from lexling.text.prose import Block, Prose
from lexling.text.tokens import tokenize, unspaced_words
from lexling.text.words import fold, normalize

NEAR_BEFORE, NEAR_AFTER = 3000, 500  # tokens around the cursor, whose distance counts
BACKGROUND_TOKENS = 400_000
WORKSPACE_MATCHES = 40
STOPS = frozenset([RESERVED[BOUNDARY], ".", "!", "?"])


@dataclass(frozen=True, eq=False)
class History:
    """All that a prediction draws on."""

    table: WordTable
    near: Passage  # some text after the cursor, then the text up to it
    following: int  # how much of `near` comes after the cursor
    background: Background
    workspace: WorkspaceWords | None = None

    def extended(self, before: Passage, after: Passage = EMPTY) -> "History":
        """With more text on either side of the cursor."""
        return replace(self, near=join([after, self.near, before]), following=self.following + len(after))

    def opens_sentence(self) -> bool:
        return self.table.word(self.near.words[-1]) in STOPS

    @cached_property
    def before(self) -> Passage:
        return self.near[self.following :]

    def workspace_matches(self, prefix: str) -> Ints:
        """The numbers of the workspace's commonest words with this start."""
        found = self.workspace.words_starting(prefix, WORKSPACE_MATCHES) if self.workspace and prefix else []
        return self.table.numbers([word for word in (fold(word) for word, _ in found) if is_term(word)])

    def workspace_counts(self, words: Ints) -> Ints:
        if not self.workspace:
            return np.zeros(len(words), np.int64)
        return self.workspace.word_counts([self.table.word(word) for word in words.tolist()])

    def uses(self, words: Ints) -> Ints:
        """Whether, and about how often, the writer has used each word anywhere."""
        uses: Ints = np.isin(words, self.near.words) + self.background.counts(words) + self.workspace_counts(words)
        return uses

    def cases_of(self, word: int) -> Ints:
        """The cases in which the writer has used a word: nearby if they have, else anywhere."""
        for passage in (self.near, self.background.passage):
            cases: Ints = passage.cases[passage.words == word]
            if (cases != OPENING).any():
                return cases
        text = self.table.word(word)
        found = self.workspace.words_starting(text, WORKSPACE_MATCHES) if self.workspace else []
        if spellings := [normalize(spelling) for spelling, _ in found if fold(spelling) == text]:
            return self.table.cases(spellings[:1])
        return np.append(self.near.cases[self.near.words == word], cases)


def _texts(blocks: Sequence[Block]) -> list[str]:
    return [paragraph.text for block in blocks for paragraph in block.paragraphs]


def _packed(table: WordTable, whole_words: frozenset[str], texts: Sequence[str]) -> list[bytes]:
    """Long paragraphs are read in pieces, so that memory stays small."""
    pieces = [[text[start:end] for start, end in cuts(text)] for text in texts]
    groups = batches(list(chain.from_iterable(pieces)))
    passages = chain.from_iterable(table.encode(tokenize(group, whole_words)) for group in groups)
    boundary = Passage(np.array([BOUNDARY]), np.array([LOWER])).packed()
    return [boundary + b"".join(next(passages)[1:].packed() for _ in own) for own in pieces]


class Memory:
    """One document's text as passages, renewed only where it has changed."""

    def __init__(self, table: WordTable) -> None:
        self.table, self.whole_words = table, frozenset[str]()
        self._passages = ParagraphCache(partial(_packed, table, self.whole_words))
        self._whole: tuple[ref[Prose], Passage] | None = None  # weak, or it would keep an old text alive
        self._around: tuple[object, History] | None = None

    def keep_whole(self, words: frozenset[str]) -> None:
        """Cut Chinese and Japanese around these words, forgetting what was cut around others."""
        if (whole_words := unspaced_words(words)) != self.whole_words:
            self.whole_words, self._passages = whole_words, ParagraphCache(partial(_packed, self.table, whole_words))
            self._whole = self._around = None

    def encode(self, texts: Sequence[str]) -> list[Passage]:
        return self.table.encode(tokenize(texts, self.whole_words))

    @property
    def has_read(self) -> bool:
        return bool(self._whole or self._around)

    def whole(self, prose: Prose, checkpoint: Callable[[], None] = lambda: None) -> Passage:
        """The document as background for others."""
        if not self._whole or self._whole[0]() is not prose:
            self._whole = ref(prose), unpack(self._passages.results(_texts(prose.blocks), checkpoint))
        return self._whole[1]

    def around(self, prose: Prose, block: int, paragraph: int, others: Sequence[Passage]) -> History:
        """The history at the start of a paragraph, which is left out. Typing in it costs no new work."""
        texts = _texts(prose.blocks[:block])
        number = len(texts) + paragraph
        texts += _texts(prose.blocks[block:])
        del texts[number]
        key = (number, texts, others)
        if not self._around or self._around[0] != key:
            passages = self._passages.results(texts)
            before, after = unpack(passages[:number]), unpack(passages[number:])
            far = [before[:-NEAR_BEFORE][-BACKGROUND_TOKENS:], after[NEAR_AFTER:], *others]
            near = join([after[:NEAR_AFTER], before[-NEAR_BEFORE:]])
            background = Background(join(far)[:BACKGROUND_TOKENS])
            self._around = key, History(self.table, near, len(after[:NEAR_AFTER]), background)
        return self._around[1]
