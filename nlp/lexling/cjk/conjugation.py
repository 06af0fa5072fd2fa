"""Japanese verbs and adjectives: the stems that their endings attach to, and the way back to the dictionary form."""

# By class: the dictionary form's ending, and what stands in its place in each stem.
CONJUGATIONS = {
    "v1": ("る", ("", "れ", "よう", "ろ", "よ")),
    "v5u": ("う", ("わ", "い", "え", "っ", "おう")),
    "v5k": ("く", ("か", "き", "け", "い", "こう")),
    "v5k-s": ("く", ("か", "き", "け", "っ", "こう")),
    "v5g": ("ぐ", ("が", "ぎ", "げ", "い", "ごう")),
    "v5s": ("す", ("さ", "し", "せ", "そう")),
    "v5t": ("つ", ("た", "ち", "て", "っ", "とう")),
    "v5n": ("ぬ", ("な", "に", "ね", "ん", "のう")),
    "v5b": ("ぶ", ("ば", "び", "べ", "ん", "ぼう")),
    "v5m": ("む", ("ま", "み", "め", "ん", "もう")),
    "v5r": ("る", ("ら", "り", "れ", "っ", "ろう")),
    "v5aru": ("る", ("ら", "り", "れ", "っ", "い")),
    "vs": ("する", ("し", "さ", "せ", "す", "すれ", "しよう", "しろ", "せよ")),
    "vk": ("る", ("", "れ", "よう", "い")),
    "adj-i": ("い", ("", "く", "かっ", "けれ", "かろう", "き")),
}


def stems(word: str, conjugation: str) -> list[str]:
    """The stems of a dictionary form or of its reading, in a fixed order; none if it does not conjugate."""
    ending, replacements = CONJUGATIONS.get(conjugation, ("", ()))
    if conjugation == "vk" and word.endswith("くる"):
        return [word[:-2] + stem for stem in ("き", "くれ", "こよう", "こい")]
    return [word.removesuffix(ending) + other for other in replacements] if word.endswith(ending) else []


def dictionary_forms(stem: str) -> list[str]:
    """The dictionary forms that this stem would have, whatever its class."""
    forms = (
        stem.removesuffix(other) + ending
        for ending, replacements in CONJUGATIONS.values()
        for other in replacements
        if stem.endswith(other) and stem != other
    )
    return list(dict.fromkeys(forms))
