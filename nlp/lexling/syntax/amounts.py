"""Finds dates, times, sums of money and quantities, by patterns over the classes of words."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from lexling.syntax.tagging import Tagged
from lexling.text.words import normalize

# One letter a word, so that an amount is a regular expression. The first class that fits is taken.
_CLASSES = {
    "I": r"\d{4}-(?:0\d|1[0-2])-[0-3]\d|[0-3]?\d[/-][0-3]?\d[/-](?:\d\d){1,2}|(?:1\d|20)\d0'?s|'\d0s",  # a whole date
    "Y": r"1\d{3}|20\d\d",
    "H": r"[01]?\d:[0-5]\d(?::[0-5]\d)?|2[0-3]:[0-5]\d(?::[0-5]\d)?",
    "d": r"[0-2]?\d|3[01]",
    "o": r"\d?\d(?:st|nd|rd|th)",
    "n": r"\d+(?:,\d+)*(?:\.\d+)?|\.\d+|\d/\d+|(?i:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty)",
    "x": r"hundred|thousand|[mb]illion|trillion|bn",
    "M": r"January|February|March|April|May|June|July|August|(?:Septem|Octo|Novem|Decem)ber"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.?",
    "W": r"(?i:(?:mon|tues|wednes|thurs|fri|satur|sun)day)",
    "R": r"(?i:today|tomorrow|yesterday|tonight)",
    "L": r"(?i:last|next)",
    "A": r"(?i:[ap]\.?m\.?|o'clock)",
    "N": r"(?i:noon|midnight)",
    "Z": r"UTC|GMT|[ECMP][SD]T|CES?T|BST|JST",
    "E": r"BCE?|AD|CE",
    "C": r"century",
    "$": r"(?:US)?[$€£¥₹₩]",
    "c": r"USD|EUR|GBP|JPY|CNY|CHF|CAD|AUD|INR|(?:dollar|euro|cent|rupee|peso|franc)s?|yen|yuan|pence",
    "k": r"[kKmMbB]",
    "P": r"(?:week|month|year|weekend)",
    "u": r"%|percent|°|[kcmnµ]m|[km]?g|m?[lL]|ft|lbs?|oz|mph|[mnµ]s|[kKMGT]i?[Bb](?:ps)?|[kMG]?Hz|[kMG]Wh?|px"
    r"|hrs?|mins?|(?:(?:kilo|centi|milli|micro|nano|mega|giga|tera)?(?:met(?:er|re)|gram|lit(?:er|re)|second|byte|bit|watt)"
    r"|mile|yard|acre|hectare|ton|tonne|pound|ounce|gallon|degree|pixel|volt|minute|hour|day|week|month|year|decade)s?"
    r"|inch(?:es)?|foot|feet|centuries",
    "q": r"square|cubic",
    "t": r"[CF]|Celsius|Fahrenheit",
    "f": r"of",
    "i": r"(?i:in|since|until|by|from|during|before|after|circa|between|early|late|summer|winter|spring|autumn)",
    "g": r"ago",
    ",": r",",
    "-": r"[-–]",
}
_CLASS = re.compile("|".join(f"({pattern})" for pattern in _CLASSES.values()))
_LETTERS = "".join(_CLASSES)
_PLAIN_YEARS = range(1500, 2048)  # numbers that are taken for years without a cue
_NUMBER = r"[ndY](?:-?[ndY])?(?:x[nd]?){0,3}"
_DAY = r"(?:(?:[do]-)?(?:d|of?)M(?:,?Y)?|M[do](?:-[do])?(?:,?Y)?|M(?:,|f)?Y|M)"
_AMOUNT = re.compile(
    rf"(?P<MONEY>\${_NUMBER}k?|{_NUMBER}k?[c$](?![ndY])|c{_NUMBER}k?)"
    r"|(?P<TIME>(?:[Hd]-)?(?:HA?|[dn]A)Z?|N)"
    rf"|(?P<DATE>(?:W,?)?(?:{_DAY}|I)|L[WMP]|[WR]|o-?C|[ndY]E|{_NUMBER}[uP]g|Y-[Yd](?![uP.])|(?<=[if])Y(?![uPk]))"
    rf"|(?P<QUANTITY>{_NUMBER}-?q?(?:ut?|[Pk]))"
    r"|(?P<YEAR>Y)"
)


def _letter(form: str) -> str:
    match = _CLASS.fullmatch(normalize(form))
    return _LETTERS[match.lastindex - 1] if match and match.lastindex else "."


def find_amounts(tagged: Tagged) -> Iterator[tuple[int, int, str]]:
    """Each amount's first word, the word after its last, and its label."""
    tokens, xpos = tagged.tokens, tagged.xpos
    classes = np.array(list(map(_letter, tokens.forms)), "S1")[tokens.form_ids]
    classes[(classes == b"M") & np.isin(xpos, ("MD", "VB"))] = b"."  # "May I?", "March on"
    letters = classes.tobytes().decode()
    for start, stop in pairwise(tagged.sentence_bounds.tolist()):
        for match in _AMOUNT.finditer(letters, start, stop):
            (first, end), label = match.span(), match.lastgroup or ""
            if label != "YEAR":
                yield first, end, label
            elif _is_year(tagged, first, start, stop):
                yield first, end, "DATE"


def _is_year(tagged: Tagged, word: int, start: int, stop: int) -> bool:
    """Not "RFC 2045", "port 1999" or "2000 users"."""
    numbers_something = word > start and tagged.xpos[word - 1] in ("NN", "NNP", "SYM")
    counts_something = word + 1 < stop and tagged.xpos[word + 1] == "NNS"
    return int(normalize(tagged.tokens.text(word))) in _PLAIN_YEARS and not (numbers_something or counts_something)
