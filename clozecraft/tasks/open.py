"""What the tasks share whose gaps have no options of their own."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import ClassVar, Protocol

import regex

from backends.interface import Span
from backends.language.interface import Testable
from backends.language.spelling import fold
from clozecraft.exam import answers
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules.finding import Finding
from clozecraft.rules.tuning import MIN_DISTANCE
from clozecraft.tasks.task import NO_KEY, Selection, Suggestion, Task
from clozecraft.text import UNSPACED

_LETTERS_BEFORE = regex.compile(r"(?r)[\p{L}\p{M}]{0,40}")
_LETTERS_AFTER = regex.compile(r"[\p{L}\p{M}]{0,40}")
_UNSPACED = regex.compile(UNSPACED)


class Models(Protocol):
    """The models, reading one passage. A gap inside a word stands for that whole word."""

    def fitting(
        self, gaps: Sequence[Gap], starts: Sequence[tuple[str, ...]], top: int
    ) -> list[dict[str, float]]:
        """As `FitJudge.fitting`. They are empty where no model reads the passage."""

    def also_fits(self, gaps: Sequence[Gap], words: Sequence[Sequence[str]]) -> list[list[float]]:
        """As `FitJudge.also_fits`. They are 0 where no model reads the passage."""

    def tempting(self, gaps: Sequence[Gap]) -> list[list[Suggestion]]:
        """Return each gap's best distractors, which no judge has seen."""


class OpenTask(Task):
    """It has a model's words for a whole passage at once, and not a gap at a time."""

    listed = "Also right"
    spacing: ClassVar[int] = MIN_DISTANCE
    """In words. Gaps that are closer are masked in separate reads."""
    has_cues: ClassVar[bool] = False
    places_by_rule: ClassVar[bool] = False
    """`ruled_gaps` places its gaps, and no model chooses among them."""
    without_models: ClassVar[str] = "Other right answers were not looked for."

    @abstractmethod
    def suggest(
        self, exam: Exam, passage: Passage, gaps: Sequence[Gap], models: Models
    ) -> list[list[Suggestion]]:
        """Return the words that `select` and `rule_findings` need for each of these gaps."""

    @abstractmethod
    def fill(self, passage: Passage, chosen: Mapping[str, Selection]) -> Passage:
        """Put in what `select` chose for these gaps, and keep the teacher's work."""

    @abstractmethod
    def worths(
        self, exam: Exam, passage: Passage, new: Sequence[Gap], models: Models
    ) -> dict[str, float]:
        """Return, on a log scale, the worth of those `new` gaps that can be asked fairly."""

    def testable(self, passage: Passage) -> list[Testable] | None:
        """Return the words that suit the task, or None for those that suit multiple choice."""
        return None

    def can_ask(self, passage: Passage, span: Span) -> bool:
        """Return False for words that must never be chosen automatically."""
        return True

    def tested(self, passage: Passage, span: Span) -> frozenset[str]:
        """Return what a gap on these words would test. No two automatic gaps share any of it."""
        return frozenset([fold(passage.text[span.start : span.end])])

    def ruled_gaps(self, passage: Passage, step: int | None) -> list[Span]:
        return []

    def room(self, exam: Exam, gap: Gap) -> int:
        return 0 if gap.locked else answers.MAX_ANSWERS

    def accept(self, exam: Exam, gap_id: str, answer: str) -> Exam:
        return answers.accept(exam, gap_id, answer)

    def can_use(self, exam: Exam, passage: Passage, gap: Gap, word: Suggestion) -> bool:
        return True

    def replacements(
        self,
        exam: Exam,
        passage: Passage,
        gap: Gap,
        faulty: Sequence[str],
        suggestions: Sequence[Suggestion],
    ) -> dict[str, str]:
        return {}

    def grading_findings(self, exam: Exam, passage: Passage, gap: Gap) -> Sequence[Finding]:
        return () if passage.key(gap).strip() else [NO_KEY]


def whole_word(text: str, span: Span) -> Span:
    """Return the span with the letters that it touches, in a script that has spaces."""
    before = _LETTERS_BEFORE.match(text, 0, span.start)
    after = _LETTERS_AFTER.match(text, span.end)
    assert before and after
    is_unspaced = _UNSPACED.search(text, before.start(), after.end())
    return span if is_unspaced else Span(before.start(), after.end())
