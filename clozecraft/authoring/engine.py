"""Opens the backends that the settings name, and loads each model when it is first needed."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from typing import TypeVar

from backends.interface import (
    Backend,
    Cloze,
    Explainer,
    FitJudge,
    GapRater,
    JudgeBackend,
    RaterBackend,
    Report,
)
from backends.registry import open_backend
from clozecraft.authoring.pipeline import Pipeline
from clozecraft.settings import Settings

Job = TypeVar("Job")
_AHEAD = 3
"""Jobs. With fewer, the encoder stands idle while the next one is planned."""


class Engine:
    """Making one checks the settings, and loads no model."""

    def __init__(self, settings: Settings, report: Report = lambda progress: None) -> None:
        self._report = report
        self.pipeline = Pipeline(settings, report)
        judge_model = settings.judge_model or self.pipeline.backends[0].model_for(settings.judge)
        choice = settings.choice(settings.judge, judge_model)
        self._judge_backend = open_backend(settings.judge, JudgeBackend, choice, report)
        self._rater_backend = None
        if settings.rater:
            choice = settings.choice(settings.rater, settings.rater_model)
            self._rater_backend = open_backend(settings.rater, RaterBackend, choice, report)

        self._backends: list[Backend] = [*self.pipeline.backends, self._judge_backend]
        self._backends += filter(None, [self._rater_backend])
        self.addresses = list(dict.fromkeys(filter(None, (b.address() for b in self._backends))))
        """The servers that get the text."""

    def hub_models(self) -> list[str]:
        return list(dict.fromkeys(name for used in self._backends for name in used.hub_models()))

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

    @cached_property
    def explainer(self) -> Explainer | None:
        return next(filter(None, (backend.explainer() for backend in self._backends)), None)

    def generates(self, language: str) -> bool:
        return self.pipeline.backends[0].reads(language)

    def judges(self, language: str) -> bool:
        first = self.pipeline.backends[0]
        stands_in = isinstance(first, JudgeBackend) and first.reads(language)
        return self._judge_backend.reads(language) or stands_in

    def judge_for(self, language: str) -> FitJudge | None:
        """Return the judge, or in a language that it lacks, a generator that can judge too."""
        if self._judge_backend.reads(language):
            return self.judge
        return self._generators_judge if self.judges(language) else None

    @cached_property
    def _generators_judge(self) -> FitJudge:
        first = self.pipeline.backends[0]
        assert isinstance(first, JudgeBackend)
        return first.judge()

    def rater_for(self, language: str) -> GapRater | None:
        return self.rater if self._rater_backend and self._rater_backend.reads(language) else None

    def reading_ahead(
        self, jobs: Iterable[Job], first_read: Callable[[Job], Cloze | None]
    ) -> Iterator[Job]:
        """Yield the jobs. While the caller works on one, the generators start on the next ones."""

        def prepare(cloze: Cloze) -> None:
            for generator in self.pipeline.generators.values():
                generator.prepare(cloze)

        waiting: deque[tuple[Job, Future[None] | None]] = deque()
        thread = ThreadPoolExecutor(1)
        try:
            for job in jobs:
                cloze = first_read(job)
                if cloze:
                    _ = self.pipeline.generators  # they load in this thread
                waiting.append((job, thread.submit(prepare, cloze) if cloze else None))
                if len(waiting) > _AHEAD:
                    yield _when_read(*waiting.popleft())
            while waiting:
                yield _when_read(*waiting.popleft())
        finally:
            thread.shutdown(cancel_futures=True)


def _when_read(job: Job, read: Future[None] | None) -> Job:
    if read:
        read.exception()  # if it failed, so will the job
    return job
