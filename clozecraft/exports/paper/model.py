"""What is on a sheet. The Word and the PDF writer draw this, and know nothing of tasks."""

from dataclasses import dataclass, field

from clozecraft.exam.formatting import Inline, ParagraphKind
from clozecraft.exam.looks import PaperSize

PAGES: dict[PaperSize, tuple[int, int]] = {"a4": (595, 842), "letter": (612, 792)}
MARGIN, LINE, NUMBER_WIDTH, MARKS_WIDTH = 58, 16, 30, 52
"""Like every length here, in points."""


@dataclass(frozen=True)
class Blank:
    """A gap in the text. The example's has the number 0."""

    number: int
    width: int = 46
    filled: list[Inline] = field(default_factory=list)
    """What is written on the line already."""
    stem: str = ""
    """The letters that stand between the number and the line."""


@dataclass(frozen=True)
class Block:
    """A paragraph."""

    pieces: list[Inline | Blank]
    kind: ParagraphKind = "text"
    is_rtl: bool = False


@dataclass(frozen=True)
class Cell:
    letter: str
    pieces: list[Inline]
    is_chosen: bool = False
    """It is the example's answer."""


@dataclass(frozen=True)
class Row:
    """A gap's options, which are printed on the page that has its blank."""

    number: int
    cells: list[Cell]
    marks: str = ""
    columns: int = 1
    is_rtl: bool = False


@dataclass(frozen=True)
class Section:
    """What stays together on one page, from top to bottom."""

    heading: Block | None = None
    instructions: list[Block] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    box: list[Block] = field(default_factory=list)
    """A word bank's words, which stand above the text on every page that has its blanks."""


@dataclass(frozen=True)
class KeyLine:
    number: int
    letters: str
    answer: list[Inline]
    feedback: list[list[Inline]] = field(default_factory=list)


@dataclass(frozen=True)
class KeyPart:
    heading: str
    lines: list[KeyLine]


@dataclass(frozen=True)
class Sheet:
    title: str
    version: str
    """Empty if there is only one."""
    printing: str
    """For the footer. Empty for the exam's first."""
    marks: int
    sections: list[Section]
    key: list[KeyPart]
    labels: dict[str, str]
    language: str
    is_rtl: bool
    """Of the labels. Each block and row has its own direction."""
    page: tuple[int, int]

    @property
    def key_title(self) -> str:
        return ": ".join(filter(None, [self.labels["key"], self.title]))

    @property
    def fields(self) -> list[tuple[str, int, str]]:
        """What the student fills in: a label, the length of its line, and what follows that."""
        widths = {"name": 130, "class": 40, "date": 56, "score": 24}
        return [
            (self.labels[name], width, f" / {self.marks}" * (name == "score"))
            for name, width in widths.items()
            if self.labels[name]
        ]
