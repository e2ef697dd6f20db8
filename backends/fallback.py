"""Runs a model on a GPU for as long as that works, and from then on on the CPU."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Generic, TypeVar

from backends.interface import Cloze, Progress, Ranker, Report

Model = TypeVar("Model")
Result = TypeVar("Result")
AnyRanker = TypeVar("AnyRanker", bound=Ranker)

CPU = "cpu"
GPU_FAILED = Progress("The GPU failed, so the CPU takes over")


class Fallback(Generic[Model]):
    """`load` puts the model on the device that it is given.

    Any error on a GPU counts as the GPU's, since drivers and libraries raise all kinds. One that
    is the model's own happens again on the CPU, and is raised from there.
    """

    def __init__(self, load: Callable[[str], Model], gpu: str | None, report: Report) -> None:
        self._load, self._report = load, report
        self._on_gpu: Model | None = None
        self._on_cpu: Model | None = None
        if gpu:
            with suppress(Exception):
                self._on_gpu = load(gpu)
            if self._on_gpu is None:
                report(GPU_FAILED)
        self.run(lambda model: None)

    def run(self, work: Callable[[Model], Result]) -> Result:
        if (model := self._on_gpu) is not None:
            with suppress(Exception):
                return work(model)
            self._on_gpu = model = None
            self._report(GPU_FAILED)
        if self._on_cpu is None:
            self._on_cpu = self._load(CPU)
        return work(self._on_cpu)


class FallbackRanker(Fallback[AnyRanker], Ranker):
    def score(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        return self.run(lambda model: model.score(cloze, words))
