"""What a student chose, as far as a file tells."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from backends.errors import ClozecraftError

BLANK = -1
Pick = frozenset[int]
"""The options that the student may have chosen: 0 is the key, and 1 the first distractor.

There is more than one where the file has lost the answer.
"""


class MismatchError(ClozecraftError):
    """The responses are not to this exam. The message never holds a student's name."""


@dataclass(frozen=True)
class Attempt:
    picks: Sequence[Pick]
    """For each gap of the exam."""
    grade: float | None = None
    """From 0 to 1, as the platform gave it."""


@dataclass
class Responses:
    attempts: list[Attempt]
    """One for each student."""
    notes: list[str] = field(default_factory=list)
