"""Commands that move the cursor."""

from textual import on

from backends.interface import Span
from clozecraft.editor import cursor
from clozecraft.editor.history import Place
from clozecraft.editor.screens.bench import Bench
from clozecraft.editor.widgets.passage_view import PassageView
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError


class Moving(Bench):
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
        self._jump(self._places(), step, "There are no gaps yet. Press a to choose some.")

    def action_next_problem(self) -> None:
        self._jump(self._places(with_problems=True), 1, "No gap has a problem.")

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

    def _places(self, with_problems: bool = False) -> list[Place]:
        return [
            Place(index, gap.start)
            for index, passage in enumerate(self.session.exam.passages)
            for gap in passage.gaps
            if not with_problems or self.session.problems(passage, gap)
        ]

    def _jump(self, places: list[Place], step: int, otherwise: str) -> None:
        """To the first of them beyond the cursor, going round at the end."""
        if not places:
            self.app.tell(otherwise)
            return
        here = self.session.place
        beyond = (p for p in places[::step] if (p > here if step > 0 else p < here))
        index, offset = next(beyond, places[::step][0])
        self.go_to(offset, index)
