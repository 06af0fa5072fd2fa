from itertools import pairwise

import pytest

from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import tokenize


def sentences(*paragraphs):
    tokens = tokenize(paragraphs)
    return [
        paragraphs[tokens.paragraph_ids[first]][tokens.starts[first] : tokens.ends[end - 1]]
        for first, end in pairwise(sentence_bounds(tokens))
    ]


@pytest.mark.parametrize(
    "expected",
    [
        "It works.| Does it?| Yes!",
        "Ask Dr. Smith or J. Doe.| They know.",
        "She said “Stop.”| We stopped.",
        "Use version 1.2 of file.txt, e.g. this one.",
        "Wait... what happened?",
        "今日は晴れです。|明日は雨ですか？|はい！",
        "他来了。|你呢?|我不去！！|好吧。",
        "他说：“我不去。”|我们走了。",
        "「行きます。」と彼は言った。|そうですか。",
        "これは例である．|次は３．５である．",
        "ﾊｲ｡|ｿｳﾃﾞｽ｡",
    ],
)
def test_sentence_ends(expected):
    assert sentences(expected.replace("|", "")) == [sentence.strip() for sentence in expected.split("|")]


def test_a_paragraph_ends_a_sentence_and_sees_no_other():
    assert sentences("A heading", "", "and 日本", "!a b") == ["A heading", "and 日本", "!a b"]


def test_no_text_has_no_sentences():
    assert sentences("") == []
