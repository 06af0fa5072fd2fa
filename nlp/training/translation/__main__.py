"""Build and tune the translation models: those of the languages named, or English and all the others."""

import pickle
from pathlib import Path

from lexling.models.store import model_path, write_model
from lexling.translation.installed import ENGLISH, language_codes
from lexling.translation.languages import language
from training.sources import training_parser
from training.translation.build import build_language
from training.translation.classes import build_classes
from training.translation.english import build_english
from training.translation.evidence import AlignedLanguage, align_language
from training.translation.parallel import SETTINGS
from training.translation.strays import build_strays
from training.translation.tuning import tune_language


def aligned(data: Path, work: Path, code: str) -> AlignedLanguage:
    path = work / "translation" / f"{code}.pickle"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(align_language(data / "translation", code, language(ENGLISH).words)))
    found: AlignedLanguage = pickle.loads(path.read_bytes())
    return found


def main() -> None:
    parser = training_parser(__doc__)
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="a code from languages.toml")
    parser.add_argument("--only-tune", action="store_true", help="keep the tables, and choose the weights again")
    args = parser.parse_args()
    if unknown := set(args.languages) - set(SETTINGS["names"]):
        parser.error(f"not in languages.toml: {', '.join(sorted(unknown))}")
    if not args.languages and not args.only_tune:
        write_model(model_path(f"translation/{ENGLISH}"), *build_english(args.data, args.work))
        write_model(model_path("translation/classes"), build_classes(args.data, args.work, language(ENGLISH).words))
    for code in args.languages or SETTINGS["names"]:
        if not args.only_tune:
            built = build_language(code, aligned(args.data, args.work, code), language(ENGLISH).words)
            write_model(model_path(f"translation/{code}"), *built)
            language_codes.cache_clear()
        tune_language(args.data / "translation", code)
    write_model(model_path("translation/strays"), *build_strays())


if __name__ == "__main__":
    main()
