"""Print the parser's unlabelled bracket F1 from raw text, against the phrase trees derived from a treebank.

A bracket is a phrase of two words or more. Punctuation is not counted.
"""

import argparse
import json
from pathlib import Path

from lexling.syntax.chunks import FLAT
from lexling.syntax.parsing import parse
from lexling.syntax.phrases import Derivation, Phrase
from lexling.syntax.tagging import tag
from lexling.text.tokens import Tokens
from training.syntax.parser import gold_nodes
from training.syntax.treebank import gold_tokens, read_treebank

Bracket = tuple[int, int, int]  # paragraph, start, end


def _brackets(tokens: Tokens, first: int, phrases: list[Phrase]) -> set[Bracket]:
    return {
        (int(tokens.paragraph_ids[first]), int(tokens.starts[first + it.first]), int(tokens.ends[first + it.end - 1]))
        for it in phrases
        if it.children and it.label != FLAT
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("treebank", type=Path, help="a .conllu.xz file")
    sentences = read_treebank(parser.parse_args().treebank)
    tokens = gold_tokens(sentences)
    tagged, gold, found, wholes = tag(tokens.texts), set[Bracket](), set[Bracket](), set[Bracket]()
    for sentence, first in zip(sentences, tokens.bounds.tolist(), strict=False):
        if nodes := gold_nodes(sentence):
            tree = Derivation(nodes).tree()
            gold |= _brackets(tokens, first, list(tree.walk()))
            wholes |= _brackets(tokens, first, [tree])
    for number, first in enumerate(tagged.sentence_bounds[:-1].tolist()):
        found |= _brackets(tagged.tokens, first, list(parse(tagged, number).walk()))
    pairs = {"f1": (found, gold), "f1_without_whole_sentences": (found - wholes, gold - wholes)}
    print(json.dumps({name: round(200 * len(a & b) / (len(a) + len(b)), 1) for name, (a, b) in pairs.items()}))


if __name__ == "__main__":
    main()
