"""Translation from Python."""

from lexling.translation.passage import Translation, Translator


def translate(text: str, source: str | None = None, target: str = "en", *, format: str = "markdown") -> str:
    """The text with its prose translated; names, numbers, code, links and markup stay as they are.

    Languages are codes such as `pt`, and one of the two must be `en`. Without `source`, each paragraph's is detected.
    """
    return Translator(source, target).document(text, format).text


def translate_in_detail(
    text: str, source: str | None = None, target: str = "en", *, format: str = "markdown", alternatives: int = 3
) -> Translation:
    """Like `translate`, with the source language, the next best translations and each word's meaning."""
    return Translator(source, target, alternatives, aligned=True).document(text, format)
