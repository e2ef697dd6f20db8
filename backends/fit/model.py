"""Judges whether a word would be a second right answer. It has never seen an exam."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from backends import evidence
from backends.encoder import Encoder
from backends.english.words import frequencies
from backends.evidence import ReadGap, read_gaps
from backends.interface import Cloze, FitJudge
from backends.networks import Head, Scorer, word_inputs
from backends.weights import load_modules, save_modules

_YARDSTICK = 3000
"""A word's score is measured against the best of this many common words."""


def new_head(encoder: Encoder) -> Head:
    return Head(encoder.width, width=192, dropout=0.3)


def new_scorer() -> Scorer:
    return Scorer(evidence.FEATURES + 2, hidden=24)


class Substitutes:
    """Describes words with the help of a head that predicts substitutes of the same meaning."""

    def __init__(self, encoder: Encoder, head: Head) -> None:
        self.encoder, self.head = encoder, head
        self._yardstick = head.word(word_inputs(encoder, list(islice(frequencies(), _YARDSTICK))))

    def features(self, gap: ReadGap, words: Sequence[str]) -> Tensor:
        vectors = self.head.word(word_inputs(self.encoder, [gap.dictionary_key, *words]))
        key, vectors = vectors[:1], vectors[1:]
        query = self.head.queries(gap.state[None], key)
        typical = self.head.logits(query, self._yardstick).topk(20).values.mean()
        from_head = [self.head.logits(query, vectors)[0] - typical, cosine_similarity(vectors, key)]
        return torch.column_stack([evidence.evidence(self.encoder, gap, words), *from_head])


def reads_as_well(rows: Tensor) -> Tensor:
    """The chance that a word fits with another meaning, as in "he caught my arm / hand".

    The training data labels only words of the same meaning, so this is a rule: the word is
    likely in the masked read, and not far behind the key.
    """
    likelihood, key = rows[:, evidence.LIKELIHOOD], rows[:, evidence.KEY_LIKELIHOOD]
    return torch.sigmoid(likelihood + 4.5) * torch.sigmoid(likelihood - key + 3)


class Fit(FitJudge):
    def __init__(self, substitutes: Substitutes, scorer: Scorer) -> None:
        self._substitutes, self._scorer = substitutes, scorer

    def also_fits(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        return [
            self._judge(gap, asked) if asked else []
            for gap, asked in zip(read_gaps(self._substitutes.encoder, cloze), words, strict=True)
        ]

    def _judge(self, gap: ReadGap, words: Sequence[str]) -> list[float]:
        rows = self._substitutes.features(gap, words)
        return torch.maximum(self._scorer(rows).sigmoid(), reads_as_well(rows)).tolist()

    def save(self, folder: Path) -> None:
        save_modules(folder, head=self._substitutes.head, scorer=self._scorer)

    @classmethod
    def load(cls, folder: Path, encoder: Encoder) -> "Fit":
        head, scorer = new_head(encoder), new_scorer()
        load_modules(folder, head=head, scorer=scorer)
        return cls(Substitutes(encoder, head), scorer)
