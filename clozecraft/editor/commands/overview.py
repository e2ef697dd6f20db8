"""Commands of the overview: finding gaps, and editing them in place."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from textual import events, on
from textual.widgets import Input

from backends.errors import ClozecraftError
from clozecraft.editor import option_line
from clozecraft.editor.screens.editor_screen import EditorScreen
from clozecraft.exam import edits
from clozecraft.tasks.registry import task_of

if TYPE_CHECKING:
    from clozecraft.editor.widgets.overview import GapTable
    from clozecraft.editor.widgets.text_box import LineBox


class Listed(EditorScreen):
    _use_typed: Callable[[str, str], None] | None = None
    """It takes the text of the open field, and the key that ended it."""

    async def action_overview(self) -> None:
        if self.in_overview:
            self.close_overview()
        else:
            await self.open_overview()

    async def action_search(self) -> None:
        search = (await self.open_overview()).search
        search.display = True
        self.set_focus(search)

    async def action_sort(self) -> None:
        was_open = self.in_overview
        await self.open_overview()
        self.listing.by_attention = not (was_open and self.listing.by_attention)
        self.listing.groups = None
        self.list_anew()

    async def action_duplicates(self) -> None:
        await self.open_overview()
        if self.listing.groups is not None:
            self.listing.groups = None
        else:
            self.listing.find_duplicates()
            if not self.listing.groups:
                self.listing.groups = None
                self.app.tell("No question nearly repeats another.")
                return
        self.list_anew()

    def action_need_passage(self) -> None:
        self.hint("The candidates stand beside the passage. Press o to see them.")

    def action_tick(self) -> None:
        self.listing.ticked ^= {self.current_gap().id}
        self.action_move_rows(1)

    def action_move_rows(self, rows: int) -> None:
        self.listing.go_to(self.listing.row + rows)
        self.moved()

    def action_move_pages(self, pages: int) -> None:
        self.action_move_rows(pages * self.overview.table.page)

    def action_move_to_last_row(self, direction: int) -> None:
        self.action_move_rows(direction * len(self.listing.rows))

    async def action_back(self) -> None:
        """End the search, the ticks, a download or the overview."""
        overview, listing = self.overview, self.listing
        if listing.is_filtered or overview.search.display:
            self.list_all()
            self.set_focus(overview.table)
        elif listing.ticked:
            listing.ticked.clear()
            self.redraw()
        elif self.session.advisor.progress.done and self.session.advisor.state == "busy":
            await self.app.action_stop_model()
        else:
            self.close_overview()

    def action_type_in_place(self) -> None:
        if not (gap := self.gap_to_type_at()):
            return
        passage = self.session.passage

        def use(line: str, key: str) -> None:
            if line != shown and key != "escape":
                self.type_options(gap.id, line)
            self._close_box()
            if key.endswith("tab") and self._step(-1 if key == "shift+tab" else 1):
                self.action_type_in_place()

        between = "commas" if option_line.separator(passage, gap) == "," else "|"
        task = task_of(passage)
        title = f"{task.listed} for “{passage.key(gap)}”, between {between}"
        shown = option_line.as_line(passage, gap, task.options(passage, gap)[1:])
        self._open_box(title, "enter done  tab next gap  esc cancel", shown, use, select=True)

    def action_feedback_in_place(self, number: int = 0) -> None:
        if not (gap := self.gap_to_type_at(may_be_locked=True)):
            return
        passage = self.session.passage
        option = (options := task_of(passage).options(passage, gap))[number]

        def use(text: str, key: str) -> None:
            changed = {option.text: text} if text != option.feedback else {}
            self.do(edits.set_feedback(self.session.exam, gap.id, changed), "write feedback")
            self._close_box()
            after = number + (-1 if key == "shift+tab" else 1)
            if key == "escape":
                return
            if 0 <= after < len(options):
                self.action_feedback_in_place(after)
            elif key == "tab" and self._step(1):
                self.action_feedback_in_place()

        title = f"Feedback for {'✓' if option.right else '✗'} “{option.text}”"
        hint = f"{number + 1} of {len(options)}  enter next  ctrl+j new line  esc done"
        self._open_box(title, hint, option.feedback, use, select=False)

    async def on_line_box_submitted(self, event: "LineBox.Submitted") -> None:
        try:
            if self._use_typed:
                self._use_typed(event.value, "enter" if event.key == "ctrl+s" else event.key)
        except ClozecraftError as error:
            self.app.tell(str(error), "warning")
            return
        if event.key == "ctrl+s":
            self._close_box()
            await self.app.run_action("save", self)

    @on(Input.Changed)
    def _search(self, event: Input.Changed) -> None:
        if event.value != self.listing.query:
            self.listing.query = event.value
            self.list_anew()

    @on(Input.Submitted)
    def action_leave_search(self) -> None:
        self.overview.search.display = bool(self.overview.search.value)
        self.set_focus(self.overview.table)

    def on_gap_table_clicked(self, event: "GapTable.Clicked") -> None:
        if self._use_typed:  # what was typed is not lost to a stray click
            self.set_focus(self.overview.box)
        elif event.row < len(self.listing.rows):
            self.action_move_rows(event.row - self.listing.row)
            if event.twice:
                self.action_type_in_place()

    def on_descendant_blur(self, event: events.DescendantBlur) -> None:
        if self._use_typed and self.focused and self.focused is not self.overview.box:
            self.set_focus(self.overview.box)

    def _step(self, rows: int) -> bool:
        """Return whether there was a row to go to."""
        before = self.listing.row
        self.action_move_rows(rows)
        return self.listing.row != before

    def _open_box(
        self, title: str, hint: str, text: str, use: Callable[[str, str], None], select: bool
    ) -> None:
        self._use_typed = use
        self.overview.open_box(title, hint, text, select)

    def _close_box(self) -> None:
        self._use_typed = None
        self.set_focus(self.overview.table)
        self.overview.box.display = False
