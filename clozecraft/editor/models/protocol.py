"""What the editor and its model process say to each other, a line of JSON at a time."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from backends.interface import Cloze, Progress, Span
from clozecraft.exam.model import Passage
from clozecraft.gaps.aim import Aim
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Advice


@dataclass(frozen=True)
class Wish:
    """For new gaps."""

    passage: Passage
    wanted: int | None
    seed: int
    aim: Aim


@dataclass(frozen=True)
class Request:
    """Without a passage or a wish, it asks only that the models be loaded."""

    settings: Settings
    cloze: Cloze | None = None
    own: tuple[tuple[str, ...], ...] = ()
    grammar: tuple[bool, ...] = ()
    first_look: bool = False
    """It asks only for quick candidates for its one gap."""
    wish: Wish | None = None


@dataclass(frozen=True)
class Reply:
    """Any number with `progress`, then one without."""

    progress: Progress | None = None
    advice: tuple[Advice, ...] = ()
    words: tuple[str, ...] = ()
    spans: tuple[Span, ...] = ()
    note: str = ""
    error: str = ""


REQUESTS = TypeAdapter(Request)
REPLIES = TypeAdapter(Reply)
