"""What goes on paper, for the Word and the PDF writer alike."""

import re
from dataclasses import dataclass

from rich.cells import cell_len

from backends.errors import ClozecraftError
from backends.interface import Span
from clozecraft.exam.model import Exam, Passage
from clozecraft.exam.stems import stretches
from clozecraft.exports.shuffling import LETTERS, orders
from clozecraft.text import count, one_line

INSTRUCTION = "Read the text and choose the best answer for each gap. Circle its letter."
_LINE = 84
"""About as many characters as fit beside a question's number."""

Paragraph = list[str | int]
"""Stretches of text, and the numbers of the gaps between them."""


@dataclass(frozen=True)
class Row:
    number: int
    options: list[str]
    """Each with its letter."""
    marks: str


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: list[Paragraph]
    rows: list[Row]
    columns: int


@dataclass(frozen=True)
class Sheet:
    title: str
    version: str
    """Empty if there is only one."""
    marks: int
    sections: list[Section]
    key: list[tuple[int, str, str]]
    """Each gap's number, right letters and right words."""


def sheets(exam: Exam, versions: int) -> list[Sheet]:
    if any(len(gap.distractors) >= len(LETTERS) for _, gap in exam.gaps()):
        raise ClozecraftError(f"On paper a gap can have {len(LETTERS)} options at most.")
    return [_sheet(exam, version, versions > 1) for version in range(versions)]


def _sheet(exam: Exam, version: int, named: bool) -> Sheet:
    shuffles = orders(exam, version)
    varied = len({gap.marks for _, gap in exam.gaps()}) > 1
    sections = []
    key: list[tuple[int, str, str]] = []
    for passage in exam.passages:
        rows = []
        paragraphs = _paragraphs(passage, first=len(key) + 1)
        for gap in passage.gaps:
            options = passage.options(gap)
            shown = dict(zip(LETTERS, (options[n] for n in shuffles[len(key)]), strict=False))
            right = {letter: one_line(o.text) for letter, o in shown.items() if o.right}
            key.append((len(key) + 1, " or ".join(right), " or ".join(right.values())))
            lettered = [f"{letter}. {one_line(option.text)}" for letter, option in shown.items()]
            rows.append(Row(len(key), lettered, count(gap.marks, "mark") if varied else ""))
        titled = len(exam.passages) > 1 and not passage.question and passage.title != exam.title
        sections.append(Section(passage.title * titled, paragraphs, rows, _columns(rows, varied)))
    label = f"Version {LETTERS[version]}" if named else ""
    marks = sum(gap.marks for _, gap in exam.gaps())
    return Sheet(exam.title or "Cloze test", label, marks, sections, key)


def _paragraphs(passage: Passage, first: int) -> list[Paragraph]:
    paragraphs: list[Paragraph] = [[]]
    # In prose every line is a paragraph. In verse or a dialogue only a blank line starts one.
    is_prose = max(map(len, passage.text.split("\n"))) > 2 * _LINE
    between = stretches(passage, Span(0, len(passage.text)))
    for number, stretch in enumerate(between, start=first - 1):
        start, *others = re.split(r"\n\s*" if is_prose else r"\n\s*\n", stretch)
        paragraphs[-1] += [number, start] if number >= first else [start]
        paragraphs += [[text] for text in others]
    return paragraphs


def _columns(rows: list[Row], marks: bool) -> int:
    """All the options on one line, or else on two, or else one to a line."""
    most = max((len(row.options) for row in rows), default=1)
    widest = max((cell_len(option) + 2 for row in rows for option in row.options), default=0)
    return next((n for n in (most, (most + 1) // 2) if n * widest <= _LINE - 8 * marks), 1)
