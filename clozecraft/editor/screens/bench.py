"""The editing screen's layout, and how it is redrawn. Its commands are in `commands`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Footer

from clozecraft.editor.dialogs.base import Dialog, plain
from clozecraft.editor.history import Place
from clozecraft.editor.session import Session
from clozecraft.editor.widgets import passage_view
from clozecraft.editor.widgets.bars import Bar, model_status
from clozecraft.editor.widgets.gap_panel import GapPanel
from clozecraft.editor.widgets.passage_view import Look, PassageView
from clozecraft.exam.edits import EditError
from clozecraft.exam.model import Exam, Gap
from clozecraft.text import count

if TYPE_CHECKING:
    from clozecraft.editor.app import Editor

Result = TypeVar("Result")


class Bench(Screen[None]):
    app: "Editor"
    AUTO_FOCUS = "PassageView"

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.view = PassageView(self._look)
        self.panel = GapPanel(session)
        self._bars = [Bar(self._heading, id="title"), Bar(self._status, id="status")]
        self._totals = self._file_state = self._hint = ""

    def compose(self) -> ComposeResult:
        yield self._bars[0]
        yield Horizontal(self.view, self.panel)
        yield self._bars[1]
        yield Footer(compact=True)

    def on_mount(self) -> None:
        self.view.border_subtitle = "e edit  d details  v preview  q quit"
        self.changed()

    def current_gap(self) -> Gap:
        if not (gap := self.session.gap):
            raise EditError("Go to a gap first, or make one with the space bar.")
        return gap

    def do(self, exam: Exam, what: str, then: Place | None = None) -> None:
        """One step of undo. `what` completes "Undid: ..."."""
        self._hint = ""
        self.session.do(exam, what, then)
        self.changed()

    def go_to(self, offset: int, passage: int | None = None) -> None:
        self._hint = ""
        self.session.go_to(Place(self.session.index if passage is None else passage, offset))
        self.redraw()

    def ask(self, dialog: Dialog[Result], then: Callable[[Result], object]) -> None:
        def answered(result: Result | None) -> None:
            if result is not None:
                with self.app.refusals():
                    then(result)

        self.app.push_screen(dialog, answered)

    def hint(self, text: str) -> None:
        """Shown in the status line until the next edit or move."""
        self._hint = text
        self._bars[1].refresh()

    def changed(self) -> None:
        """The exam, its file or the models' advice is different."""
        session, origin = self.session, self.session.document.origin
        gaps = list(session.exam.gaps())
        problems = sum(bool(session.problems(*pair)) for pair in gaps)
        self._totals = count(len(gaps), "gap")
        self._totals += f", {problems:,} to check (!)" if problems else ""
        saved = origin.path and not session.document.is_changed
        name = f"{origin.path.name} · " if origin.path else ""
        self._file_state = name + ("saved" if saved else "not saved")
        self.app.keep_recoverable()
        self.redraw()

    def redraw(self) -> None:
        session, passage = self.session, self.session.passage
        self.view.show(passage, session.first_number, session.cursor)
        self.panel.set_class(session.advisor.compared is not None, "comparing")
        self.panel.show()
        total = len(session.exam.passages)
        several = f"Passage {session.index + 1} of {total}  {passage.title}".strip()
        self.view.border_title = plain(several if total > 1 else "Passage")
        self.panel.border_title = self._gap_title()
        self.panel.border_subtitle = "x reject  r others  l lock" if session.gap else ""
        for bar in self._bars:
            bar.refresh()
        session.advisor.wake()

    def _look(self, gap: Gap) -> Look:
        if self.session.is_waiting(gap):
            return passage_view.WAITING
        if problems := self.session.problems(self.session.passage, gap):
            return passage_view.ERROR if problems[0].severity == "error" else passage_view.WARNING
        return passage_view.LOCKED if gap.locked else passage_view.PLAIN

    def _gap_title(self) -> str:
        if not (gap := self.session.gap):
            return "What next?"
        number = self.session.first_number + self.session.passage.gaps.index(gap)
        return f"Gap {number} · {count(gap.marks, 'mark')}{' · locked' if gap.locked else ''}"

    def _heading(self) -> tuple[str, str]:
        return self.session.exam.title or "Untitled exam", self._file_state

    def _status(self) -> tuple[str, str]:
        advisor = self.session.advisor
        hint = self._hint if advisor.state != "busy" else ""
        return hint or model_status(advisor), self._totals
