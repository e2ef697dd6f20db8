"""What a student chose, as far as a file tells."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from backends.errors import ClozecraftError
from clozecraft.documents.tables import Row
from clozecraft.exam.records import Asked, Student

BLANK = -1
Pick = frozenset[int]
"""The options that the student may have chosen: 0 is the key, and 1 the first distractor.

There is more than one where the file has lost the answer.
"""
Choice = frozenset[str | None]
"""A `Pick` as the options' words, with None for a blank."""


class MismatchError(ClozecraftError):
    """The responses are not to this exam. The message never holds a student's name."""


class NoAnswersError(MismatchError):
    """The file may be of this exam, but does not say what any student chose."""


@dataclass(frozen=True)
class Who:
    """A student's row of a file, for the list of marks. It is never stored."""

    order: int = 0
    place: str = ""
    details: Mapping[str, str] = field(default_factory=dict)
    """The cells that say who they are, by their headings."""
    name: str = ""


@dataclass(frozen=True)
class Attempt:
    picks: Sequence[Pick]
    """For each gap that was asked."""
    grade: float | None = None
    """From 0 to 1, as the platform gave it."""
    who: tuple[str, ...] = ()
    """The cells that say who the student is. They are never stored."""
    version: int | None = None
    """That of their sheet, if they answered with letters or numbers."""
    row: Who = field(default_factory=Who)

    def anonymous(self) -> Student:
        answers = ("|".join("-" if n == BLANK else str(n) for n in sorted(p)) for p in self.picks)
        is_needed = any(len(pick) > 1 for pick in self.picks)
        return Student(" ".join(answers), self.grade if is_needed else None)


@dataclass
class Responses:
    gaps: tuple[Asked, ...]
    attempts: list[Attempt]
    """One for each student."""
    notes: list[str] = field(default_factory=list)
    absent: list[Who] = field(default_factory=list)

    @property
    def share_right(self) -> float:
        return share_right(self.gaps, [attempt.picks for attempt in self.attempts])


def who_is(order: int, row: Row, headings: Mapping[int, str], names: Sequence[int]) -> Who:
    """`headings` has the columns that say who the student is, and `names` those that name them."""
    details: dict[str, str] = {}
    for at, heading in headings.items():
        is_free = heading and heading not in details
        details[heading if is_free else f"Column {at + 1}"] = row.cells[at]
    return Who(order, row.place, details, " ".join(row.cells[at] for at in names).strip())


def choices(gaps: Sequence[Asked], student: Student) -> tuple[Choice, ...]:
    return tuple(
        frozenset(None if n == "-" else gap.options[int(n)] for n in answer.split("|"))
        for gap, answer in zip(gaps, student.answers.split(), strict=True)
    )


def share_right(gaps: Sequence[Asked], rows: Sequence[Sequence[Pick]]) -> float:
    keys = [{0, *gap.also_right} for gap in gaps]
    right = sum(pick <= key for row in rows for pick, key in zip(row, keys, strict=True))
    return right / (len(rows) * len(gaps))
