"""Commands that move the cursor."""

from textual import on

from backends.interface import Span
from clozecraft.editor import cursor
from clozecraft.editor.screens.editor_screen import EditorScreen
from clozecraft.editor.widgets.passage_view import PassageView
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError

_SECONDS_TO_CHECK = 0.5


class Moving(EditorScreen):
    _visited = ""
    """The gap that `!` went to last."""

    def action_move_word(self, step: int) -> None:
        passage, (start, end) = self.session.passage, self.session.cursor
        stop = cursor.stop_after(passage, end) if step > 0 else cursor.stop_before(passage, start)
        if stop:
            self.go_to(stop.start)

    def action_move_line(self, lines: int) -> None:
        before = self.session.cursor
        self.go_to(self.view.offset_from_cursor(lines))
        if self.session.cursor == before:  # a line with no word on it
            self.action_move_word(lines)

    def action_move_page(self, pages: int) -> None:
        self.action_move_line(pages * max(1, self.view.size.height - 2))

    def action_move_to_end(self, direction: int) -> None:
        self.go_to(len(self.session.passage.text) if direction > 0 else 0)

    def action_jump_passage(self, step: int) -> None:
        if len(passages := self.session.exam.passages) == 1:
            raise EditError("This is the only passage. Press + to add another.")
        index = (self.session.index + step) % len(passages)
        self.go_to(passages[index].gaps[0].start if passages[index].gaps else 0, index)

    def action_jump_gap(self, step: int) -> None:
        session, passages = self.session, self.session.exam.passages
        if not session.catalogue.entries:
            raise EditError("There are no gaps yet. Press a to choose some.")
        index, here = session.index, session.cursor.start
        beyond = [gap for gap in session.passage.gaps if (gap.start - here) * step > 0]
        while not beyond:  # it goes round at the end
            index = (index + step) % len(passages)
            beyond = list(passages[index].gaps)
        self.go_to(beyond[0 if step > 0 else -1].start, index)

    def action_next_problem(self) -> None:
        """After an analysis the weakest gaps come first. Otherwise they come in order."""
        session = self.session
        checks, catalogue = session.checks, session.catalogue
        checks.catch_up(_SECONDS_TO_CHECK)
        faulty, here = checks.faulty(), session.gap.id if session.gap else ""
        if self.in_overview:
            rows, row = self.listing.rows, self.listing.row + 1
            ahead = [gap_id for gap_id in (*rows[row:], *rows[:row]) if gap_id in faulty]
        elif any(catalogue.entries[gap_id].gap.results for gap_id in faulty):
            ahead = sorted(faulty, key=lambda n: (-checks.urgency(n), catalogue.numbers[n]))
            if here == self._visited and here in faulty:
                ahead = ahead[ahead.index(here) + 1 :] or ahead
        else:
            places = {gap_id: catalogue.place(gap_id) for gap_id in faulty}
            ahead = sorted(faulty, key=lambda n: (places[n] <= session.place, places[n]))
        if not ahead:
            self.app.tell("None has a problem so far." if checks.due else "No gap has a problem.")
            return
        self._visited = ahead[0]
        index, offset = catalogue.place(ahead[0])
        self.go_to(offset, index)

    def action_to_panel(self) -> None:
        self.set_focus(self.panel)

    @on(PassageView.Clicked)
    async def _clicked(self, event: PassageView.Clicked) -> None:
        if event.shift and (gap := self.session.gap):
            word = cursor.stop_near(self.session.passage, event.offset)
            end = word.end if word.start >= gap.start else gap.end
            with self.app.refusals():
                span = Span(min(gap.start, word.start), end)
                self.do(edits.resize_gap(self.session.exam, gap.id, span), "stretch the gap")
            return
        self.go_to(event.offset)
        if event.twice:
            await self.app.run_action("toggle_gap", self)
