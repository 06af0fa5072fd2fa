"""Plain words for tags, entity labels, phrases and grammatical roles."""

ENTITY_NAMES = {
    "PER": "person",
    "ORG": "organisation",
    "LOC": "place",
    "PRODUCT": "product or software",
    "DATE": "date",
    "TIME": "time",
    "MONEY": "sum of money",
    "QUANTITY": "quantity",
}

PHRASE_NAMES = {
    "NP": "noun phrase",
    "VP": "verb phrase",
    "PP": "prepositional phrase",
    "ADJP": "adjective phrase",
    "ADVP": "adverb phrase",
    "INTJ": "exclamation",
    "S": "clause",
    "SBAR": "subordinate clause",
}

# The relations of Universal Dependencies that the parser tells apart. The head word follows each wording.
ROLES = {
    "root": "",
    "dep": "",
    "parataxis": "",
    "discourse": "",
    "nsubj": "subject of",
    "nsubj:pass": "subject of",
    "csubj": "subject of",
    "expl": "empty subject of",
    "obj": "object of",
    "iobj": "indirect object of",
    "ccomp": "completes",
    "xcomp": "completes",
    "obl": "belongs to",
    "nmod": "belongs to",
    "nmod:poss": "owner of",
    "advcl": "modifies",
    "advmod": "modifies",
    "compound": "modifies",
    "amod": "describes",
    "acl": "describes",
    "acl:relcl": "describes",
    "appos": "renames",
    "nummod": "counts",
    "conj": "is paired with",
    "det": "goes with",
    "aux": "goes with",
    "compound:prt": "goes with",
    "fixed": "goes with",
    "flat": "goes with",
    "cop": "links the subject to",
    "case": "",
    "mark": "",
    "cc": "",
}

_CLASSES = {
    "ADJ": "adjective",
    "ADP": "preposition",
    "ADV": "adverb",
    "AUX": "auxiliary verb",
    "CCONJ": "conjunction",
    "DET": "determiner",
    "INTJ": "interjection",
    "NOUN": "noun",
    "NUM": "number",
    "PART": "particle",
    "PRON": "pronoun",
    "PROPN": "proper noun",
    "PUNCT": "punctuation",
    "SCONJ": "subordinating conjunction",
    "SYM": "symbol",
    "VERB": "verb",
    "X": "foreign or unclassified word",
}
_NARROWER_CLASSES = {
    "MD": "modal verb",
    "RP": "particle of a verb",
    "TO": "infinitive marker",
    "POS": "possessive ending",
    "PRP$": "possessive pronoun",
    "WP$": "possessive pronoun",
    "LS": "list marker",
}
_NARROWEST_CLASSES = {"a": "article", "the": "article", "not": "negation"}
FORM_NAMES = {
    **dict.fromkeys(("NNS", "NNPS"), "plural"),
    **dict.fromkeys(("JJR", "RBR"), "comparative"),
    **dict.fromkeys(("JJS", "RBS"), "superlative"),
    **dict.fromkeys(("VBP", "VBZ"), "present tense"),
    "VB": "base form",
    "VBD": "past tense",
    "VBG": "-ing form",
    "VBN": "past participle",
}
# By the natural logarithm of a word's share of the text: once in a thousand words, in twenty thousand, and so on.
_FREQUENCIES = ((-6.9, "very common"), (-9.9, "common"), (-12.2, "fairly common"), (-14.5, "uncommon"))


def word_class(upos: str, xpos: str, lemma: str) -> str:
    narrowest = _NARROWEST_CLASSES.get(lemma) if upos in ("DET", "PART") else None
    return narrowest or _NARROWER_CLASSES.get(xpos) or _CLASSES[upos]


def commonness(log_share: float) -> str:
    return next((name for floor, name in _FREQUENCIES if log_share >= floor), "rare")
