"""Pools the generators' candidates, and scores any word with the generators and the ranker."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from backends.interface import (
    Backend,
    Candidate,
    Cloze,
    Generator,
    GeneratorBackend,
    Ranker,
    RankerBackend,
    Report,
)
from backends.language.spelling import fold
from backends.registry import open_backend
from clozecraft.authoring.blending import blend
from clozecraft.settings import NO_RANKER, Settings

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
        self._sources: dict[str, GeneratorBackend] = {}
        for name in settings.backend.split("+"):
            choice = settings.choice(name, None if self._sources else settings.model)
            if name not in self._sources:
                choice = replace(choice, bits=settings.bits)
                self._sources[name] = open_backend(name, GeneratorBackend, choice, report)
        self.backends: list[Backend] = [*self._sources.values()]
        self._ranker_name = None if settings.ranker == NO_RANKER else settings.ranker
        self._ranker_backend = None
        is_named = settings.model or settings.ranker_model
        self._is_fitted = bool(settings.research_data and not is_named)
        if self._ranker_name:
            choice = settings.choice(self._ranker_name, settings.ranker_model)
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

    def ranked(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        """Return the generators' best words, with no thought yet for fairness."""
        return [gap.best for gap in self.ranked_beside(cloze, top, [() for _ in cloze.gaps])]

    def ranked_beside(self, cloze: Cloze, top: int, more: Words) -> list[Ranking]:
        """Rank the generators' words. `more` words are scored too, but never join them."""
        rankings = []
        for scores, generated in zip(*self.scores(cloze, top, more), strict=True):
            words = [Candidate(word, self.blended(own)) for word, own in scores.items()]
            best = sorted(words[:generated], key=lambda candidate: -candidate.score)[:top]
            rankings.append(Ranking(best, {fold(word.text): word.score for word in words}))
        return rankings

    def raw_outputs(self, cloze: Cloze) -> list[list[str]] | None:
        return next(iter(self.generators.values())).raw_outputs(cloze)

    def scores(self, cloze: Cloze, top: int, more: Words) -> tuple[list[Scores], list[int]]:
        """Return each gap's generated words and then `more`, and how many were generated."""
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
        return blend(scores, self._ranker_name, self._is_fitted)
