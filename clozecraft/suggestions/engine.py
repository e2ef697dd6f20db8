"""Runs the chosen backends on a passage: generate, rank, then judge."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

from backends.english.sentences import context
from backends.english.spelling import fold
from backends.interface import (
    Backend,
    Candidate,
    Cloze,
    FitJudge,
    GapRater,
    JudgeBackend,
    ModelChoice,
    RaterBackend,
    Report,
    Span,
)
from backends.registry import open_backend
from clozecraft.settings import Settings
from clozecraft.suggestions.assessing import Suggestion, assess
from clozecraft.suggestions.parts import excerpt_of, parts
from clozecraft.suggestions.pipeline import Pipeline, Words
from clozecraft.suggestions.sources import mixed, proposals
from clozecraft.wording.writing import as_options

POOL = 48
_GLANCE = 50
"""Characters on each side of a gap that a first look reads."""
Job = TypeVar("Job")


@dataclass(frozen=True)
class Advice:
    """What the models say about one gap."""

    candidates: tuple[Suggestion, ...]
    """Best first, written as they would stand in the exam."""
    own: tuple[Suggestion, ...] = ()
    """The words that the caller asked about."""
    settled: float = 1
    """How far the context points to the key."""


class Asked(NamedTuple):
    span: Span
    own: tuple[str, ...]
    grammar: bool


class Options(NamedTuple):
    words: list[Candidate]
    """The teacher's, and then the candidates."""
    calibrated: bool


class Engine:
    """Making one checks the settings. No model loads until it is needed."""

    def __init__(self, settings: Settings, report: Report = lambda progress: None) -> None:
        self._report, self._glossary = report, settings.glossary
        self.pipeline = Pipeline(settings, report)
        default = ModelChoice(research_data=settings.research_data)
        self._judge_backend = open_backend(settings.judge, JudgeBackend, default, report)
        self._rater_backend = None
        if settings.rater:
            rater = open_backend(settings.rater, RaterBackend, ModelChoice(), report)
            # Where its terms forbid the rater, a rule takes its place.
            if settings.research_data or not rater.uses_research_data():
                self._rater_backend = rater

    def hub_models(self) -> list[str]:
        backends: list[Backend | None] = [*self.pipeline.backends, self._judge_backend]
        backends.append(self._rater_backend)
        return list(dict.fromkeys(name for used in backends if used for name in used.hub_models()))

    def download(self) -> None:
        from backends.hub import fetch

        # An adapter names its base model only once it is here itself.
        for _ in range(2):
            for model in self.hub_models():
                fetch(model, self._report)

    def load(self) -> None:
        _ = self.pipeline.rankers, self.judge, self.rater

    @cached_property
    def judge(self) -> FitJudge:
        return self._judge_backend.judge()

    @cached_property
    def rater(self) -> GapRater | None:
        return self._rater_backend.rater() if self._rater_backend else None

    def advise(
        self,
        cloze: Cloze,
        own: Words | None = None,
        top: int = POOL,
        grammar: Sequence[bool] | None = None,
    ) -> list[Advice]:
        """For each gap, `own` has the teacher's words, and `grammar` whether it tests grammar."""
        own = own or [() for _ in cloze.gaps]
        grammar = grammar or [False] * len(cloze.gaps)
        advice: list[Advice] = []
        for part in self.reading_ahead((part.cloze, part) for part in parts(cloze)):
            asked = [
                Asked(cloze.gaps[n], tuple(own[n]) * (n in part.served), grammar[n])
                for n in part.gaps
            ]
            options = self._options(part.cloze, cloze.text, asked, top)
            texts = [[word.text for word in gap.words] for gap in options]
            fits, settled = self.judge.also_fits(part.cloze, texts), self.judge.settled(part.cloze)
            for n in (number - part.gaps.start for number in part.served):
                (span, typed, tests), (words, calibrated) = asked[n], options[n]
                assessed = assess(cloze.text, span, words, fits[n], tests, calibrated)
                best_first = sorted(assessed[len(typed) :], key=lambda word: -word.score)
                advice.append(Advice(tuple(best_first), tuple(assessed[: len(typed)]), settled[n]))
        return advice

    def first_look(self, text: str, gap: Span, grammar: bool = False) -> list[str]:
        """Quick candidates from the words around the gap. No judge has seen them."""
        start, end = context(text, gap)
        near = Span(max(start, gap.start - _GLANCE), min(end, gap.end + _GLANCE))
        sentence = excerpt_of(Cloze(text, (gap,)), near, range(1))
        ((words, _),) = self._options(sentence, text, [Asked(gap, (), grammar)], POOL)
        assessed = assess(text, gap, words, [0] * len(words), grammar)
        return [word.text for word in sorted(assessed, key=lambda word: -word.score)]

    def reading_ahead(self, jobs: Iterable[tuple[Cloze, Job]]) -> Iterator[Job]:
        """While the caller works on one job, the generators start on the next one's passage."""

        def prepare(cloze: Cloze) -> None:
            for generator in self.pipeline.generators.values():
                generator.prepare(next(parts(cloze)).cloze)

        queue = list(jobs)
        with ThreadPoolExecutor(1) as thread:
            for (cloze, job), following in zip(queue, [*queue[1:], None], strict=False):
                ahead = None
                if following and following[0].gaps and cloze.gaps:
                    prepare(cloze)  # it loads the models in this thread, and is done already later
                    ahead = thread.submit(prepare, following[0])
                yield job
                if ahead:
                    ahead.exception()  # if it failed, so will that job

    def _options(self, read: Cloze, text: str, asked: Sequence[Asked], top: int) -> list[Options]:
        """`read` is the part of `text` that holds these gaps."""
        size = max(top, POOL)
        proposed = [proposals(text, gap.span, gap.grammar, self._glossary) for gap in asked]
        more = [[*gap.own, *extra.words] for gap, extra in zip(asked, proposed, strict=True)]
        lists = self.pipeline.ranked_beside(read, size, more)
        options = []
        for gap, extra, ranking in zip(asked, proposed, lists, strict=True):
            typed = [Candidate(word, ranking.scores[fold(word)]) for word in gap.own]
            offered = as_options(text, gap.span, mixed(ranking, extra), size)
            options.append(Options(typed + offered, self.pipeline.calibrated and not extra.worth))
        return options
