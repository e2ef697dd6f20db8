"""What the editor and its model process say to each other, a line of JSON at a time."""

from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, Annotated, Literal

from backends.interface import Progress
from clozecraft.authoring.advising import Advice
from clozecraft.authoring.aim import GapRequest
from clozecraft.authoring.author import NewGaps
from clozecraft.exam.model import Exam, Passage
from clozecraft.settings import Settings

if TYPE_CHECKING:
    from pydantic import TypeAdapter


@dataclass(frozen=True)
class Load:
    """Asks only that the models be loaded."""

    settings: Settings
    kind: Literal["load"] = "load"


@dataclass(frozen=True)
class Advise:
    """Asks about a gap, and about those that the same read serves. The reply has `advice`."""

    settings: Settings
    exam: Exam
    gap_id: str
    related: tuple[str, ...] = ()
    """The texts of the passages around it, which lend their terms."""
    kind: Literal["advise"] = "advise"


@dataclass(frozen=True)
class FirstLook:
    """Asks for a gap's quick candidates. The reply has `words`."""

    settings: Settings
    exam: Exam
    gap_id: str
    kind: Literal["first look"] = "first look"


@dataclass(frozen=True)
class FindGaps:
    """Asks for new gaps and their options. The reply has `gaps`."""

    settings: Settings
    exam: Exam
    request: GapRequest
    related: tuple[str, ...] = ()
    kind: Literal["find gaps"] = "find gaps"


@dataclass(frozen=True)
class Draft:
    """Asks for feedback on the passage's wrong options. The reply has `drafts`."""

    settings: Settings
    exam: Exam
    kind: Literal["draft"] = "draft"


Request = Load | Advise | FirstLook | FindGaps | Draft


@dataclass(frozen=True)
class Reply:
    """A request gets any number with `progress`, and then one without."""

    progress: Progress | None = None
    advice: dict[str, Advice] = field(default_factory=dict)
    words: tuple[str, ...] = ()
    gaps: NewGaps = field(default_factory=NewGaps)
    drafts: dict[str, dict[str, str]] = field(default_factory=dict)
    note: str = ""
    error: str = ""


def alone(exam: Exam, passage: Passage) -> Exam:
    """Return the exam that a request carries: one passage, and the settings that bear on it."""
    return Exam(
        options_per_gap=exam.options_per_gap,
        difficulty=exam.difficulty,
        level=exam.level,
        next_id=exam.next_id,
        passages=(passage,),
    )


@cache  # made on first use, which is after the passage is on the screen
def requests() -> "TypeAdapter[Request]":
    from pydantic import Field, TypeAdapter

    return TypeAdapter(Annotated[Request, Field(discriminator="kind")])


@cache
def replies() -> "TypeAdapter[Reply]":
    from pydantic import TypeAdapter

    return TypeAdapter(Reply)
