"""The installed languages. Each is one model file, and each part of it is read when it is first needed."""

from functools import cache, cached_property

from lexling.errors import LexlingError
from lexling.lm.ngrams import NgramModel
from lexling.models.store import Model, load_model
from lexling.translation.installed import ENGLISH, language_codes
from lexling.translation.words import InflectedWordList, WordList


class Language:
    def __init__(self, code: str, model: Model) -> None:
        self.code, self.model = code, model
        self.name: str = model.meta["name"]
        self.spaced: bool = model.meta["spaced"]  # else only single words are translated into it
        self.negations = frozenset[str](model.meta.get("negations", []))
        self.compounding: bool = model.meta.get("compounding", False)
        habits = model.meta["habits"]
        self.elisions = frozenset[str](habits["elisions"])
        self.spaced_marks = frozenset[str](habits["spaced"])
        self.inverted_marks = frozenset[str](habits["inverted"])

    @cached_property
    def words(self) -> WordList:
        return (InflectedWordList if self.code == ENGLISH else WordList)(self.model.part("words"))

    @cached_property
    def capitalizes_nouns(self) -> bool:
        return self.words.capitalizes_nouns()

    @cached_property
    def ngrams(self) -> NgramModel:
        """A small model of the language's side of the parallel text."""
        return NgramModel(self.model.part("ngrams"))


def supported_languages() -> str:
    return "the supported languages are " + ", ".join(f"{code} ({_load(code).name})" for code in language_codes())


def language(code: str) -> Language:
    """The language with a code such as `pt` or `pt-BR`."""
    plain = code.lower().replace("_", "-").partition("-")[0]
    if plain not in language_codes():
        raise LexlingError(f"cannot translate the language {code!r}; {supported_languages()}")
    return _load(plain)


@cache
def _load(code: str) -> Language:
    return Language(code, load_model(f"translation/{code}"))
