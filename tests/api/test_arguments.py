import pytest

import lexling
from command_line import write_files


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda docs: docs.search("cat", -1), "limit must be at least 1"),
        (lambda docs: docs.similar(docs.paths[0], 0), "limit must be at least 1"),
        (lambda docs: docs.duplicates(overlap=60), "overlap must be from 0.4 to 1"),
        (lambda docs: docs.classify(docs.paths[0] + ".missing"), "No such file"),
        (lambda _: lexling.key_phrases("A red car.", count=0), "count must be at least 1"),
    ],
)
def test_a_bad_argument_is_named(tmp_path, call, message):
    write_files(tmp_path, {"a.md": "The cat sat."})
    with pytest.raises(lexling.LexlingError, match=message):
        call(lexling.Collection(tmp_path, cache=False))


def test_half_a_surrogate_pair_is_only_a_symbol():
    assert "red car" in lexling.analyze("I saw \ud800 and a red car.").keyphrases
