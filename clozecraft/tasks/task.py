"""What a kind of task is: how its gaps are filled, checked and graded."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal

from clozecraft.exam import edits
from clozecraft.exam.cues import with_each_gap, with_example_gaps
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.rules.finding import Finding, error
from clozecraft.rules.tuning import WARNING_RISK

Response = Literal["option", "typing", "box"]
"""How a student answers: with one of the gap's options, by typing, or with a word from a box."""
NO_KEY = error("no-key", "It covers no text.", "Remove the gap.")


@dataclass(frozen=True)
class Suggestion:
    """A word for a gap, with what the models say about it."""

    text: str
    tempting: float
    """The generator's or the ranker's score."""
    also_fits: float = 0
    """Its risk of being a second right answer."""
    score: float = 0
    """How tempting it is, less the penalties that the rules give it alone."""
    from_glossary: bool = False

    @property
    def might_be_right(self) -> bool:
        return self.also_fits >= WARNING_RISK


@dataclass(frozen=True)
class Selection:
    """The words that a task takes for a gap."""

    words: tuple[str, ...]
    value: float
    """How good a question they make, on a log scale."""
    is_complete: bool
    doubts: tuple[Finding, ...] = ()
    """Warnings that no choice of words could avoid."""
    waived: tuple[str, ...] = ()
    """The names of warnings that do not count, because the teacher listed the word."""

    @property
    def is_fair(self) -> bool:
        return self.is_complete and not self.doubts


class Task(ABC):
    summary: ClassVar[str]
    """What the student does."""
    response: ClassVar[Response] = "option"
    listed: ClassVar[str] = "Distractors"
    """The heading of a gap's `options` after the key."""

    def shown_key(self, passage: Passage, gap: Gap) -> str:
        """Return the key, with what the student is told of it."""
        return passage.key(gap)

    def adopt(self, passage: Passage) -> Passage:
        """Return a passage that has just been given this task, with what it needs read from it."""
        return passage

    def as_given(self, passage: Passage) -> Passage:
        """Return the passage for exports and marking, with nothing that only another task uses.

        Each gap covers just what the student supplies. Its distractors are all the other answers
        that the exam knows, right or wrong.
        """
        if not any(gap.cue for gap in with_example_gaps(passage)):
            return passage
        return with_each_gap(passage, lambda gap: replace(gap, cue=""))

    def from_given(self, passage: Passage) -> Passage:
        """Undo `as_given`, for a passage that was read from an export."""
        return passage

    def recognises(self, passage: Passage) -> bool:
        """Return whether imported gaps that students type into are of this task."""
        return False

    def room(self, exam: Exam, gap: Gap) -> int:
        """Return how many of the gap's words are for a model to choose."""
        return edits.room(exam, gap)

    def judged_words(self, passage: Passage, gap: Gap) -> list[str]:
        """Return the words that the student sees for the gap, beside its key."""
        return [option.text for option in gap.distractors if option.text.strip()]

    def options(self, passage: Passage, gap: Gap) -> list[Option]:
        """Return the key, and then the gap's other words that this task uses."""
        return passage.options(gap)

    def accept(self, exam: Exam, gap_id: str, answer: str) -> Exam:
        """Grade a word that the teacher names as right."""
        return edits.set_also_right(exam, gap_id, answer, True)

    def in_full(self, passage: Passage, gap: Gap, given: str) -> str:
        """Return what a student gave as the teacher would name it."""
        return given

    @abstractmethod
    def select(
        self, exam: Exam, passage: Passage, gap: Gap, suggestions: Sequence[Suggestion]
    ) -> Selection:
        """Choose words for the gap, beside those that are the teacher's work."""

    @abstractmethod
    def can_use(self, exam: Exam, passage: Passage, gap: Gap, word: Suggestion) -> bool:
        """Return False if the word could not be chosen whatever the judge said."""

    @abstractmethod
    def replacements(
        self,
        exam: Exam,
        passage: Passage,
        gap: Gap,
        faulty: Sequence[str],
        suggestions: Sequence[Suggestion],
    ) -> dict[str, str]:
        """Return, for those faulty options that have one, a word that passes every rule."""

    @abstractmethod
    def grading_findings(self, exam: Exam, passage: Passage, gap: Gap) -> Sequence[Finding]:
        """Return what hinders grading the gap. This needs no model and no dictionary."""

    @abstractmethod
    def rule_findings(
        self, exam: Exam, passage: Passage, gap: Gap, risks: Mapping[str, float]
    ) -> Sequence[Finding]:
        """Return what the task's rules find. `risks` has the options that were judged."""
