"""The default model. It proposes words for a gap, and labels any word as an examiner would."""

from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from backends.cgr.index import stored_index
from backends.encoder.model import Encoder
from backends.evidence import read_gaps
from backends.examiner.features import Describer
from backends.examiner.finder import SHORTLIST, Finder, Scan
from backends.examiner.network import Panel, Verdicts
from backends.examiner.pairs import Pairs
from backends.fitting import fitting
from backends.interface import Candidate, Cloze, FitJudge, Generator, Ranker
from backends.networks import Head

_WRITTEN_POWER = 0.5
_SUBSTITUTE_POWER, _SYNONYM_PENALTY = 0.6, 0.7
"""A student will argue for the key's usual substitutes even where an examiner rules them out."""
_REJECTED = 0.01
"""What is left of a word that a teacher rejected. The panel takes that for one opinion of many."""


class ExaminedGap:
    """Remembers its verdicts, because the generator and the judge ask about the same words."""

    def __init__(self, finder: Finder, panel: Panel, scan: Scan) -> None:
        self.scan, self.describer, self._panel = scan, Describer(finder, scan), panel
        self._known: dict[str, np.ndarray] = {}

    def verdicts(self, words: Sequence[str]) -> Verdicts:
        if new := [word for word in dict.fromkeys(words) if word not in self._known]:
            rows = np.column_stack(self._panel(self.describer.describe(new)))
            self._known.update(zip(new, rows, strict=True))
        return Verdicts(*np.array([self._known[word] for word in words]).reshape(-1, 4).T)

    def worth(self, words: Sequence[str]) -> list[float]:
        """Return how good each word is as a distractor, from 0 to 1, if it is not right."""
        if not words:
            return []
        _, tempting, easy, written = self.verdicts(words)
        substituted, synonym = self.describer.known_as_substitutes(words)
        undisputed = np.exp(-_SYNONYM_PENALTY * synonym) / (1 + substituted) ** _SUBSTITUTE_POWER
        tempts = tempting / (tempting + easy + 1e-6)
        wanted = np.where(self.describer.are_rejected(words), _REJECTED, 1)
        return (tempts * written**_WRITTEN_POWER * undisputed * wanted).tolist()


class Examiner(Generator, Ranker, FitJudge):
    def __init__(self, finder: Finder, panel: Panel) -> None:
        self.finder, self.panel = finder, panel
        self.examined = lru_cache(maxsize=1)(self._examined)

    def prepare(self, cloze: Cloze) -> None:
        if cloze.gaps:
            self.finder.encoder.states(cloze)

    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        results = []
        for gap in self.examined(cloze):
            words = gap.describer.shortlist
            if top > SHORTLIST:
                words = self.finder.shortlist(gap.scan, top)
            candidates = map(Candidate, words, gap.worth(words))
            results.append(sorted(candidates, key=lambda candidate: -candidate.score)[:top])
        return results

    def score(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        return [gap.worth(own) for gap, own in zip(self.examined(cloze), words, strict=True)]

    def also_fits(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        asked = zip(self.examined(cloze), words, strict=True)
        return [gap.verdicts(own).right.tolist() for gap, own in asked]

    def settled(self, cloze: Cloze) -> list[float]:
        return [gap.scan.gap.settled(self.finder.encoder.pieces) for gap in self.examined(cloze)]

    def fitting(
        self, cloze: Cloze, starts: Sequence[tuple[str, ...]], top: int
    ) -> list[dict[str, float]]:
        return fitting(self.finder.encoder, cloze, starts, top)

    def _examined(self, cloze: Cloze) -> list[ExaminedGap]:
        gaps = list(read_gaps(self.finder.encoder, cloze))
        scans = self.finder.scan(gaps) if gaps else []
        return [ExaminedGap(self.finder, self.panel, scan) for scan in scans]


@cache
def load_examiner(folder: Path, encoder: Encoder) -> Examiner:
    """One copy serves as generator and as judge."""
    head, pairs = Head.load(folder / "head.safetensors", encoder.pieces), Pairs.load(folder)
    index = stored_index(folder, head, encoder, pairs.vocabulary.words)
    return Examiner(Finder(encoder, pairs, head, index), Panel.load(folder / "panel.safetensors"))
