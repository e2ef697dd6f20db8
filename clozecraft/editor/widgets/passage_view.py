"""The passage, with its gaps numbered and a cursor on one word."""

from bisect import bisect_right, insort
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from rich.cells import cell_len
from textual import events
from textual.geometry import Region, Size
from textual.message import Message

from backends.interface import Span
from clozecraft.editor.widgets.fitting import Parts
from clozecraft.editor.widgets.lines import LinesView
from clozecraft.editor.widgets.wrapping import line_starts
from clozecraft.exam.model import Gap, Passage


class Look(NamedTuple):
    """How a gap is drawn. The sign says what the colour does."""

    sign: str
    style: str


PLAIN = Look(" ", "gap")
EXAMPLE = Look(" ", "")
WAITING = Look("…", "waiting")
LOCKED = Look("=", "gap")
WARNING = Look("?", "odd-gap")
ERROR = Look("!", "wrong-gap")
RIGHT = Look("✓", "right-gap")
WRONG = Look("✗", "wrong-gap")


class _Piece(NamedTuple):
    text: str
    offset: int
    gap: Gap | None
    is_label: bool = False


class PassageView(LinesView, can_focus=True, inherit_bindings=False):
    @dataclass
    class Clicked(Message):
        offset: int
        twice: bool
        shift: bool

    def __init__(self, look: Callable[[Gap], Look]) -> None:
        super().__init__()
        self._look = look
        self._passage = Passage("")
        self._first_number = 1
        self._cursor = Span(0, 0)
        self._lines = [0]
        self._gaps: list[Gap] = []
        self._numbers: list[int] = []

    def show(self, passage: Passage, first_number: int, cursor: Span) -> None:
        changed = passage is not self._passage or first_number != self._first_number
        moved = cursor != self._cursor or passage.text is not self._passage.text
        self._passage, self._first_number, self._cursor = passage, first_number, cursor
        if changed:
            self._wrap()
        if moved and self.size.height:
            self._reveal_cursor()
        self.refresh_changed()

    def offset_from_cursor(self, lines: int) -> int:
        """What lies that many lines below the cursor, passing over empty ones."""
        line = self._line_of(self._cursor.start)
        before = (p for p in self._pieces(line) if p.offset < self._cursor.start)
        column = sum(cell_len(piece.text) for piece in before)
        line = (self._line_of(self._cursor.end - 1) if lines > 0 else line) + lines
        while 0 < line < len(self._lines) - 1 and not self._text_of(line).strip():
            line += 1 if lines > 0 else -1
        return self._offset_at(max(0, min(line, len(self._lines) - 1)), column + 1)

    def line(self, y: int) -> Parts:
        line, (start, end) = y + self.scroll_offset.y, self._cursor
        parts = []
        for piece in self._pieces(line) if line < len(self._lines) else ():
            style = self._look_of(piece.gap).style if piece.gap else ""
            parts.append((piece.text, "cursor" if start <= piece.offset < end else style))
        return parts

    def on_resize(self) -> None:
        self._wrap()
        self.call_after_refresh(self._reveal_cursor)

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if at and (line := at.y + self.scroll_offset.y) < len(self._lines):
            offset = self._offset_at(line, at.x)
            self.post_message(self.Clicked(offset, event.chain == 2, event.shift or event.ctrl))

    def _look_of(self, gap: Gap) -> Look:
        return EXAMPLE if gap is self._passage.example else self._look(gap)

    def _wrap(self) -> None:
        labels = []
        numbers = count(self._first_number)
        self._gaps, self._numbers = [*self._passage.gaps], []
        if example := self._passage.example:
            insort(self._gaps, example, key=lambda gap: gap.start)
        for gap in self._gaps:
            self._numbers.append(number := 0 if gap is example else next(numbers))
            labels += [(gap.start, len(str(number)) + 2), (gap.end - 1, 1)]
        width = max(8, self.scrollable_content_region.width)
        self._lines = line_starts(self._passage.text, labels, width)
        self.virtual_size = Size(0, len(self._lines))

    def _reveal_cursor(self) -> None:
        around = Region(0, max(0, self._line_of(self._cursor.start) - 2), 1, 5)
        self.scroll_to_region(around, animate=False, immediate=True, force=True, x_axis=False)

    def _line_of(self, offset: int) -> int:
        return max(0, bisect_right(self._lines, offset) - 1)

    def _text_of(self, line: int) -> str:
        end = self._lines[line + 1] if line + 1 < len(self._lines) else None
        return self._passage.text[self._lines[line] : end].rstrip("\n")

    def _pieces(self, line: int) -> Iterator[_Piece]:
        text, gaps = self._passage.text, self._gaps
        at = self._lines[line]
        end = at + len(self._text_of(line))
        index = bisect_right(gaps, at, key=lambda gap: gap.end)
        while at < end:
            following = gaps[index] if index < len(gaps) else None
            if following and following.start <= at:
                if at == following.start:
                    label = f"[{self._numbers[index]}{self._look_of(following).sign}"
                    yield _Piece(label, at, following, is_label=True)
                stop = min(following.end, end)
                yield _Piece(text[at:stop].replace("\t", " "), at, following)
                if stop == following.end:
                    yield _Piece("]", stop - 1, following, is_label=True)
                index += 1
            else:
                edges = [end, *self._cursor, following.start if following else end]
                stop = min(edge for edge in edges if edge > at)
                yield _Piece(text[at:stop].replace("\t", " "), at, None)
            at = stop

    def _offset_at(self, line: int, column: int) -> int:
        offset = self._lines[line]
        for piece in self._pieces(line):
            for step, character in enumerate(piece.text):
                if not character.isspace() or piece.gap:
                    offset = piece.offset + (0 if piece.is_label else step)
                if (column := column - cell_len(character)) < 0:
                    return offset
        return offset
