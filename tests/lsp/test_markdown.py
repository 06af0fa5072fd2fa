import pytest

from lexling_server.lsp.markdown import escape


def test_line_breaks_and_control_characters_become_spaces():
    assert escape("a\n\n\x1b\u202eb") == "a b"


@pytest.mark.parametrize(("text", "escaped"), [(" +", r" \+"), ("\n- a", r" \- a"), ("\x1b1. a", r" 1\. a")])
def test_a_marker_after_white_space_starts_no_list(text, escaped):
    assert escape(text) == escaped
