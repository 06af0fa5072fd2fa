import random

import numpy as np
import pytest

from lexling.errors import ModelError
from lexling.models.hashing import SpanHasher, hash_words, scramble
from lexling.models.store import MODELS, Model, nest, read_model, write_model
from lexling.models.table import HashTable, build_table
from lexling.models.words import Vocabulary, build_vocabulary


@pytest.fixture
def path(tmp_path):
    arrays = {"matrix": np.arange(6, dtype=np.float16).reshape(2, 3), "empty": np.zeros(0, np.int8)}
    write_model(tmp_path / "a.lxm", arrays | nest("words", build_vocabulary(["é", "猫", ""])), {"size": 3})
    return tmp_path / "a.lxm"


def test_a_model_reads_back(path):
    model = read_model(path)
    assert (model["matrix"].tolist(), len(model["empty"]), model.meta) == ([[0, 1, 2], [3, 4, 5]], 0, {"size": 3})
    words = Vocabulary(model.part("words"))
    assert (words.tolist(), words.ids(["猫", "dog", ""]).tolist()) == (["é", "猫", ""], [1, -1, 2])


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b"",
        lambda b: b[:10],
        lambda b: b[:-1],
        lambda b: b[:8] + b"\x09" + b[9:],
        lambda b: b[:40] + b"?" + b[41:],
    ],
)
def test_a_damaged_model_is_named(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ModelError, match=r"a\.lxm is damaged"):
        read_model(path)


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(ModelError, match=r"cannot read the model .*none\.lxm"):
        read_model(tmp_path / "none.lxm")


@pytest.mark.parametrize("size", [0, 1, 7, 20_000])
def test_a_table_finds_its_keys_and_no_others(size):
    keys = scramble(np.arange(1, 2 * size + 1, dtype=np.uint64))
    payloads = np.arange(size) % 256
    arrays, slots = build_table(keys[:size], payloads)
    table = HashTable(Model(arrays))
    assert len(set(slots.tolist())) == size
    assert table.find(keys).tolist() == slots.tolist() + [-1] * size
    assert table.probe(keys[:size])[2].tolist() == payloads.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_a_span_hashes_like_the_string_that_it_covers(seed):
    rng = random.Random(seed)
    text = "".join(rng.choices("ab é😀\0", k=60))
    a, b, c, d = np.array([sorted(rng.sample(range(61), 4)) for _ in range(30)]).T
    hasher, firsts = SpanHasher(text), [text[i:j] for i, j in zip(a, b, strict=True)]
    assert (hasher.hash(a, b) == hash_words(firsts)).all()
    joined = [first + text[i:j] for first, i, j in zip(firsts, c, d, strict=True)]
    assert (hasher.hash_joined(a, b, c, d) == hash_words(joined)).all()


def test_every_shipped_model_opens_and_is_credited():
    paths = list(MODELS.rglob("*.lxm"))
    assert paths
    for path in paths:
        read_model(path)
        assert path.stat().st_size < 40e6
        assert (path.parent / "SOURCES.md").exists()
