import numpy as np
import pytest

from lexling.arrays import bounds_of
from lexling.models.linear import FORBIDDEN, viterbi
from lexling.syntax.labelling import Decoder


@pytest.mark.parametrize("forbidden", [False, True])
@pytest.mark.parametrize("sureness", [0.5, 4, 12, 1000])
def test_skipping_settled_words_changes_no_label(sureness, forbidden):
    random = np.random.default_rng(0)
    bounds = bounds_of(random.integers(1, 9, 200))
    scores = (sureness * random.normal(size=(bounds[-1], 5))).astype("f4")
    transitions = random.normal(size=(6, 6)).astype("f4")
    transitions[[0, 5], [1, 2]] += FORBIDDEN * forbidden
    assert Decoder(transitions).decode(scores, bounds).tolist() == viterbi(scores, transitions, bounds).tolist()
