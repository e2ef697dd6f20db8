"""Runs the chosen backends on a passage: generate, rank, then judge."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from backends.english.spelling import fold
from backends.interface import (
    Backend,
    Candidate,
    Cloze,
    FitJudge,
    Generator,
    GeneratorBackend,
    JudgeBackend,
    ModelChoice,
    Ranker,
    RankerBackend,
    Report,
)
from backends.registry import open_backend
from clozecraft.settings import NO_RANKER, Settings
from clozecraft.suggestions.choosing import Suggestion, assess
from clozecraft.suggestions.numbers import other_numbers
from clozecraft.suggestions.writing import as_options

POOL = 48


@dataclass(frozen=True)
class Advice:
    """What the models say about one gap."""

    candidates: tuple[Suggestion, ...]
    """Best first, written as they would stand in the exam."""
    own: tuple[Suggestion, ...] = ()
    """The words that the caller asked about."""


class Engine:
    """Making one checks the settings. No model loads until it is needed."""

    def __init__(self, settings: Settings, report: Report = lambda progress: None) -> None:
        self._report = report
        default = ModelChoice(research_data=settings.research_data)
        chosen = ModelChoice(settings.model, settings.research_data, settings.bits)
        self._generator_backend = open_backend(settings.backend, GeneratorBackend, chosen, report)
        self._judge_backend = open_backend(settings.judge, JudgeBackend, default, report)
        self._ranker_backend = None
        if settings.ranker and settings.ranker != NO_RANKER:
            self._ranker_backend = open_backend(settings.ranker, RankerBackend, default, report)

    def hub_models(self) -> list[str]:
        backends: list[Backend | None] = [
            self._generator_backend,
            self._ranker_backend,
            self._judge_backend,
        ]
        return list(dict.fromkeys(name for used in backends if used for name in used.hub_models()))

    def download(self) -> None:
        from backends.hub import fetch

        # An adapter names its base model only once it is here itself.
        for _ in range(2):
            for model in self.hub_models():
                fetch(model, self._report)

    def load(self) -> None:
        _ = self._generator, self._ranker, self._judge

    def ranked(self, cloze: Cloze, top: int = POOL) -> list[list[Candidate]]:
        """The backends' own lists, with no thought yet for fairness."""
        lists = self._generator.generate(cloze, top)
        if not (self._ranker_backend and self._ranker):
            return lists
        words = [[candidate.text for candidate in gap] for gap in lists]
        return [
            sorted(map(Candidate, texts, scores), key=lambda candidate: -candidate.score)
            for texts, scores in zip(words, self._ranker.score(cloze, words), strict=True)
        ]

    def raw_outputs(self, cloze: Cloze) -> list[list[str]] | None:
        return self._generator.raw_outputs(cloze)

    def advise(
        self, cloze: Cloze, own: Sequence[Sequence[str]] | None = None, top: int = POOL
    ) -> list[Advice]:
        """`own` holds, for each gap, the teacher's words to be scored beside the candidates."""
        own = own or [[] for _ in cloze.gaps]
        offered = [
            as_options(cloze.text, span, other_numbers(key) or candidates)
            for span, key, candidates in zip(
                cloze.gaps, cloze.keys, self.ranked(cloze, max(top, POOL)), strict=True
            )
        ]
        lists = [
            [*candidates, *scored]
            for candidates, scored in zip(offered, self._scored(cloze, own, offered), strict=True)
        ]
        fits = self._judge.also_fits(cloze, [[word.text for word in gap] for gap in lists])
        advice = []
        for span, candidates, words, fit in zip(cloze.gaps, offered, lists, fits, strict=True):
            assessed = assess(cloze.text, span, words, fit)
            best_first = sorted(assessed[: len(candidates)], key=lambda word: -word.score)
            advice.append(Advice(tuple(best_first), tuple(assessed[len(candidates) :])))
        return advice

    def _scored(
        self, cloze: Cloze, own: Sequence[Sequence[str]], offered: list[list[Candidate]]
    ) -> list[list[Candidate]]:
        known = [{fold(word.text): word.score for word in gap} for gap in offered]
        new = [
            [word for word in words if fold(word) not in scores]
            for words, scores in zip(own, known, strict=True)
        ]
        if self._ranker and any(new):
            # Some rankers scale scores within a list, so the candidates are asked about too.
            asked = [
                [*words, *(word.text for word in gap)] if words else []
                for words, gap in zip(new, offered, strict=True)
            ]
            answers = self._ranker.score(cloze, asked)
            for scores, words, answer in zip(known, new, answers, strict=True):
                scores.update(zip(map(fold, words), answer, strict=False))
        return [
            [Candidate(word, scores.get(fold(word), 0.0)) for word in words]
            for words, scores in zip(own, known, strict=True)
        ]

    @cached_property
    def _generator(self) -> Generator:
        return self._generator_backend.generator()

    @cached_property
    def _ranker(self) -> Ranker | None:
        if self._ranker_backend:
            return self._ranker_backend.ranker()
        return self._generator if isinstance(self._generator, Ranker) else None

    @cached_property
    def _judge(self) -> FitJudge:
        return self._judge_backend.judge()
