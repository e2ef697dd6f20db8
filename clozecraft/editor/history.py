"""Undo and redo, one intention to a step."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from clozecraft.exam.handouts import with_exports_of
from clozecraft.exam.model import Exam

_MOST_STEPS = 500
Edit = Callable[[Exam], Exam]
"""A model may fill gaps while a dialog is open, so its edit is made on the exam as it is then."""


class Place(NamedTuple):
    passage: int
    offset: int


class Step(NamedTuple):
    exam: Exam
    """As it is on the other side of the step."""
    what: str
    place: Place


class History:
    def __init__(self, exam: Exam) -> None:
        self.exam = exam
        self._done: deque[Step] = deque(maxlen=_MOST_STEPS)
        self._undone: deque[Step] = deque()

    def do(self, exam: Exam, what: str, place: Place) -> None:
        if exam != self.exam:
            self._done.append(Step(self.exam, what, place))
            self._undone.clear()
            self.exam = exam

    def amend(self, exam: Exam) -> None:
        """A model's answer completes the step that asked for it, and is not one of its own."""
        self.exam = exam

    def undo(self) -> Step | None:
        return self._move(self._done, self._undone)

    def redo(self) -> Step | None:
        return self._move(self._undone, self._done)

    def _move(self, source: deque[Step], target: deque[Step]) -> Step | None:
        if not source:
            return None
        step = source.pop()
        target.append(step._replace(exam=self.exam))
        # What was printed stays printed.
        self.exam = with_exports_of(step.exam, self.exam)
        return step
