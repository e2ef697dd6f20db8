"""How a passage's text is formatted, and how the exam is set out for students."""

from base64 import b64decode
from dataclasses import dataclass
from typing import Literal

StyleKind = Literal["bold", "italic", "underline", "code", "heading", "caption", "listing"]
"""The last three are for whole lines. A listing is a block of code."""
PaperSize = Literal["a4", "letter"]
OptionOrder = Literal["shuffled", "fixed", "alphabetical"]


@dataclass(frozen=True, order=True)
class Style:
    start: int
    end: int
    kind: StyleKind


@dataclass(frozen=True)
class Picture:
    """It is shown wherever the passage's text has its marker."""

    number: int
    kind: Literal["png", "jpeg"]
    width: int
    height: int
    """As shown, in points."""
    description: str
    data: str
    """In base 64."""

    @property
    def content(self) -> bytes:
        return b64decode(self.data)

    @property
    def marker(self) -> str:
        return f"⟦picture {self.number}⟧"


@dataclass(frozen=True)
class Label:
    name: str
    text: str


@dataclass(frozen=True)
class Setup:
    paper: PaperSize = "a4"
    language: str | None = None
    """That of the printed labels. None is the passage's."""
    labels: tuple[Label, ...] = ()
    """The teacher's own wording."""
    key_feedback: bool = False
    order: OptionOrder = "shuffled"
    """"fixed" is one shuffle for every student. A gap's own `key_place` counts for more."""
