"""Short labels for the commonest grammatical words, which the dictionaries explain in whole sentences."""

from lexling.cjk.dictionary import Entry


def _entries(rows: list[tuple[str, str, str, str]]) -> dict[str, Entry]:
    return {word: Entry(word, reading or word, upos, tuple(senses.split("/"))) for word, reading, upos, senses in rows}


JAPANESE = _entries(
    [
        ("は", "", "ADP", "marks the topic/as for"),
        ("が", "", "ADP", "marks the subject/but"),
        ("を", "", "ADP", "marks the object/through"),
        ("の", "", "ADP", "of/'s/the one"),
        ("に", "", "ADP", "to/at/in"),
        ("へ", "", "ADP", "to/towards"),
        ("で", "", "ADP", "at/by/with"),
        ("と", "", "ADP", "and/with/marks a quotation"),
        ("も", "", "ADP", "also/too/even"),
        ("や", "", "ADP", "and/or"),
        ("か", "", "PART", "marks a question/or"),
        ("ね", "", "PART", "isn't it?/right?"),
        ("よ", "", "PART", "you know/adds emphasis"),
        ("て", "", "SCONJ", "and/links verbs"),
        ("ば", "", "SCONJ", "if/when"),
        ("だ", "", "AUX", "to be"),
        ("です", "", "AUX", "to be (polite)"),
        ("ます", "", "AUX", "polite ending"),
        ("た", "", "AUX", "past ending"),
        ("ない", "", "AUX", "not/there is no"),
        ("ず", "", "AUX", "not/without"),
        ("ぬ", "", "AUX", "not"),
        ("たい", "", "AUX", "to want to"),
        ("れる", "", "AUX", "passive ending/honorific ending"),
        ("られる", "", "AUX", "passive ending/can/honorific ending"),
        ("せる", "", "AUX", "to make do/to let"),
        ("させる", "", "AUX", "to make do/to let"),
        ("第", "だい", "NOUN", "ordinal prefix"),
        ("つ", "", "NOUN", "general counter"),
        ("くださる", "", "AUX", "please/to give (honorific)"),
    ]
)
CHINESE = _entries(
    [
        ("的", "de", "PART", "of/'s/links a description"),
        ("了", "le", "PART", "marks completion/marks a change"),
        ("着", "zhe", "PART", "marks an ongoing state"),
        ("得", "de", "PART", "links a result"),
        ("把", "bǎ", "ADP", "marks the object/to hold"),
        ("被", "bèi", "ADP", "by/marks the passive"),
        ("吗", "ma", "PART", "marks a question"),
        ("呢", "ne", "PART", "what about?/softens a question"),
        ("吧", "ba", "PART", "marks a suggestion/right?"),
        ("个", "gè", "NOUN", "general classifier/individual"),
        ("们", "men", "PART", "marks the plural"),
        ("是", "shì", "AUX", "to be/yes"),
        ("为", "wèi", "ADP", "for/because of/as (wéi)"),
        ("由", "yóu", "ADP", "by/from/due to"),
        ("将", "jiāng", "ADV", "will/marks the object"),
        ("在", "zài", "ADP", "at/in/to be ...-ing"),
    ]
)
