"""The overview: a table of the gaps, a search line above it, and the current gap below."""

from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Size
from textual.message import Message
from textual.widget import Widget
from textual.widgets import Input

from clozecraft.editor.dialogs.base import plain
from clozecraft.editor.listing import Listing
from clozecraft.editor.widgets import overview_rows
from clozecraft.editor.widgets.fitting import Parts, cut
from clozecraft.editor.widgets.lines import LinesView
from clozecraft.editor.widgets.text_box import LineBox
from clozecraft.picking.search import tag_counts
from clozecraft.text import count

_HINTS = "enter options  f feedback  w warnings  / search  N new test  o passage"
_BOX = 3
"""Lines, of which the border takes two."""


class _SameInFocus(Widget):
    """It looks the same without the focus, so it is not styled and drawn anew when that moves."""

    def watch_has_focus(self, _has_focus: bool) -> None:
        pass


class _Cell(LineBox, _SameInFocus):
    """The field that lies over a row."""


class GapTable(LinesView, _SameInFocus, can_focus=True):
    """Its first line is the header, which never scrolls."""

    @dataclass
    class Clicked(Message):
        row: int
        twice: bool

    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self._listing = listing
        self._has_results = False
        self._rows: dict[int, Parts] = {}
        """Those that were made since the last change."""
        self._columns = overview_rows.Columns.of(listing.session, 0, False)

    @property
    def page(self) -> int:
        return max(1, self.size.height - 1)

    def show(self) -> None:
        listing, top = self._listing, self.scroll_offset.y
        session = listing.session
        self._has_results |= bool(session.exam.classes or (session.gap and session.gap.results))
        self._rows, self._columns = {}, self._fitting_columns()
        self.virtual_size = Size(0, len(listing.rows) + 1)
        if self.size.height and not top <= listing.row < top + self.page:
            # Half a page at a time, so that most steps redraw two lines and not all.
            top = max(0, listing.row - self.page // 2)
            self.scroll_to(y=top, animate=False, immediate=True, force=True)
        self.refresh_changed()

    def line(self, y: int) -> Parts:
        listing, at = self._listing, self.scroll_offset.y + y - 1
        columns = self._columns
        if not y:
            return overview_rows.header(columns, self._listing.session.passage)
        entries = listing.session.catalogue.entries
        if at >= len(listing.rows) or listing.rows[at] not in entries:
            return []
        if at not in self._rows:
            self._rows[at] = overview_rows.row(listing, listing.rows[at], columns)
        if at != listing.row:
            return self._rows[at]
        tick, (number, _), *rest = self._rows[at]
        return [tick, (number, "cursor"), *((text, f"{style} row") for text, style in rest)]

    def _fitting_columns(self) -> overview_rows.Columns:
        width = self.scrollable_content_region.width
        return overview_rows.Columns.of(self._listing.session, width, self._has_results)

    def on_resize(self) -> None:
        self.show()

    def on_focus(self, event: events.Focus) -> None:
        event.prevent_default()  # which would draw every row again
        self.has_focus = True
        self.screen.post_message(events.DescendantFocus(self))

    def on_blur(self, event: events.Blur) -> None:
        event.prevent_default()
        self.has_focus = False
        self.screen.post_message(events.DescendantBlur(self))

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) and at.y:
            self.post_message(self.Clicked(self.scroll_offset.y + at.y - 1, event.chain == 2))


class GapDetails(LinesView):
    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self._listing = listing
        self._lines: list[Parts] = []

    def show(self) -> None:
        session, (width, height) = self._listing.session, self.size
        entries = session.catalogue.entries
        if self._listing.rows and session.gap:
            entry = entries[session.gap.id]
            self._lines = overview_rows.details(session, entry, max(20, width), height)
        elif entries:
            tags = tag_counts(entries.values())
            lines = ["No gap matches. Esc lists them all.", f"Tags: {tags}" * bool(tags)]
            self._lines = [[(cut(line, width), "quiet")] for line in lines]
        else:
            self._lines = [[("There are no gaps yet. Press a to choose some.", "quiet")]]
        self.refresh_changed()

    def line(self, y: int) -> Parts:
        return self._lines[y] if y < len(self._lines) else []

    def on_resize(self) -> None:
        self.show()


class Overview(Vertical):
    def __init__(self, listing: Listing) -> None:
        super().__init__()
        self.listing = listing
        self.table, self.details = GapTable(listing), GapDetails(listing)
        hint = 'Search: word, "a phrase", #tag, #B1,B2 for either, -word to leave out'
        self.search = Input(placeholder=hint, compact=True, select_on_focus=False)
        self.box = _Cell(id="cell", ends=("tab", "shift+tab", "ctrl+s", "escape"))
        self.search.display = self.box.display = False
        self.details.border_subtitle = _HINTS

    def compose(self) -> ComposeResult:
        yield from (self.search, self.table, self.details, self.box)

    def show(self, gap_title: str) -> None:
        listing, session = self.listing, self.listing.session
        self.table.show()
        self.details.show()
        gap = session.gap if listing.rows else None
        tags = session.catalogue.entries[gap.id].tags if gap else ()
        for view, title in (
            (self.table, self._title()),
            (self.details, " · ".join([gap_title, *tags]) if gap else ""),
        ):
            view.entitle(title)

    def open_box(self, title: str, hint: str, text: str, select: bool) -> None:
        """Lay a field over the table, under the current row."""
        top = self.table.region.y - self.region.y + 3
        y = top + self.listing.row - self.table.scroll_offset.y
        self.box.styles.offset = 0, max(0, min(y, self.size.height - _BOX))
        self.box.border_title, self.box.border_subtitle = plain(title), plain(hint)
        self.box.value, self.box.display = text, True
        if select:
            self.box.select_all()
        self.screen.set_focus(self.box)

    def _title(self) -> str:
        listing, entries = self.listing, self.listing.session.catalogue.entries
        total = count(len(entries), "gap")
        notes = [f"{len(listing.rows):,} of {total}" if listing.is_filtered else total]
        if listing.groups is not None:
            notes.append("near-duplicates, side by side")
        elif listing.by_attention:
            notes.append("by what needs attention")
        if ticked := sum(gap_id in entries for gap_id in listing.ticked):
            notes.append(f"{ticked:,} ticked")
        return " · ".join(["Overview", *notes])
