"""The trained `cgr` model: a shortlist from the head and the counts, then a learned ranking."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from torch import Tensor

from backends.cgr.candidates import FEATURES, SHORTLIST, CandidateFinder, Scan
from backends.cgr.lexicon import Lexicon
from backends.encoder import Encoder
from backends.evidence import read_gaps
from backends.interface import Candidate, Cloze, Generator, Ranker
from backends.networks import Head, Scorer
from backends.weights import load_modules, save_modules

_GAPS_AT_ONCE = 32


def new_head(encoder: Encoder) -> Head:
    return Head(encoder.width, width=384, dropout=0.3)


def new_scorer() -> Scorer:
    return Scorer(FEATURES, hidden=96)


def scans(
    finder: CandidateFinder, cloze: Cloze, states: tuple[Tensor, Tensor] | None = None
) -> Iterator[Scan]:
    """A scan holds a megabyte, so a long passage's gaps are scanned a few at a time."""
    gaps = read_gaps(finder.encoder, cloze, states)
    while batch := list(islice(gaps, _GAPS_AT_ONCE)):
        yield from finder.scan(batch)


class Cgr(Generator, Ranker):
    def __init__(self, finder: CandidateFinder, scorer: Scorer) -> None:
        self.finder, self.scorer = finder, scorer

    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        results = []
        for scan in scans(self.finder, cloze):
            words = self.finder.shortlist(scan, max(top, SHORTLIST))
            candidates = map(Candidate, words, self._scores(cloze, scan, words))
            results.append(sorted(candidates, key=lambda candidate: -candidate.score)[:top])
        return results

    def score(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        return [
            self._scores(cloze, scan, asked) if asked else []
            for scan, asked in zip(scans(self.finder, cloze), words, strict=True)
        ]

    def _scores(self, cloze: Cloze, scan: Scan, words: Sequence[str]) -> list[float]:
        return self.scorer(self.finder.features(cloze, scan, words)).sigmoid().tolist()

    def save(self, folder: Path) -> None:
        self.finder.lexicon.save(folder)
        save_modules(folder, head=self.finder.head, scorer=self.scorer)

    @classmethod
    def load(cls, folder: Path, encoder: Encoder) -> "Cgr":
        head, scorer = new_head(encoder), new_scorer()
        load_modules(folder, head=head, scorer=scorer)
        return cls(CandidateFinder(encoder, Lexicon.load(folder), head), scorer)
