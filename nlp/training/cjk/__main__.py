"""Build the Chinese and Japanese models."""

from pathlib import Path

from lexling.cjk.characters import Characters
from lexling.models.store import Model, model_path, nest, write_model
from training.cjk.characters import build_characters
from training.cjk.chinese import chinese_entries
from training.cjk.chinese_names import with_other_names
from training.cjk.dictionary import build_dictionary
from training.cjk.equivalents import Translations
from training.cjk.japanese import japanese_entries
from training.cjk.language import build_language_model
from training.cjk.segmenter import Trainer
from training.cjk.treebank import training_sentences
from training.cjk.word_facts import chinese_facts, japanese_facts
from training.linear import Schedule
from training.sources import training_parser

CHINESE_SCHEDULE = Schedule(epochs=8, rate=0.08, batch=256, dropout=0.2, min_count=2)
JAPANESE_SCHEDULE = Schedule(epochs=10, rate=0.2, batch=256, dropout=0.15, min_count=2)


def write_segmenter(data: Path, language: str) -> None:
    tables, sentences = build_characters(language), training_sentences(data, language)
    characters = Characters(Model(tables))
    if language == "zh":
        trainer = Trainer([*sentences, *with_other_names(sentences, characters)], characters, chinese_facts(characters))
        arrays = trainer.train(CHINESE_SCHEDULE, without=["trigram"])  # in Chinese they add size and no accuracy
    else:
        arrays = Trainer(sentences, characters, japanese_facts(characters)).train(JAPANESE_SCHEDULE)
    write_model(model_path(f"cjk/segmenter-{language}"), arrays | nest("characters", tables))


def write_dictionary(data: Path, language: str) -> None:
    """Needs the segmenter, to find the words of the translations by which senses are ranked."""
    build = chinese_entries if language == "zh" else japanese_entries
    entries = build(training_sentences(data, language), Translations(data, language))
    write_model(model_path(f"cjk/dictionary-{language}"), build_dictionary(entries))


def main() -> None:
    data = training_parser(__doc__).parse_args().data
    write_model(model_path("cjk/language"), build_language_model())
    for language in ("zh", "ja"):
        write_segmenter(data, language)
        write_dictionary(data, language)


if __name__ == "__main__":
    main()
