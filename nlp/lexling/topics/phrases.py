"""The noun phrases of a paragraph, in a form that is small to keep and quick to add up."""

import re
from collections.abc import Sequence
from itertools import pairwise
from operator import add

import numpy as np

from lexling.arrays import Array, Bools, Ints, bounds_of, expand_ranges, following, indices, previous
from lexling.models.hashing import combine
from lexling.syntax.attributes import Case
from lexling.syntax.chunks import noun_chunks
from lexling.syntax.tagging import Tagged
from lexling.text.stop_words import ENGLISH_STOP_WORDS
from lexling.text.tokens import Tokens
from lexling.text.words import PLACEHOLDER, Kind, fold
from lexling.topics.terms import LONGEST_WORD, are_content_words, rarity, terms_of

MOST_WORDS = 5
MOST_UNTAGGED_WORDS = 3
_CODE = re.compile(rf"[{PLACEHOLDER}/\\@]|^--?\w")  # with paths, addresses and a command's options
# One record for each word of each phrase. `start`, `end` and `size` are the whole phrase's.
WORD = np.dtype(
    [
        ("phrase", "u8"),
        ("term", "u8"),
        ("rarity", "f2"),
        ("start", "u4"),
        ("end", "u4"),
        ("size", "u1"),
        ("place", "u1"),
    ]
)


def _runs(inside: Bools, joined: Bools) -> tuple[Ints, Ints]:
    """The spans of tokens that are inside, where each but the first is joined to the one before."""
    opens = inside & ~(joined & previous(inside))
    return indices(opens), indices(inside & ~following(inside & ~opens)) + 1


def _records(tokens: Tokens, firsts: Ints, ends: Ints, most_words: int) -> list[bytes]:
    owners, places = expand_ranges(firsts, ends)
    wordy = tokens.kinds[places] != Kind.PUNCTUATION
    owners, places = owners[wordy], places[wordy]
    sizes = np.bincount(owners, minlength=len(firsts))
    records = np.zeros(len(places), WORD)
    used, uses = np.unique(tokens.form_ids[places], return_inverse=True)
    forms = [tokens.forms[form] for form in used.tolist()]
    records["term"], records["rarity"] = terms_of(forms)[uses], rarity(forms)[uses]
    records["start"], records["end"] = tokens.starts[firsts][owners], tokens.ends[ends - 1][owners]
    records["size"], records["place"] = sizes[owners], np.arange(len(owners)) - bounds_of(sizes)[owners]
    keys = np.zeros(len(firsts), np.uint64)
    np.add.at(keys, owners, combine(records["place"], records["term"]))
    records["phrase"] = keys[owners]
    kept = sizes[owners] <= most_words
    data, bounds = records[kept].tobytes(), places[kept].searchsorted(tokens.bounds) * WORD.itemsize
    return [data[start:end] for start, end in pairwise(bounds.tolist())]


def _tagged_phrases(tagged: Tagged) -> list[bytes]:
    """For each paragraph, the WORD records of its runs of adjectives and nouns, less function words and code."""
    tokens, (firsts, ends) = tagged.tokens, noun_chunks(tagged)
    plain = np.array([len(form) <= LONGEST_WORD and not _CODE.search(form) for form in tokens.forms], bool)
    empty = np.array([fold(form) in ENGLISH_STOP_WORDS for form in tokens.forms], bool)[tokens.form_ids]
    titled = tagged.attributes["capital"] == 2 * Case.TITLE  # and not its sentence's first word
    opens_name = titled & following((tagged.upos == "PROPN") & ~tokens.opens_paragraph)  # New York
    usable = plain[tokens.form_ids] & (~empty | opens_name)
    inside, joined = np.zeros(len(tokens), bool), np.ones(len(tokens), bool)
    inside[expand_ranges(firsts, ends)[1]], joined[firsts] = True, False
    hyphens = inside & (tokens.kinds == Kind.PUNCTUATION)
    inside &= usable | previous(hyphens) | following(hyphens)
    starts, stops = _runs(inside, joined)
    content = bounds_of(are_content_words(tokens.forms)[tokens.form_ids] | (tokens.kinds == Kind.CODE))
    good = np.isin(stops, ends) & (content[stops] > content[starts]) & ~hyphens[starts] & ~hyphens[stops - 1]
    return _records(tokens, starts[good], stops[good], MOST_WORDS)


def _compound_endings(tokens: Tokens, content: Bools) -> list[int]:
    """The lone characters that make a dictionary word with the content word before them: 図書|館, 数据|库."""
    lone = np.array([len(form) == 1 for form in tokens.forms], bool)[tokens.form_ids] & (tokens.kinds == Kind.CJK)
    if not (places := indices(lone & tokens.glued & previous(content)).tolist()):
        return []
    from lexling.cjk.dictionary import dictionary
    from lexling.cjk.language import cjk_languages

    languages, endings = cjk_languages(tokens.texts), []
    for place in places:
        entries = dictionary(languages[tokens.paragraph_ids[place]]).entries(
            tokens.text(place - 1) + tokens.text(place)
        )
        if entries and entries[0].upos in ("NOUN", "PROPN"):
            endings.append(place)
    return endings


def _untagged_phrases(tokens: Tokens, wanted: Bools) -> list[bytes]:
    """The same for a language without a tagger: short runs of content words, or else the words one by one."""
    inside = are_content_words(tokens.forms)[tokens.form_ids] & wanted[tokens.paragraph_ids]
    joined = ~tokens.opens_paragraph
    endings = _compound_endings(tokens, inside)
    inside[endings] = True
    firsts, ends = _runs(inside, joined)
    long = ends - firsts > MOST_UNTAGGED_WORDS
    joined[expand_ranges(firsts[long], ends[long])[1]] = False
    joined[endings] = True
    return _records(tokens, *_runs(inside, joined), MOST_UNTAGGED_WORDS)


def phrases_of(tokens: Tokens, english: Sequence[bool], tagged: Tagged | None) -> list[bytes]:
    """Each paragraph's WORD records. `tagged` has the words of the English ones, if there are any."""
    nothing = [b""] * len(english)
    own = _tagged_phrases(tagged) if tagged else nothing
    other = nothing if all(english) else _untagged_phrases(tokens, ~np.array(english))
    return list(map(add, own, other))


def joined_records(parts: Sequence[bytes]) -> tuple[Array, Ints]:
    """The records of several paragraphs, and the paragraph of each."""
    sizes = np.fromiter(map(len, parts), np.int64, len(parts)) // WORD.itemsize
    return np.frombuffer(b"".join(parts), WORD), np.repeat(np.arange(len(parts)), sizes)
