"""What bends a word's sentiment: negation, contrast, emphasis and supposition."""

from enum import IntEnum

import numpy as np

from lexling.arrays import Bools, Ints, following, indices, previous
from lexling.sentiment.words import Words

NEGATION_REACH, SUPPOSITION_REACH = 6, 10


class Role(IntEnum):
    NONE = 0
    NEGATION = 1
    CONTRAST = 2
    BOOSTER = 3
    EXCESS = 4
    SUPPOSITION = 5
    PAUSE = 6
    STOP = 7
    ONLY = 8


_WORDS = {
    Role.NEGATION: """n't no not never none nothing nobody nowhere neither nor cannot without hardly barely scarcely
        rarely lack lacks lacked lacking dont doesnt didnt isnt wasnt arent werent cant couldnt wont wouldnt
        shouldnt aint""",
    Role.CONTRAST: "but however yet nevertheless nonetheless",
    Role.BOOSTER: """very really so extremely absolutely totally incredibly super truly utterly highly completely such
        quite most terribly awfully insanely deeply fucking damn""",
    Role.EXCESS: "too overly less",
    Role.SUPPOSITION: "if unless whether would could should might wish hope hoping expected supposed although despite",
    Role.PAUSE: ", ; : ( ) -- — – because",
    Role.STOP: ". ! ? .. ... .... …",
    Role.ONLY: "only",
}
_ROLES = {word: int(role) for role, words in _WORDS.items() for word in words.split()}


def _roles(words: Words) -> Ints:
    roles = [_ROLES.get(key[-3:] if "n't" in key else key, 0) for key in words.keys]
    return np.array(roles, np.uint8)[words.ids]


def _latest(marks: Bools) -> Ints:
    """For each token, the last marked one up to it, or -1."""
    edges = np.concatenate(([-1], indices(marks), [len(marks)]), dtype=np.int32)
    return edges[:-1].repeat(edges[1:] - edges[:-1])[1:]


def _within(openers: Bools, closed: Ints, reach: int) -> Bools:
    """Which tokens follow an opener closely, with no closer after that opener. `closed` is the latest closer."""
    opened = _latest(openers)
    inside: Bools = (opened >= closed) & ~openers & (np.arange(len(openers), dtype=np.int32) - opened <= reach)
    return inside


class Context:
    """A flag for each token. `firsts` marks the start of each text, past which no scope runs."""

    def __init__(self, words: Words) -> None:
        roles = _roles(words)
        firsts = self.firsts = np.zeros(len(roles), bool)
        firsts[words.bounds[words.bounds < len(roles)]] = True
        before = np.where(firsts, Role.NONE, previous(roles))
        sentence_firsts, contrasts = firsts | (before == Role.STOP), roles == Role.CONTRAST
        clauses = _latest(sentence_firsts | contrasts | (roles == Role.PAUSE) | (roles == Role.STOP))
        self.lasts = following(firsts)
        self._negations = (roles == Role.NEGATION) & ~following((roles == Role.ONLY) & ~firsts)  # "not only"
        self.negated = _within(self._negations, clauses, NEGATION_REACH)
        self.supposed = _within(roles == Role.SUPPOSITION, clauses, SUPPOSITION_REACH)
        self.after_contrast = _within(contrasts, _latest(sentence_firsts), len(roles))
        self.before_contrast = _within(contrasts[::-1], _latest(following(sentence_firsts)[::-1]), len(roles))[::-1]
        self.boosted: Bools = before == Role.BOOSTER
        self.excessive: Bools = before == Role.EXCESS
        self.shouted: Bools = np.array([form.isupper() and len(form) > 2 for form in words.forms], bool)[words.ids]

    @property
    def negators(self) -> Ints:
        """For each token, the one that negates it, or else itself."""
        return np.where(self.negated, _latest(self._negations), np.arange(len(self.negated)))
