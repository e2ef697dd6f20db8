"""The editing screen's layout, and how it is redrawn. Its commands are in `commands`."""

import asyncio
import time
from collections.abc import Callable
from functools import cached_property
from math import inf
from typing import TYPE_CHECKING, TypeVar

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen

from clozecraft.editor import option_line
from clozecraft.editor.actions import ACTIONS
from clozecraft.editor.dialogs.base import Dialog, Notice
from clozecraft.editor.history import Place
from clozecraft.editor.listing import Listing
from clozecraft.editor.session import Session
from clozecraft.editor.shell import Shell
from clozecraft.editor.widgets import passage_view
from clozecraft.editor.widgets.bars import Bar, destination, model_status
from clozecraft.editor.widgets.gap_panel import GapPanel
from clozecraft.editor.widgets.key_bar import Key, KeyBar
from clozecraft.editor.widgets.passage_view import Look, PassageView
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.picking.search import Entry
from clozecraft.text import count, one_line

if TYPE_CHECKING:
    from clozecraft.editor.widgets.overview import Overview

Result = TypeVar("Result")
_CHECKED_AT_ONCE, _LONG_WAIT = 30, 1000
_SLICE, _PAUSE, _AFTER_A_KEY = 0.006, 0.004, 0.08
"""Seconds of checking a large exam, of listening for keys, and of drawing what one did."""


class EditorScreen(Screen[None]):
    app: Shell
    AUTO_FOCUS = ""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.view = PassageView(self._look)
        self.panel = GapPanel(session)
        self._bars = [Bar(self._heading, id="title"), Bar(self._status, id="status")]
        self._totals = self._file_state = self._hint = ""
        self._sides = Horizontal(self.view, self.panel)
        self._key_bar = KeyBar(self._keys)
        self._is_checking = False
        self.listing = Listing(session)
        # A bank is a list of questions, and one sentence to a screen would show nothing of it.
        self.in_overview = sum(passage.question for passage in session.exam.passages) > 1

    @cached_property
    def overview(self) -> "Overview":
        """It is made when first needed, so that a passage is on the screen sooner."""
        from clozecraft.editor.widgets.overview import Overview

        return Overview(self.listing)

    @property
    def is_typing(self) -> bool:
        return self.in_overview and self.focused in (self.overview.box, self.overview.search)

    def compose(self) -> ComposeResult:
        yield self._bars[0]
        self._sides.display = not self.in_overview
        yield self._sides
        if self.in_overview:
            yield self.overview
        yield self._bars[1]
        yield self._key_bar

    def on_mount(self) -> None:
        self.view.border_subtitle = "e edit  d details  v preview  q quit"
        self.set_focus(self.overview.table if self.in_overview else self.view)
        self.changed()

    async def open_overview(self) -> "Overview":
        if not self.in_overview:
            if not self.overview.is_attached:
                await self.mount(self.overview, after=self._sides)
            self.listing.arrange()
            if (gap := self.session.gap) and gap.id not in self.listing.rows:
                self.list_all()
            self._show_overview(True)
        return self.overview

    def close_overview(self) -> None:
        self._show_overview(False)

    def _show_overview(self, is_shown: bool) -> None:
        self.in_overview = self.overview.display = is_shown
        self._sides.display = not is_shown
        self.set_focus(self.overview.table if is_shown else self.view)
        self.moved()

    def list_anew(self) -> None:
        self.listing.arrange()
        self.listing.go_to(0)
        self.moved()

    def list_all(self) -> None:
        self.overview.search.value = self.listing.query = ""
        self.overview.search.display, self.listing.groups = False, None
        self.listing.arrange()
        self.moved()

    def chosen(self) -> list[Entry]:
        """Return the gaps that a command for many is meant for."""
        everything = self.session.catalogue.entries.values()
        return self.listing.chosen() if self.in_overview else list(everything)

    def current_gap(self) -> Gap:
        if self.in_overview and not self.listing.rows:
            raise EditError("No gap is listed.")
        if not (gap := self.session.gap):
            raise EditError("Go to a gap first, or make one with the space bar.")
        return gap

    def gap_to_type_at(self, may_be_locked: bool = False) -> Gap | None:
        """A refusal is a dialog here, or the letters typed next would run as commands."""
        try:
            return self.current_gap() if may_be_locked else edits.unlocked(self.current_gap())
        except EditError as error:
            self.app.push_screen(Notice("Nothing to type into", str(error)))
            return None

    def type_options(self, gap_id: str, line: str, slot: int | None = None) -> None:
        def with_feedback(exam: Exam) -> int:
            return sum(bool(o.own_feedback) for o in edits.find_gap(exam, gap_id)[1].distractors)

        exam = option_line.typed_in(self.session.exam, gap_id, line, slot)
        if with_feedback(exam) < with_feedback(self.session.exam):
            self.app.tell("An option's feedback went with it. u undoes this.")
        self.do(exam, f"put in “{one_line(line)}”")

    def do(self, exam: Exam, what: str, then: Place | None = None) -> None:
        """One step of undo. `what` completes "Undid: ..."."""
        self._hint = ""
        self.session.do(exam, what, then)
        self.changed()

    def go_to(self, offset: int, passage: int | None = None) -> None:
        self.session.go_to(Place(self.session.index if passage is None else passage, offset))
        self.moved()

    def moved(self) -> None:
        self._hint = ""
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
        self._count()
        saved = origin.path and not session.document.is_changed
        name = f"{origin.path.name} · " if origin.path else ""
        self._file_state = name + ("saved" if saved else "not saved")
        self.app.keep_recoverable()
        self.redraw()

    def _count(self) -> None:
        """A large exam is checked a slice at a time, between keystrokes."""
        checks, gaps = self.session.checks, len(self.session.catalogue.entries)
        if len(checks.due) <= _CHECKED_AT_ONCE:
            checks.catch_up(inf)
        elif not self._is_checking:
            self._is_checking = True
            self.run_worker(self._check_the_rest())
        if len(checks.due) > _LONG_WAIT:
            self._totals = f"{count(gaps, 'gap')}, being checked"
            return
        faulty = len(checks.faulty())
        self._totals = count(gaps, "gap") + (f", {faulty:,} to check (!)" if faulty else "")

    async def _check_the_rest(self) -> None:
        await asyncio.sleep(0.3)
        while (checks := self.session.checks).due:
            if time.monotonic() > self.app.last_key_at + _AFTER_A_KEY:
                checks.catch_up(_SLICE)
                if checks.awaited and checks.due.keys().isdisjoint(checks.awaited):
                    checks.awaited.clear()
                    self.redraw()
            await asyncio.sleep(_PAUSE)
        self._is_checking = False
        self._count()
        self.redraw()

    def redraw(self) -> None:
        self.session.advisor.wake()
        if self.in_overview:
            self.listing.follow()
            self.overview.show(self._gap_title())
        else:
            self._redraw_passage()
        for bar in self._bars:
            bar.refresh_changed()

    def _redraw_passage(self) -> None:
        session, passage = self.session, self.session.passage
        self.view.show(passage, session.first_number, session.cursor)
        self.panel.set_class(session.advisor.compared is not None, "comparing")
        self.panel.show()
        total = len(session.exam.passages)
        several = f"Passage {session.index + 1} of {total}  {passage.title}".strip()
        task = f" · {passage.task}" * (passage.task != Passage.task)
        self.view.entitle((several if total > 1 else "Passage") + task)
        self.panel.entitle(self._gap_title(), "t type  x reject  r others" if session.gap else "")

    def _look(self, gap: Gap) -> Look:
        if self.session.is_waiting(gap):
            return passage_view.WAITING
        if problems := self.session.checks.at_a_glance(gap):
            return passage_view.ERROR if problems[0].severity == "error" else passage_view.WARNING
        return passage_view.LOCKED if gap.locked else passage_view.PLAIN

    def _gap_title(self) -> str:
        if not (gap := self.session.gap):
            return "What next?"
        number = self.session.catalogue.numbers[gap.id]
        is_dropped = gap.id in self.session.exam.dropped
        notes = filter(None, [gap.focus, "locked" * gap.locked, "dropped" * is_dropped])
        return " · ".join([f"Gap {number}", count(gap.marks, "mark"), *notes])

    def on_descendant_focus(self) -> None:
        self._key_bar.refresh()

    def _keys(self) -> list[Key]:
        return [
            (one.shown.partition(" ")[0].replace("ctrl+", "^"), one.footer, one.action)
            for one in ACTIONS
            if one.footer and self.check_action(one.action.partition("(")[0], ())
        ]

    def _heading(self) -> tuple[str, str]:
        right = filter(None, [destination(self.session.advisor), self._file_state])
        return self.session.exam.title or "Untitled exam", " · ".join(right)

    def _status(self) -> tuple[str, str]:
        advisor = self.session.advisor
        is_downloading = advisor.state == "busy" and advisor.progress.done
        return ("" if is_downloading else self._hint) or model_status(advisor), self._totals
