"""What the editor and its model process say to each other, a line of JSON at a time."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from backends.interface import Cloze, Progress
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Advice


@dataclass(frozen=True)
class Request:
    """Without a passage, it asks only that the models be loaded."""

    settings: Settings
    cloze: Cloze | None = None
    own: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class Reply:
    """Any number with `progress`, then one without."""

    progress: Progress | None = None
    advice: tuple[Advice, ...] = ()
    note: str = ""
    error: str = ""


REQUESTS = TypeAdapter(Request)
REPLIES = TypeAdapter(Reply)
