import random

import pytest

from fuzz.choices import Choices
from fuzz.targets import MOST_BYTES, TARGETS


@pytest.mark.parametrize("name", TARGETS)
def test_the_properties_hold_for_seeded_input(name):
    chance = random.Random(name)
    for _ in range(100):
        TARGETS[name](Choices(chance.randbytes(MOST_BYTES)))
