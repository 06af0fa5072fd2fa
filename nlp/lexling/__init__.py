"""Lexling's Python API. Nothing is loaded until it is used."""

TYPE_CHECKING = False  # importing `typing` would cost more than all the rest
if TYPE_CHECKING:
    from lexling.api.analysis import Analysis as Analysis
    from lexling.api.analysis import analyze as analyze
    from lexling.api.checking import check as check
    from lexling.api.checking import check_file as check_file
    from lexling.api.checking import fix as fix
    from lexling.api.collection import Collection as Collection
    from lexling.api.collection import key_phrases as key_phrases
    from lexling.api.collection import tone as tone
    from lexling.api.completion import complete as complete
    from lexling.api.segmentation import segment as segment
    from lexling.api.translation import translate as translate
    from lexling.api.translation import translate_in_detail as translate_in_detail
    from lexling.completion.completer import Completion as Completion
    from lexling.errors import LexlingError as LexlingError
    from lexling.project.issues import Issue as Issue

__version__ = "0.2.0"

_HOMES = {
    "Analysis": "api.analysis",
    "Collection": "api.collection",
    "Completion": "completion.completer",
    "Issue": "project.issues",
    "LexlingError": "errors",
    "analyze": "api.analysis",
    "check": "api.checking",
    "check_file": "api.checking",
    "complete": "api.completion",
    "fix": "api.checking",
    "key_phrases": "api.collection",
    "segment": "api.segmentation",
    "tone": "api.collection",
    "translate": "api.translation",
    "translate_in_detail": "api.translation",
}

if not TYPE_CHECKING:  # hidden, so that a type checker still rejects a wrong name
    __all__ = list(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'lexling' has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"lexling.{_HOMES[name]}"), name)

    def __dir__():
        return __all__
