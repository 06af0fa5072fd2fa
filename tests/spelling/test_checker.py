import random
from itertools import pairwise

import pytest

from lexling.markup.reader import read_prose
from lexling.spelling import checker, paragraphs
from lexling.spelling.checker import Checker
from lexling.spelling.findings import DIALECTS, SpellingOptions


def findings(text, format="markdown", **options):
    return Checker(SpellingOptions(**options)).check(read_prose(text, format))


def warnings(text, format="markdown", **options):
    found = findings(text, format, **options)
    return [(each.text, each.rule, each.suggestions[0]) for each in found if each.rule != "unknown-word"]


@pytest.mark.parametrize(
    ("text", "typed", "meant"),
    [
        ("You will recieve a parcel.", "recieve", "receive"),
        ("The gardwn is behind the house.", "gardwn", "garden"),
        ("It was a fenomenal result.", "fenomenal", "phenomenal"),
        ("Put the keys inthe drawer.", "inthe", "in the"),
        ("Read the docu mentation first.", "docu mentation", "documentation"),
        ("Start witht he first chapter.", "witht he", "with the"),
        ("We check it everytime it changes.", "everytime", "every time"),
        ("The error keeps occuring.", "occuring", "occurring"),
        ("Definately the best option.", "Definately", "Definitely"),
        ("NEVER USE THE SAME PASWORD TWICE.", "PASWORD", "PASSWORD"),
        ("The libary's door is shut.", "libary's", "library's"),
        ("It doens’t work.", "doens’t", "doesn’t"),
        ("It’s late and we dont know the way.", "dont", "don’t"),
        ("A well-writen guide helps.", "writen", "written"),
        ("We flew to Austrailia in May.", "Austrailia", "Australia"),
        ("これは重要なdocumnetです。", "documnet", "document"),
    ],
)
def test_misspellings(text, typed, meant):
    assert warnings(text) == [(typed, "misspelling", meant)]


def test_context_chooses_the_correction():
    assert warnings("She is a versatile acress and singer.")[0][2] == "actress"
    assert warnings("They walked acress the street.")[0][2] == "across"


@pytest.mark.parametrize(
    ("text", "typed", "rule", "meant"),
    [
        ("The data comes form a public survey.", "form", "confused-word", "from"),
        ("This rope is shorter then the other one.", "then", "confused-word", "than"),
        ("Each module has it's own settings.", "it's", "confused-word", "its"),
        ("It allow you to work offline.", "allow", "word-form", "allows"),
        ("The call returns a error.", "a", "word-form", "an"),
        ("Wait for a hour.", "a", "word-form", "an"),
        ("Create a `Account` first.", "a", "word-form", "an"),
        ("You need to setup the database first.", "setup", "word-form", "set up"),
        ("Close the the door.", "the the", "repeated-word", "the"),
        ("Note that that the door is open.", "that that", "repeated-word", "that"),
        ("The the door is open.", "The the", "repeated-word", "The"),
    ],
)
def test_real_word_mistakes(text, typed, rule, meant):
    assert warnings(text) == [(typed, rule, meant)]


@pytest.mark.parametrize(
    "text",
    [
        "Set max_line_len in src/cfg/loadr.py, then call parseHdr() with --dry-rn.",
        "Commit 9fceb02 fixed v2.4.1-rc1, which took 40 ms and 3 GiB.",
        "Thanks to Ngozi Adeyemi, Jarosław Wiśniewski and Siddharth Raghunathan.",
        "The cache is unmemoized, the subparsers are reinitializable, and the tokenizers’ output is non-blocking.",
        "The colour of the harbor is grey; we organise it and they organize it.",
        "He had had enough of Bora Bora.",
        "I know that that is true, but what it is is unclear.",
        "Bora Bora is far far away, so bye bye.",
        "Strip the white space from the file name, iff it has any.",
        "Both “a” and “an” are articles.",
        "Most people log in in the morning.",
        "It offers rewordings and translations.",
        "The software comes without warranties of any kind, either express or implied.",
        "Lorem ipsum dolor sit amet, consectetur adipiscing elit, sed do eiusmod tempor.",
        "See exmaple.org/recieve and print %(nmae)s there.",
        "Use a `UserProfile`, an `httpd` server, a URL, an hour and an SQL or a SQL query.",
        "Il faut installer le programme avant de continuer avec la configuration.",
        "Die Datei wurde nicht gefunden, bitte versuchen Sie es später noch einmal.",
        "Ela não quer falar sobre isso agora. The rest of this paragraph is in English.",
        "Проверьте файл config перед запуском.",
        "",
        "...",
    ],
)
def test_correct_text_raises_no_warning(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    "text",
    [
        "Each licensee is addressed as you.",
        "You may reproduce, prepare Derivative Works of, publicly display, publicly perform, and distribute the Work.",
        "It constitutes direct or contributory patent infringement.",
    ],
)
def test_the_wording_of_standard_licences_is_left_alone(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    "text", ["### CombinedStream.create([options])", "### getLastModDate([options])", "| node:crypto SHA-256 | 5% |"]
)
def test_code_without_markup_is_left_alone(text):
    assert warnings(text) == []


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Call file.open(recieve) first.", "recieve"),
        ("Send the parcel(a letter form the bank will do).", "form"),
        ("Call `open`(it is shorter then the other).", "then"),
        ("Call file.open(name) with a letter form the bank.", "form"),
    ],
)
def test_mistakes_near_a_call_are_still_found(text, typed):
    assert [found for found, _, _ in warnings(text)] == [typed]


def test_a_soft_hyphen_does_not_change_an_article():
    assert warnings("It is a\u00adn error.") == []


def test_a_typo_in_a_licence_is_still_found():
    assert warnings("Each licensee is adressed as you.") == [("adressed", "misspelling", "addressed")]


def test_a_short_heading_in_a_foreign_file_is_left_alone():
    assert findings("# Instalación\n\nEste programa necesita una versión reciente del sistema para funcionar.") == []
    assert warnings("# Instalation\n\nThis program needs a recent system.")[0][2] == "Installation"


def test_a_repeated_misspelling_stays_one():
    assert len(warnings("".join(f"Step {n} needs a seperate folder.\n\n" for n in range(60)))) == 60


def test_a_long_list_of_unknown_words_is_weighed_in_parts(monkeypatch):
    text = "\n\n".join(["The gardwn is here.", "We recieve it.", "A kitchrn and a mountsin.", "It is fine."])
    expected, sizes, verdicts_on = findings(text), [], paragraphs.verdicts_on
    monkeypatch.setattr(paragraphs, "MOST_UNLISTED", 2)
    monkeypatch.setattr(paragraphs, "verdicts_on", lambda it: sizes.append(it.unlisted.sum()) or verdicts_on(it))
    assert findings(text) == expected
    assert sizes == [2, 2]


def test_an_endless_paragraph_keeps_its_offsets():
    text = "The sun is warm and the sky is blue. " * 1200 + "You will recieve a `Account` soon."
    assert [text[each.start : each.end] for each in findings(text)] == ["recieve", "a"]


def test_unknown_words_are_not_warnings_and_code_accounts_for_them():
    assert [(each.text, each.rule) for each in findings("We deploy with Zorblatt.")] == [("Zorblatt", "unknown-word")]
    assert findings("We deploy with Zorblatt.\n\n```\nzorblatt up\n```\n") == []


def test_code_does_not_excuse_a_plain_typo():
    assert warnings("We recieve it by `recieve_data`.") == [("recieve", "misspelling", "receive")]


def test_prose_inside_typst_code_is_not_taken_for_a_term():
    assert warnings('#image("a.png", alt: "A pictrue")', "typst") == [("pictrue", "misspelling", "picture")]


def test_dictionary_words_are_accepted_and_offered():
    words = frozenset(["recieve", "zorblatt"])
    assert findings("Zorblatt's users recieve mail.", words=words) == []
    assert warnings("We deploy with Zorbaltt.", words=words) == [("Zorbaltt", "misspelling", "Zorblatt")]


@pytest.mark.parametrize(
    ("dialect", "expected"),
    [
        ("en-US", {"organised": "organized", "colour": "color"}),
        ("en-GB", {"realized": "realised", "center": "centre"}),
        ("en-GB-oxendict", {"organised": "organized", "center": "centre"}),
        ("en-AU", {"realized": "realised", "center": "centre"}),
    ],
)
def test_dialects(dialect, expected):
    text = "We realized that the Labour Party organised the event at the center, in full colour."
    assert warnings(text, dialect=dialect) == [(typed, "dialect", meant) for typed, meant in expected.items()]


def test_suggestions_follow_the_dialect():
    assert warnings("Her favourit dish is soup.", dialect="en-US")[0][2] == "favorite"
    assert warnings("Her favorit dish is soup.", dialect="en-GB")[0][2] == "favourite"


def test_obscenities_are_never_suggested():
    assert "fuck" not in [word for each in findings("What the fcuk is this?") for word in each.suggestions]


@pytest.mark.parametrize(
    ("text", "sure"),
    [
        ("You will recieve a parcel.", True),
        ("Close the the door.", True),
        ('People often write "recieve" by mistake.', False),
        ("The data comes form a public survey.", False),
        ("We flew to Austrailia in May.", False),
    ],
)
def test_only_plain_slips_are_sure(text, sure):
    assert [each.sure for each in findings(text)] == [sure]


@pytest.mark.parametrize(
    "text",
    [
        "Use the operators and and or here.",
        "He has has-been friends.",
        "Ask Mr An An about it.",
        'Never write "the the" in a letter.',
        'It said "please recieve it now" twice.',
        "It said “don't recieve it now” twice.",
        "It said 'don't recieve it now' twice.",
        "He wrote «recieve» twice.",
        "Then call recieve(data) again.",
        "Then read recieve[0] again.",
        "Set the x-recieve-timeout header.",
        "Thanks to: Independant Systems",
        "Independant Systems made it.",
    ],
)
def test_what_may_be_cited_or_a_name_is_found_but_not_sure(text):
    assert [found.sure for found in findings(text)] == [False]


@pytest.mark.parametrize("text", ['Say "yes" to recieve it, or "no".', "The users' files recieve the admins' rights."])
def test_a_typo_between_quotations_is_sure(text):
    assert [found.sure for found in findings(text)] == [True]


@pytest.mark.parametrize(
    "text",
    ["List the pros and and/or cons.", "It is made of of course.", "He recieved [sic] it.", "I recieve (sic) it."],
)
def test_what_is_meant_raises_nothing(text):
    assert findings(text) == []


def test_a_word_may_break_at_the_end_of_a_line():
    text = "Read the docu-\nmentation of this sen-\n  tence. It is a well-\nknwon fact."
    assert [found.text for found in findings(text, "text")] == ["knwon"]


def test_a_run_of_one_word_is_one_finding():
    assert warnings("The the the cat sat on the the mat.") == [
        ("The the the", "repeated-word", "The"),
        ("the the", "repeated-word", "the"),
    ]


def test_an_article_before_a_number_goes_by_its_sound():
    assert warnings("It is a 8 byte value in an 5 byte field, or a 16 byte one, or an 11 byte one.") == [
        ("a", "word-form", "an"),
        ("an", "word-form", "a"),
    ]


def test_plurals_and_pairs_of_dictionary_words_are_accepted():
    words = frozenset(["containr", "operad", "docu", "mentation"])
    assert findings("The containrs and operads are in the docu mentation.", words=words) == []


@pytest.mark.parametrize("dialect", DIALECTS)
def test_names_and_lookalikes_have_no_other_spelling(dialect):
    text = """Caesar came. Chile is far. Matt came. Romania is near. Smith et al. did the math with a prev link, a NaN,
    two dialogs, a prolog, militaries and a prized PE file."""
    assert [found.text for found in findings(text, "text", dialect=dialect) if found.rule == "dialect"] == []


def test_joins_and_splits_follow_the_dialect_and_stay_polite():
    text = "We like thecolor of the neighbor hood. She is a bit ch."
    offered = " ".join(each for found in findings(text, dialect="en-GB") for each in found.suggestions).split()
    assert "neighbour" in offered
    assert {"color", "neighborhood", "bitch"}.isdisjoint(offered)


def test_a_failing_paragraph_costs_only_itself(monkeypatch):
    check = checker.check_paragraphs

    def fragile(texts, options):
        if "Trouble." in texts:
            raise IndexError
        return check(texts, options)

    monkeypatch.setattr(checker, "check_paragraphs", fragile)
    prose, failures = read_prose("You will recieve it.\n\nTrouble.\n\nA seperate room.", "text"), []
    assert [each.text for each in Checker(SpellingOptions(), failures.append).check(prose)] == ["recieve", "seperate"]
    assert len(failures) == 1
    with pytest.raises(IndexError):
        Checker(SpellingOptions()).check(prose)


WORDS = """the a an to setup form then it's its recieve allow inthe docu mentation Teh NASA café e\u0301 😀 日本語 слово
    `code` " ' ’s - / . , ( 3.5 x_y und nicht ß İ ǅ \u00ad \ud800 a\u00ad ' 'll"""
PIECES = [*WORDS.split(), "\n\n", "\n", "x" * 60]


@pytest.mark.parametrize("seed", range(8))
def test_findings_cover_their_text_and_do_not_depend_on_the_batch(seed):
    rng = random.Random(seed)
    texts = [
        "".join(rng.choice(PIECES) + rng.choice(["", " ", " "]) for _ in range(rng.randrange(40))) for _ in range(15)
    ]
    proses = [read_prose(text, "markdown") for text in texts]
    together = Checker(SpellingOptions()).check_many(proses)
    assert any(together)
    for text, found in zip(texts, together, strict=True):
        assert [(f.start, f.rule, f.suggestions[:1]) for f in found] == [
            (f.start, f.rule, f.suggestions[:1]) for f in findings(text)
        ]
        assert all(text[f.start : f.end] == f.text and f.text not in f.suggestions for f in found)
        assert all(one.end <= other.start for one, other in pairwise(found))
