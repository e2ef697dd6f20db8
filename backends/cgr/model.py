"""The trained `cgr` model: a shortlist from the head and the counts, then a learned ranking."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from backends.cgr.candidates import FEATURES, SHORTLIST, CandidateFinder, Scan
from backends.cgr.index import stored_index
from backends.encoder.model import Encoder
from backends.evidence import read_gaps
from backends.interface import Candidate, Cloze, Generator, Ranker
from backends.lexicon import Lexicon
from backends.networks import Head, Scorer, sigmoid

_GAPS_AT_ONCE = 32


def scans(
    finder: CandidateFinder, cloze: Cloze, states: np.ndarray | None = None
) -> Iterator[Scan]:
    """A scan holds a megabyte, so a long passage's gaps are scanned a few at a time."""
    gaps = read_gaps(finder.encoder, cloze, states)
    while batch := list(islice(gaps, _GAPS_AT_ONCE)):
        yield from finder.scan(batch)


class Cgr(Generator, Ranker):
    def __init__(self, finder: CandidateFinder, scorer: Scorer) -> None:
        self.finder, self.scorer = finder, scorer

    def prepare(self, cloze: Cloze) -> None:
        if cloze.gaps:
            self.finder.encoder.states(cloze)

    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        return [self.best(cloze, scan, top) for scan in scans(self.finder, cloze)]

    def best(self, cloze: Cloze, scan: Scan, top: int) -> list[Candidate]:
        words = self.finder.shortlist(scan, max(top, SHORTLIST))
        candidates = map(Candidate, words, self._scores(cloze, scan, words))
        return sorted(candidates, key=lambda candidate: -candidate.score)[:top]

    def score(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        return [
            self._scores(cloze, scan, asked)
            for scan, asked in zip(scans(self.finder, cloze), words, strict=True)
        ]

    def _scores(self, cloze: Cloze, scan: Scan, words: Sequence[str]) -> list[float]:
        if not words:
            return []
        return sigmoid(self.scorer(self.finder.features(cloze, scan, words))).tolist()

    @classmethod
    def load(cls, folder: Path, encoder: Encoder) -> "Cgr":
        head = Head.load(folder / "head.safetensors", encoder.pieces)
        lexicon = Lexicon.load(folder)
        index = stored_index(folder, head, encoder, lexicon.words)
        scorer = Scorer.load(folder / "scorer.safetensors", FEATURES)
        return cls(CandidateFinder(encoder, lexicon, head, index), scorer)
