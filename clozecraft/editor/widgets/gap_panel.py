"""The side panel: the current gap's options and candidates."""

from dataclasses import dataclass
from typing import ClassVar

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Region, Size
from textual.message import Message
from textual.scroll_view import ScrollView
from textual.strip import Strip

from clozecraft.editor.session import Session
from clozecraft.editor.widgets.gap_rows import Row, Target, rows
from clozecraft.exam.model import MAX_OPTIONS
from clozecraft.suggestions.engine import POOL


class GapPanel(ScrollView, can_focus=True, inherit_bindings=False):
    ALLOW_SELECT = False
    COMPONENT_CLASSES: ClassVar[set[str]] = {
        f"panel--{name}" for name in ("key", "quiet", "right", "warning", "error", "bar", "cursor")
    }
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
        self._rows = rows(self._session, max(20, self.scrollable_content_region.width))
        # A new height costs two layouts of the screen, so there is always room for a full list.
        self.virtual_size = Size(0, max(len(self._rows), MAX_OPTIONS + 1 + POOL))
        if (gap_id := gap.id if gap else None) != self._gap_id:
            self._gap_id, self._row = gap_id, 1
            self.scroll_to(y=0, animate=False, immediate=True)
        self._row = max(1, min(self._row, len(self._rows) - 1))
        self.refresh()

    def render_line(self, y: int) -> Strip:
        row, base = y + self.scroll_offset.y, self.rich_style
        cells = self._rows[row] if row < len(self._rows) else []
        segments = []
        for column, cell in enumerate(cells):
            here = self.has_focus and (row, column) == (
                self._row,
                min(self._column, len(cells) - 1),
            )
            for text, name in cell.parts:
                name = "cursor" if here else name
                style = self.get_component_rich_style(f"panel--{name}") if name else base
                segments.append(Segment(text, style))
        return Strip(segments).adjust_cell_length(self.size.width, base)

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
