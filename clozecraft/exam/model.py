"""An exam as immutable data. `edits` makes changed copies, and `storage` saves them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from backends.interface import Cloze, Focus, Level, Span
from clozecraft.exam.looks import Picture, Setup, Style
from clozecraft.exam.records import Handout, Results, Sitting

MIN_OPTIONS, DEFAULT_OPTIONS, MAX_OPTIONS = 2, 4, 6
MAX_MARKS = 100
MAX_PASSAGE = 250_000
"""Characters: about 40,000 words."""
MAX_KEY = 200
_USUAL_SETUP = Setup()
MAX_TAG = 50
"""Characters. Moodle cuts a longer one."""

Origin = Literal["teacher", "model"]
Difficulty = Literal["easier", "normal", "harder"]


@dataclass(frozen=True)
class Option:
    text: str
    origin: Origin
    """"teacher" if they typed it or picked it themselves."""
    feedback: str = ""
    right: bool = False
    """It earns the gap's marks. On a distractor, the teacher has accepted a second answer."""
    drafted: bool = False
    """A model wrote the feedback, and the teacher has not changed it."""

    @property
    def own_feedback(self) -> str:
        return "" if self.drafted else self.feedback

    @property
    def is_teachers_work(self) -> bool:
        return self.origin == "teacher" or bool(self.own_feedback) or self.right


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
    """The teacher did not choose it, so it takes only options that are safely wrong."""
    focus: Focus | None = None
    """What it tests. None is the mixture that teachers make."""
    dismissed: tuple[str, ...] = ()
    """Warnings never to be shown here again, as `rule` or `rule:word`."""
    results: Results | None = None
    """The counts of all the exam's classes together."""
    key_place: int | None = None
    """If set, the options are never shuffled, and this many distractors stand before the key."""
    answers: tuple[Option, ...] = ()
    """For a task without options: the other right answers, and wrong ones that have feedback."""
    cue: str = ""
    """For a task without options: what stands in brackets after the gap."""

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
    language: str | None = None
    """A code such as "en" or "pt-BR". None leaves it to be detected from the text."""
    task: str = "choice"
    """What the student does with the gaps: a name in `tasks.registry`."""
    instructions: str = ""
    """The teacher's own. Without them, paper has the task's usual ones."""
    example: Gap | None = None
    """A gap that is shown answered, as number 0. It is not among `gaps`, and earns no marks."""
    styles: tuple[Style, ...] = ()
    pictures: tuple[Picture, ...] = ()
    formulas: bool = False
    """LaTeX in its text, options and feedback is typeset, and not shown as typed."""
    tags: tuple[str, ...] = ()
    """Its own, beside those of the whole exam."""
    spare: tuple[Option, ...] = ()
    """The words in a word bank that belong in no gap."""
    first_letters: bool = False
    """A typed gap without a cue shows its first letter."""

    def key(self, gap: Gap) -> str:
        return self.text[gap.start : gap.end]

    def has_gap_in(self, span: Span) -> bool:
        return any(gap.start < span.end and span.start < gap.end for gap in self.gaps)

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
    setup: Setup = _USUAL_SETUP
    next_id: int = 1
    """The number in the next new gap's id. A deleted gap's id is never used again."""
    passages: tuple[Passage, ...] = ()
    handouts: tuple[Handout, ...] = ()
    classes: tuple[Sitting, ...] = ()
    exported: tuple[str, ...] = ()
    """Digests of the files last exported, which a new export may replace."""
    dropped: tuple[str, ...] = ()
    """The ids of gaps that count for nothing in a class's marks, even once they are removed."""

    def tags_of(self, passage: Passage) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self.tags, *passage.tags]))

    def gaps(self) -> Iterator[tuple[Passage, Gap]]:
        return ((passage, gap) for passage in self.passages for gap in passage.gaps)
