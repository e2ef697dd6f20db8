"""The editing screen's layout, and how it is redrawn. Its commands are in `commands`."""

from collections.abc import Callable
from functools import partial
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
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.text import count

if TYPE_CHECKING:
    from clozecraft.editor.app import Editor

Result = TypeVar("Result")
_CHECKED_AT_ONCE = 100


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
        self._count(list(session.exam.gaps()), session.exam, 0, 0)
        saved = origin.path and not session.document.is_changed
        name = f"{origin.path.name} · " if origin.path else ""
        self._file_state = name + ("saved" if saved else "not saved")
        self.app.keep_recoverable()
        self.redraw()

    def _count(self, gaps: list[tuple[Passage, Gap]], exam: Exam, done: int, faulty: int) -> None:
        """A large exam is checked a part at a time, between keystrokes."""
        if exam is not self.session.exam:
            return
        if len(gaps) <= _CHECKED_AT_ONCE or done:
            part = gaps[max(0, done - _CHECKED_AT_ONCE) :][:_CHECKED_AT_ONCE]
            faulty += sum(bool(self.session.problems(*pair)) for pair in part)
        if max(done, _CHECKED_AT_ONCE) < len(gaps):
            rest = partial(self._count, gaps, exam, done + _CHECKED_AT_ONCE, faulty)
            self.set_timer(0.01 if done else 0.3, rest)
            return
        self._totals = count(len(gaps), "gap") + (f", {faulty:,} to check (!)" if faulty else "")
        self._bars[1].refresh()

    def redraw(self) -> None:
        session, passage = self.session, self.session.passage
        session.advisor.wake()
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
        notes = ["grammar"] * gap.grammar + ["locked"] * gap.locked
        return " · ".join([f"Gap {number}", count(gap.marks, "mark"), *notes])

    def _heading(self) -> tuple[str, str]:
        return self.session.exam.title or "Untitled exam", self._file_state

    def _status(self) -> tuple[str, str]:
        advisor = self.session.advisor
        hint = self._hint if advisor.state != "busy" else ""
        return hint or model_status(advisor), self._totals
