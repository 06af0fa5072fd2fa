import random
import subprocess
import sys

import pytest

from lexling.text.tokens import has_cjk, tokenize
from lexling.text.words import Kind

ENGLISH = "the|Don’t|a/b|1,5|x.y()|--|...|https://a.b/c|e\u0301|٣|👩‍💻|🇯🇵|\ufffc|\ud800|\u0600|\x00|%|cm|30"
UNSPACED = "私|食べました|𠮷|ﾊﾟ|ﾞ|\u3099|ー|我们|頭髮|葛\U000e0100|ＡＢ|２|。|「|々|\u200d|\ufeff"
SPACES = " |  |\t|\u3000|\u00a0|\r\n|\u2028|\x1c"
SCRAPS = f"{ENGLISH}|{UNSPACED}|{SPACES}".split("|")


def words(text):
    tokens = tokenize([text])
    return [tokens.text(index) for index in range(len(tokens))]


def spans(tokens, paragraph):
    part = slice(*tokens.bounds[paragraph : paragraph + 2])
    return list(zip(tokens.starts[part].tolist(), tokens.ends[part].tolist(), strict=True))


def random_texts(seed):
    chance = random.Random(seed)
    return ["".join(chance.choices(SCRAPS, k=chance.randrange(25))) for _ in range(40)]


@pytest.mark.parametrize(
    "expected",
    [
        "Hello|,| world|!",
        "She| doesn’t| know|.",
        "well|-|known| and|/|or",
        "See| https://example.org/a?b=1|.",
        "Mail| ann@example.org|,| please",
        "Open| src/main.py| or| ~/.config/app",
        "Call| os.path.join()| with| --force",
        "It| costs| 1,234.50|...| e.g.| today",
        "cafe\u0301| 👩‍💻|🇯🇵|🇧🇷",
    ],
)
def test_cuts(expected):
    assert words(expected.replace("|", "")) == [word.strip() for word in expected.split("|")]


def test_kinds():
    kinds = tokenize(["word 12 snake_case , 日本"]).kinds.tolist()
    assert kinds == [Kind.WORD, Kind.NUMBER, Kind.CODE, Kind.PUNCTUATION, Kind.CJK]


def test_empty_paragraphs_keep_their_place():
    assert tokenize(["", "a b", " ", "日本"]).bounds.tolist() == [0, 0, 2, 2, 3]
    assert len(tokenize([])) == 0


@pytest.mark.parametrize("seed", range(10))
def test_only_white_space_lies_between_tokens(seed):
    texts = random_texts(seed)
    tokens = tokenize(texts, frozenset(["食べました私", "30我们"]))
    for number, text in enumerate(texts):
        reached = 0
        for index, (start, end) in enumerate(spans(tokens, number), tokens.bounds[number]):
            assert reached <= start < end
            assert not text[reached:start].strip()
            assert text[start:end] == tokens.text(index)
            reached = end
        assert not text[reached:].strip()


@pytest.mark.parametrize("seed", range(3))
def test_a_paragraph_is_cut_the_same_in_any_company(seed):
    texts = random_texts(seed)
    together = tokenize(texts)
    assert [spans(together, n) for n in range(len(texts))] == [spans(tokenize([text]), 0) for text in texts]


@pytest.mark.parametrize("unit", ["a", "a/", "a.", "1,", "1:", "/-", "a@", "-", "🇯", "\u0301", "あ", "漢字", "1万"])
def test_endless_input_is_tokenized(unit):
    text = unit * 50_000 + "x"
    assert "".join(words(text)) == text


def test_has_cjk():
    assert [has_cjk(text) for text in ("plain", "café。", "한글", "a日", "ｶ", "𠮷")] == [False] * 3 + [True] * 3


def test_english_loads_nothing_for_chinese_or_japanese():
    script = "import sys; from lexling.text.tokens import tokenize; tokenize(['Café “one”']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "lexling.text.tokens" in loaded
    assert "lexling.cjk" not in loaded
