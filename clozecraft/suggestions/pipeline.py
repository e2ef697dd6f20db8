"""Pools the generators' candidates, and scores any word with the generators and the ranker."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from backends.english.spelling import fold
from backends.interface import (
    Backend,
    Candidate,
    Cloze,
    Generator,
    GeneratorBackend,
    ModelChoice,
    Ranker,
    RankerBackend,
    Report,
)
from backends.registry import open_backend
from clozecraft.settings import NO_RANKER, Settings
from clozecraft.suggestions.blending import blend, is_fitted

Words = Sequence[Sequence[str]]
"""For each gap."""
Scores = dict[str, dict[str, float]]
"""For each word of a gap, the score of each backend."""
_UNSCORED = 0.01


class Ranking(NamedTuple):
    best: list[Candidate]
    scores: dict[str, float]
    """Of every word that was generated or asked about, folded."""


class Pipeline:
    def __init__(self, settings: Settings, report: Report) -> None:
        first = ModelChoice(settings.model, settings.research_data, settings.bits)
        self._sources = {
            name: open_backend(
                name, GeneratorBackend, replace(first, model=None) if number else first, report
            )
            for number, name in enumerate(dict.fromkeys(settings.backend.split("+")))
        }
        self.backends: list[Backend] = [*self._sources.values()]
        self._ranker_name = None if settings.ranker == NO_RANKER else settings.ranker
        self._ranker_backend = None
        self._bundled = settings.research_data and not (settings.model or settings.ranker_model)
        if self._ranker_name:
            choice = ModelChoice(settings.ranker_model, settings.research_data)
            self._ranker_backend = open_backend(self._ranker_name, RankerBackend, choice, report)
            self.backends.append(self._ranker_backend)

    @cached_property
    def generators(self) -> dict[str, Generator]:
        return {name: backend.generator() for name, backend in self._sources.items()}

    @cached_property
    def rankers(self) -> dict[str, Ranker]:
        """The generators that can score any word, and the ranker."""
        able = {name: one for name, one in self.generators.items() if isinstance(one, Ranker)}
        if self._ranker_name and self._ranker_backend:
            return able | {self._ranker_name: self._ranker_backend.ranker()}
        return dict(able)

    @property
    def calibrated(self) -> bool:
        names = {*self.generators, *self.rankers}
        if len(names) == 1:
            return all(generator.calibrated for generator in self.generators.values())
        return self._bundled and is_fitted(names)

    def ranked(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        """The best of the generators' words, with no thought yet for fairness."""
        return [gap.best for gap in self.ranked_beside(cloze, top, [() for _ in cloze.gaps])]

    def ranked_beside(self, cloze: Cloze, top: int, more: Words) -> list[Ranking]:
        """`more` words are scored too, but never join the generators'."""
        rankings = []
        for scores, generated in zip(*self.scores(cloze, top, more), strict=True):
            words = [Candidate(word, self.blended(own)) for word, own in scores.items()]
            best = sorted(words[:generated], key=lambda candidate: -candidate.score)[:top]
            rankings.append(Ranking(best, {fold(word.text): word.score for word in words}))
        return rankings

    def raw_outputs(self, cloze: Cloze) -> list[list[str]] | None:
        return next(iter(self.generators.values())).raw_outputs(cloze)

    def scores(self, cloze: Cloze, top: int, more: Words) -> tuple[list[Scores], list[int]]:
        """For each gap: the generators' words and then `more`, and how many the former are."""
        # A ranker is worth nothing if it is given no more words than will be shown.
        size = max(top, 40) if self._ranker_name else top
        said = {name: one.generate(cloze, size) for name, one in self.generators.items()}
        if self._ranker_name in said:
            said[f"{self._ranker_name} as a generator"] = said.pop(self._ranker_name)
        pools: list[Scores] = []
        generated = []
        for number, asked in enumerate(more):
            spelled: dict[str, str] = {}
            pool: Scores = {}
            pools.append(pool)
            for name, lists in said.items():
                for candidate in lists[number]:
                    word = spelled.setdefault(fold(candidate.text), candidate.text)
                    pool.setdefault(word, {})[name] = candidate.score
            generated.append(len(pool))
            for word in asked:
                pool.setdefault(spelled.setdefault(fold(word), word), {})
        for name, ranker in self.rankers.items():
            new = [[word for word in pool if name not in pool[word]] for pool in pools]
            if any(new):
                for pool, words, scores in zip(pools, new, ranker.score(cloze, new), strict=True):
                    for word, score in zip(words, scores, strict=True):
                        pool[word][name] = score
        # A generator that cannot score a word has at least left it out of its list.
        for name in said.keys() - self.rankers.keys():
            for pool, own in zip(pools, said[name], strict=True):
                floor = min((candidate.score / 2 for candidate in own), default=_UNSCORED)
                for by_backend in pool.values():
                    by_backend.setdefault(name, floor)
        return pools, generated

    def blended(self, scores: dict[str, float]) -> float:
        if len(scores) == 1:
            return next(iter(scores.values()))
        return blend(scores, self._ranker_name, self._bundled)
