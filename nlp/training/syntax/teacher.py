"""Labels the names in news, Wikipedia and documentation with RoBERTa, fine-tuned to Universal NER's conventions."""

import json
import random
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import torch
from transformers import AutoModelForTokenClassification, AutoTokenizer

from lexling.arrays import Floats, Ints, expand_ranges
from lexling.models.linear import FORBIDDEN, viterbi
from lexling.syntax.names import KINDS, LABEL_COUNT, labelled_spans, possible_transitions
from lexling.syntax.words import treebank_words
from lexling.text.sentences import sentence_bounds
from lexling.text.tokens import Tokens, tokenize
from training.sources import read_lines
from training.syntax.entity_data import Mention, Passage, Source, allowed_labels

PRETRAINED = "FacebookAI/roberta-base"
LAYERS, FROZEN_LAYERS, RATE, BATCH_WORDS = 9, 3, 1.2e-4, 450
# Sentences of each labelled source that the teacher sees; and of each file that it labels.
LESSONS = {Source.CROSSNER: 350, Source.REDOCRED: 700, Source.WNUT: 250, Source.SOFTWARE: 500}
UNLABELLED = {"general-wikinews": 4500, "general-oanc-slate": 2500, "general-wikipedia-*": 1200, "technical-*": 100}


class Teacher:
    def __init__(self) -> None:
        self._pieces = AutoTokenizer.from_pretrained(PRETRAINED)
        self.network = AutoModelForTokenClassification.from_pretrained(
            PRETRAINED,
            num_labels=LABEL_COUNT,
            num_hidden_layers=LAYERS,
            hidden_dropout_prob=0.0,
            attention_probs_dropout_prob=0.0,
        )

    def _scores(self, tokens: Tokens, rows: Ints) -> tuple[Ints, Any]:
        """The words of these paragraphs, and the label scores of each word's first piece."""
        owners, words = expand_ranges(tokens.bounds[rows], tokens.bounds[rows + 1])
        texts = [" " + tokens.texts[row] for row in rows]
        batch = self._pieces(texts, padding=True, pad_to_multiple_of=4, truncation=True, return_tensors="pt")
        firsts = [
            batch.char_to_token(n, at + 1) or 0
            for n, at in zip(owners.tolist(), tokens.starts[words].tolist(), strict=True)
        ]
        return words, self.network(**batch).logits[owners, firsts].float()

    def _batches(self, tokens: Tokens) -> list[Ints]:
        order = np.argsort([len(ids) for ids in self._pieces(list(tokens.texts)).input_ids], kind="stable")
        return np.split(order, np.flatnonzero(np.diff(np.cumsum(np.diff(tokens.bounds)[order] + 2) // BATCH_WORDS)) + 1)

    def learn(self, passages: list[Passage]) -> None:
        tokens, _, allowed = allowed_labels(passages)
        batches, body = self._batches(tokens), self.network.roberta
        random.Random(0).shuffle(batches)
        for part in (body.embeddings, *body.encoder.layer[:FROZEN_LAYERS]):
            part.requires_grad_(False)
        optimiser = torch.optim.AdamW([p for p in self.network.parameters() if p.requires_grad], RATE, fused=True)
        for step, rows in enumerate(batches):
            optimiser.param_groups[0]["lr"] = RATE * min((step + 1) / 30, 1 - step / len(batches))
            with torch.autocast("cpu", torch.bfloat16):
                words, scores = self._scores(tokens, rows)
            loss = scores.logsumexp(1) - scores.masked_fill(torch.from_numpy(~allowed[words]), FORBIDDEN).logsumexp(1)
            optimiser.zero_grad()
            (loss.sum() / BATCH_WORDS).backward()
            optimiser.step()

    def label(self, texts: list[str]) -> list[list[tuple[int, int, str]]]:
        tokens, _ = treebank_words(tokenize(texts))
        scores: Floats = np.zeros((len(tokens), LABEL_COUNT), np.float32)
        self.network.to(torch.bfloat16).eval()
        with torch.no_grad():
            for rows in self._batches(tokens):
                words, found = self._scores(tokens, rows)
                scores[words] = found.numpy()
        labels = viterbi(scores, np.where(possible_transitions(), 0, FORBIDDEN).astype(np.float32), tokens.bounds)
        names: list[list[tuple[int, int, str]]] = [[] for _ in texts]
        for first, end, kind in labelled_spans(labels):
            names[tokens.paragraph_ids[first]].append((int(tokens.starts[first]), int(tokens.ends[end - 1]), kind))
        return names


def _lessons(passages: list[Passage]) -> list[Passage]:
    """Universal NER's sentences with names (twice for organisations), a fifth of the rest, and a few others."""
    chance = random.Random(0)
    own = [passage for passage in passages if passage.source == Source.UNER]
    chosen = [passage for passage in own if passage.mentions or chance.random() < 0.2]
    chosen += [passage for passage in own if any(mention.kinds == ("ORG",) for mention in passage.mentions)]
    for source, count in LESSONS.items():
        chosen += chance.sample([passage for passage in passages if passage.source == source], count)
    return chosen


def _unlabelled(data: Path) -> Iterator[str]:
    """Sentences of moderate length with a capital inside."""
    chance = random.Random(0)
    for pattern, count in UNLABELLED.items():
        for path in sorted((data / "english").glob(f"{pattern}.txt.xz")):
            lines = read_lines(path)
            tokens = tokenize(chance.sample(lines, min(len(lines), 4 * count)))
            capital = np.array([form[0].isupper() and form != "I" for form in tokens.forms])[tokens.form_ids]
            sentences = [
                tokens.texts[tokens.paragraph_ids[first]][tokens.starts[first] : tokens.ends[end - 1]]
                for first, end in pairwise(sentence_bounds(tokens).tolist())
                if 5 < end - first < 36 and capital[first + 1 : end].any()
            ]
            yield from chance.sample(sentences, min(count, len(sentences)))


def trained_teacher(work: Path, passages: list[Passage]) -> Teacher:
    torch.manual_seed(0)
    teacher, path = Teacher(), work / "syntax-teacher.pt"
    if not path.exists():
        teacher.learn(_lessons(passages))
        torch.save(teacher.network.to(torch.bfloat16).state_dict(), path)
    teacher.network.load_state_dict(torch.load(path))
    return teacher


def _mention(text: str, start: int, end: int, kind: str) -> Mention:
    """The teacher is apt to take a sentence's first word for a person, so that is left open."""
    is_doubtful = start == 0 and kind == "PER" and " " not in text[:end]
    return Mention(start, end, (*KINDS, "O") if is_doubtful else (kind,))


def model_labelled_passages(data: Path, work: Path, passages: list[Passage]) -> list[Passage]:
    path = work / "syntax-model-labelled.json"
    if not path.exists():
        texts = list(_unlabelled(data))
        path.write_text(
            json.dumps(list(zip(texts, trained_teacher(work, passages).label(texts), strict=True))), "utf-8"
        )
    return [
        Passage(text, [_mention(text, *name) for name in names], Source.MODEL_LABELLED)
        for text, names in json.loads(path.read_text("utf-8"))
    ]
