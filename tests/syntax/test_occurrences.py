import pytest

from lexling.markup.reader import read_prose
from lexling.syntax.occurrences import Occurrences
from lexling.syntax.spot import spot_at


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("We’‸ll go, and you'll stay.", "We[’ll] go, and you['ll] stay."),
        (
            "The ‸cat saw a scat, a Scat, a caté, a cat_1 and a cat.",
            "The [cat] saw a scat, a Scat, a caté, a cat_1 and a [cat].",
        ),
        ("I ‸do, but they don't.", "I [do], but they [do]n't."),
    ],
)
def test_only_whole_words_and_clitics_are_found(marked, expected):
    text = marked.replace("‸", "")
    for start, end in reversed(Occurrences(spot_at(read_prose(text, "text"), marked.index("‸"))).of_spot(10)):
        text = f"{text[:start]}[{text[start:end]}]{text[end:]}"
    assert text == expected


def test_far_uses_of_another_word_are_not_taken_for_forms():
    text = "It is here. We know where the bees live.\n\n" * 100
    spans = Occurrences(spot_at(read_prose(text, "text"), 3)).of_spot(1000)
    assert [text[start:end] for start, end in spans] == ["is"] * 100
