"""The side panel: the current gap's options and candidates."""

from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message

from clozecraft.authoring.open_gaps import open_task
from clozecraft.editor.session import Session
from clozecraft.editor.widgets.answer_rows import answer_rows
from clozecraft.editor.widgets.fitting import Parts
from clozecraft.editor.widgets.gap_rows import Row, Target, rows
from clozecraft.editor.widgets.lines import LinesView
from clozecraft.exam.model import MAX_OPTIONS
from clozecraft.rules.tuning import POOL


class GapPanel(LinesView, can_focus=True, inherit_bindings=False):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", show=False),
        Binding("down", "move(1)", show=False),
        Binding("left", "column(0)", show=False),
        Binding("right", "column(1)", show=False),
        Binding("enter", "pick", "Pick"),
    ]

    @dataclass
    class Picked(Message):
        target: Target
        reject: bool = False

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rows: list[Row] = []
        self._row = self._column = 0
        self._gap_id: str | None = None

    @property
    def highlighted(self) -> Target | None:
        cells = self._rows[self._row] if self._row < len(self._rows) else []
        return cells[min(self._column, len(cells) - 1)].target if cells else None

    def show(self) -> None:
        gap = self._session.gap
        width = max(20, self.scrollable_content_region.width)
        if gap and open_task(self._session.passage):
            self._rows = answer_rows(self._session, gap, width, self.size.height)
        else:
            self._rows = rows(self._session, width, self.size.height)
        # A new height costs two layouts of the screen, so there is always room for a full list.
        self.virtual_size = Size(0, max(len(self._rows), MAX_OPTIONS + 1 + POOL))
        if (gap_id := gap.id if gap else None) != self._gap_id:
            self._gap_id, self._row = gap_id, 1
            self.scroll_to(y=0, animate=False, immediate=True)
        self._row = max(1, min(self._row, len(self._rows) - 1))
        self.refresh_changed()

    def shows(self, candidate: str) -> bool:
        top = self.scroll_offset.y
        seen = (cell.target for row in self._rows[top : top + self.size.height] for cell in row)
        return Target("candidate", candidate) in seen

    def line(self, y: int) -> Parts:
        row = y + self.scroll_offset.y
        cells = self._rows[row] if row < len(self._rows) else []
        here = (self._row, min(self._column, len(cells) - 1)) if self.has_focus else None
        return [
            (text, "cursor" if (row, column) == here else style)
            for column, cell in enumerate(cells)
            for text, style in cell.parts
        ]

    def on_resize(self) -> None:
        self.show()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        if not at or (row := at.y + self.scroll_offset.y) >= len(self._rows) or event.chain > 1:
            return
        x = at.x
        for column, cell in enumerate(self._rows[row]):
            width = sum(cell_len(text) for text, _ in cell.parts)
            if cell.target and 0 <= x < width:
                self._row, self._column = row, column
                on_cross = cell.target.kind != "action" and x >= width - 2
                self.post_message(self.Picked(cell.target, reject=on_cross))
            x -= width

    def action_move(self, step: int) -> None:
        ahead = range(self._row + step, len(self._rows) if step > 0 else -1, step)
        pickable = (row for row in ahead if any(cell.target for cell in self._rows[row]))
        self._row = next(pickable, self._row)
        around = Region(0, self._row - 1, 1, 2)
        self.scroll_to_region(around, animate=False, immediate=True, force=True, x_axis=False)
        self.refresh()

    def action_column(self, column: int) -> None:
        self._column = column
        self.refresh()

    def action_pick(self) -> None:
        if target := self.highlighted:
            self.post_message(self.Picked(target))
