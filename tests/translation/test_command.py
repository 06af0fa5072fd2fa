import json

from command_line import lexling


def test_every_line_gets_one_line():
    result = lexling("translate", "--from", "pt", "--to", "en", stdin="\ufeffO gato branco.\r\n\r\n    A casa.\r\n42\n")
    assert (result.status, result.out) == (0, "The white cat.\n\n    The house.\n42\n")


def test_alternatives_are_numbered():
    lines = lexling("translate", "--to", "en", "--alternatives", "2", stdin="O gato branco fugiu\n").out.splitlines()
    assert [line[:5] for line in lines] == ["The w", "  2. ", "  3. "]


def test_the_aligned_view_lines_up_wide_characters():
    lines = lexling("translate", "--to", "en", "--aligned", stdin="我喜欢猫。\n").out.splitlines()
    assert lines == ["我  喜欢  猫    。", "I   like  cats  .", "I like cats.", ""]


def test_json_has_the_language_and_the_words():
    found = json.loads(lexling("translate", "--to", "en", "--format", "json", stdin="  Ich habe einen Hund.\n").out)
    assert (found["text"], found["source"], found["target"]) == ("  I have a dog.", "de", "en")
    assert {"start": 17, "end": 21, "text": "Hund", "translation": "dog"} in found["words"]


def test_the_target_is_a_setting(tmp_path):
    (tmp_path / "lexling.toml").write_text('translation.target = "de"\n')
    assert lexling("translate", stdin="I have a dog.\n", cwd=tmp_path).out == "Ich habe einen Hund.\n"


def test_a_file_is_read_in_its_format(tmp_path):
    (tmp_path / "a.html").write_text('<p class="gato">O gato branco.</p>\n')
    assert lexling("translate", "a.html", cwd=tmp_path).out == '<p class="gato">The white cat.</p>\n'


def test_an_unsupported_language_lists_the_supported_ones():
    result = lexling("translate", "--from", "it", "--to", "en", stdin="Ciao\n")
    assert (result.status, result.out) == (2, "")
    assert "pt (Portuguese)" in result.err


def test_a_line_that_cannot_be_translated_is_kept_and_reported():
    result = lexling("translate", "--from", "en", "--to", "zh", stdin="The cat sleeps all day.\ncat\n")
    assert (result.status, result.out) == (2, "The cat sleeps all day.\n猫\n")
    assert "line 1: only single words" in result.err
