"""An exam as immutable data. `edits` makes changed copies, and `storage` saves them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from backends.interface import Cloze, Span

MIN_OPTIONS, DEFAULT_OPTIONS, MAX_OPTIONS = 2, 4, 6
MAX_MARKS = 100
MAX_PASSAGE = 250_000
"""Characters: about 40,000 words."""
MAX_KEY = 200

Origin = Literal["teacher", "model"]
Difficulty = Literal["easier", "normal", "harder"]
Level = Literal["A1", "A2", "B1", "B2", "C1", "C2"]


@dataclass(frozen=True)
class Option:
    text: str
    origin: Origin
    """"teacher" if they typed it or picked it themselves."""
    feedback: str = ""
    right: bool = False
    """It earns the gap's marks. On a distractor, the teacher has accepted a second answer."""

    @property
    def is_teachers_work(self) -> bool:
        return self.origin == "teacher" or bool(self.feedback) or self.right


@dataclass(frozen=True)
class Tally:
    """How many students chose an option: in all, and in the top and the bottom 27% of the class.

    Students who tie at the edge of a group share its last places, so those two may be fractions.
    """

    text: str
    right: bool
    students: int
    top: float
    bottom: float


@dataclass(frozen=True)
class Results:
    """What a class made of a gap, with the options that it had then, the key first."""

    tallies: tuple[Tally, ...]
    students: int
    """Those of whom it is known whether they were right."""
    right: int
    top: float
    bottom: float
    """The sizes of the two groups among them."""
    unknown: int = 0
    """Students whose choice the file had lost."""


@dataclass(frozen=True)
class Gap:
    id: str
    start: int
    end: int
    distractors: tuple[Option, ...] = ()
    """Best first."""
    feedback: str = ""
    """For a student who chooses the key."""
    marks: int = 1
    locked: bool = False
    rejected: tuple[str, ...] = ()
    """Words never to be offered here again."""
    pending: bool = False
    """It waits for a model to fill it, or to refresh options that an edit made stale."""
    automatic: bool = False
    """The teacher did not choose it, so nobody has seen that its context settles the answer."""
    grammar: bool = False
    """It tests grammar, so its options are other forms of the key, or words of its class."""
    dismissed: tuple[str, ...] = ()
    """Warnings never to be shown here again, as `rule` or `rule:word`."""
    results: Results | None = None

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


@dataclass(frozen=True)
class Passage:
    text: str
    title: str = ""
    gaps: tuple[Gap, ...] = ()
    """In reading order. They never overlap."""
    question: bool = False
    """It is one question from a bank, and is always asked whole."""

    def key(self, gap: Gap) -> str:
        return self.text[gap.start : gap.end]

    def options(self, gap: Gap) -> list[Option]:
        """The key, then the distractors."""
        return [Option(self.key(gap), "teacher", gap.feedback, right=True), *gap.distractors]

    @property
    def cloze(self) -> Cloze:
        return Cloze(self.text, tuple(gap.span for gap in self.gaps))


@dataclass(frozen=True)
class Exam:
    title: str = ""
    category: str = ""
    """A Moodle category, with / between its levels."""
    tags: tuple[str, ...] = ()
    options_per_gap: int = DEFAULT_OPTIONS
    """The key counts as one."""
    difficulty: Difficulty = "normal"
    level: Level | None = None
    """The CEFR level of the rarest word that a model may choose."""
    next_id: int = 1
    """The number in the next new gap's id. A deleted gap's id is never used again."""
    passages: tuple[Passage, ...] = ()

    def gaps(self) -> Iterator[tuple[Passage, Gap]]:
        return ((passage, gap) for passage in self.passages for gap in passage.gaps)
