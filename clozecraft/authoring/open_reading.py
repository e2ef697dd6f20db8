"""The models as a task without options uses them: a whole passage, in as few reads as it takes."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from backends.interface import Cloze, Span
from clozecraft.authoring.engine import Engine
from clozecraft.authoring.parts import parts
from clozecraft.authoring.writing import as_options
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules.context import context_of, language_of
from clozecraft.tasks.open import whole_word
from clozecraft.tasks.task import Suggestion
from clozecraft.text import words

Asked = TypeVar("Asked")
Said = TypeVar("Said")
_TEMPTING = 16


class OpenReading:
    """Implements `Models`. Without an engine, it says nothing about any gap."""

    def __init__(self, engine: Engine | None, exam: Exam, passage: Passage, spacing: int) -> None:
        self._exam, self._passage, self._spacing = exam, passage, spacing
        self._language = language_of(passage).code
        self._engine = engine
        self._judge = engine.judge_for(self._language) if engine else None

    def fitting(
        self, gaps: Sequence[Gap], starts: Sequence[tuple[str, ...]], top: int
    ) -> list[dict[str, float]]:
        if not (judge := self._judge):
            return [{} for _ in gaps]
        return self._each(gaps, starts, (), lambda c, own: judge.fitting(c, own, top))

    def also_fits(self, gaps: Sequence[Gap], words: Sequence[Sequence[str]]) -> list[list[float]]:
        if not self._judge or not any(words):
            return [[0.0] * len(own) for own in words]
        return self._each(gaps, words, (), self._judge.also_fits)

    def tempting(self, gaps: Sequence[Gap]) -> list[list[Suggestion]]:
        if not (engine := self._engine) or not engine.generates(self._language):
            return [[] for _ in gaps]
        ranked = self._each(gaps, gaps, None, lambda c, _: engine.pipeline.ranked(c, _TEMPTING))
        return [
            [
                *as_options(
                    context_of(self._exam, self._passage, gap),
                    (Suggestion(word.text, word.score) for word in own),
                )
            ]
            for gap, own in zip(gaps, ranked, strict=True)
        ]

    def _each(
        self,
        gaps: Sequence[Gap],
        asked: Sequence[Asked],
        nothing: Asked,
        ask: Callable[[Cloze, list[Asked]], list[Said]],
    ) -> list[Said]:
        """Ask about each of these gaps in the read that serves it, and `nothing` about the rest."""
        wanted = {gap.id: own for gap, own in zip(gaps, asked, strict=True)}
        said: dict[str, Said] = {}
        for cloze, names in self._reads():
            if any(name in wanted for name in names):
                answers = ask(cloze, [wanted.get(name, nothing) for name in names])
                said.update(zip(names, answers, strict=True))
        return [said[gap.id] for gap in gaps]

    def _reads(self) -> Iterator[tuple[Cloze, list[str]]]:
        """Yield each with the ids of its gaps, and "" for those that another read serves."""
        whole = Cloze(self._passage.text, (), self._exam.level, language=self._language)
        for group in self._groups():
            names = [*group]
            for part in parts(replace(whole, gaps=tuple(group.values()))):
                yield part.cloze, [names[n] * (n in part.served) for n in part.gaps]

    def _groups(self) -> list[dict[str, Span]]:
        """Deal the gaps out, so that each is read with the words around it in place."""
        text, spans = self._passage.text, words(self._passage.text)
        groups: list[dict[str, Span]] = []
        free_from: list[int] = []
        for gap in self._passage.gaps:
            span = whole_word(text, gap.span)
            first, end = (bisect_left(spans, at, key=lambda word: word.start) for at in span)
            at = next((n for n, free in enumerate(free_from) if free <= first), len(groups))
            if at == len(groups):
                groups.append({})
                free_from.append(0)
            groups[at][gap.id], free_from[at] = span, max(first, end - 1) + self._spacing
        return groups
