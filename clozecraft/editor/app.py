"""The editor: its screens, its one document, and the model process that serves them."""

import gc
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen

from backends.errors import ClozecraftError
from clozecraft.editor import memory
from clozecraft.editor.background import load_dictionaries
from clozecraft.editor.dialogs.base import Choice, Report
from clozecraft.editor.document import Document
from clozecraft.editor.models.advisor import Advisor
from clozecraft.editor.recovery import Unsaved, has_unsaved_work, unsaved_work
from clozecraft.editor.screens.workbench import Workbench
from clozecraft.editor.session import Session
from clozecraft.editor.shell import Shell
from clozecraft.editor.themes import DARK, LIGHT
from clozecraft.editor.widgets.bars import Bar
from clozecraft.exam import edits
from clozecraft.exam.model import Exam
from clozecraft.failures import explain
from clozecraft.settings import Settings
from clozecraft.text import printable

if TYPE_CHECKING:
    from clozecraft.banks.bank import Bank
    from clozecraft.editor.dialogs.text import TextDialog

Result = TypeVar("Result")

_RECOVERY_DELAY = 0.25


class Editor(Shell):
    TITLE = "clozecraft"
    CSS_PATH = "editor.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False),
        Binding("ctrl+r", "start_model", show=False),
        Binding("ctrl+t", "toggle_theme", show=False),
        Binding("ctrl+p", "command_palette", "More", show=False, priority=True),
    ]

    def __init__(self, settings: Settings, document: Document | None = None) -> None:
        super().__init__()
        self.advisor = Advisor(
            settings,
            lambda: self.bench.session.next_question() if self.bench else None,
            self._show_progress,
            self._use_answers,
            partial(self.tell, severity="warning"),
        )
        self.bench: Workbench | None = None
        self.document = document
        self.failure: Exception | None = None
        self._recovery_due = self._recovery_failed = False
        self._model_state = self.advisor.state
        for theme in (DARK, LIGHT):
            self.register_theme(theme)
        remembered = memory.recall().theme
        self.theme = remembered if remembered in self.available_themes else DARK.name
        self._styled_with = self.get_css_variables()
        self.stylesheet.set_variables(self._styled_with)

    def refresh_css(self, animate: bool = True) -> None:
        """Textual would parse and apply every style a second time for the first theme."""
        if (variables := self.get_css_variables()) != self._styled_with:
            self._styled_with = variables
            super().refresh_css(animate)

    def on_mount(self) -> None:
        if not self.document:
            self._show_start()
        self.edit(self.document)
        self.call_after_refresh(self._load_models)

    async def on_unmount(self) -> None:
        self.bench = None
        self._close_document()
        await self.advisor.stop()

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        if isinstance(screen, Workbench):
            return screen.palette()
        return [
            SystemCommand("Switch between light and dark", "ctrl+t", self.action_toggle_theme),
            SystemCommand("Help", "?", self.action_help),
            SystemCommand("Quit", "ctrl+q", self.action_quit),
        ]

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print a traceback with the teacher's text in its local variables.
        self.failure = self.failure or error
        super()._handle_exception(error)
        self._exit_renderables.clear()

    # Documents

    def edit(self, document: Document | None) -> None:
        if not document:
            return
        self.document = document
        self.bench = Workbench(Session(document, self.advisor))
        self.push_screen(self.bench)
        if document.notice:
            self.tell(document.notice, "warning")
        self.report_import(document.not_carried)
        opened = document.origin.path or document.origin.source
        if opened and not document.is_changed:
            self._mention_unsaved(opened)

    def report_import(self, notes: list[str]) -> None:
        if notes:
            self.push_screen(Report("Not everything could be imported", notes))

    def to_start(self, discard: bool) -> None:
        self._close_document(discard)
        if self.bench:
            self.bench = None
            self.pop_screen()
            self._show_start()

    def _show_start(self) -> None:
        from clozecraft.editor.screens.start import Start

        if not any(isinstance(screen, Start) for screen in self.screen_stack):
            self.push_screen(Start())

    def offer_unsaved(self, work: Unsaved) -> None:
        def decided(answer: str | None) -> None:
            if answer == "Restore":
                self.to_start(discard=True)
                self._restore(work)
            elif answer == "Discard":
                work.discard()

        question = (
            f"“{work.exam.title or 'Your exam'}” was not saved. "
            f"This copy has your work up to {work.when:%H:%M on %d %B}."
        )
        self.push_screen(
            Choice("Unsaved work", question, "Restore", "Discard", cancel="Later"), decided
        )

    def _restore(self, work: Unsaved) -> None:
        document = Document.restore(work)
        if not work.exam.passages:
            self._paste_into(document, work.pasted)
            return
        self.edit(document)
        if work.pasted and self.bench:
            self.bench.action_paste_passage(work.pasted)

    def _mention_unsaved(self, opened: Path) -> None:
        if works := unsaved_work(on=opened):
            self.offer_unsaved(works[0])
        elif has_unsaved_work():
            self.tell("There is unsaved work on another exam. Press ctrl+o to see it.")

    def paste_new(self, text: str = "") -> None:
        self._paste_into(Document(Exam()), text)

    def _paste_into(self, document: Document, text: str) -> None:

        self.document = document  # it holds the draft meanwhile

        def begin(bank: "Bank") -> None:
            document.history.amend(bank.exam())
            document.not_carried = bank.notes()
            self.edit(document)

        self.paste_passage(text, begin)

    def paste_passage(self, text: str, then: Callable[["Bank"], object]) -> None:
        from clozecraft.banks.reading import parse_any
        from clozecraft.editor.dialogs.text import TextDialog

        dialog = TextDialog(
            "Paste a passage",
            "[[word]] marks a gap, and [[key|wrong|wrong]] gives your own options.",
            partial(parse_any, source="The passage"),
            self._keep_paste,
            pasted=printable(text),
        )
        self.type_text(dialog, then)

    def _keep_paste(self, text: str) -> None:
        """As the passage that it would become, or with a mark half typed, as the text it is."""
        from clozecraft.banks.reading import parse_any

        if not (document := self.document) or not text.strip():
            return
        try:
            bank = parse_any(text, "The passage")
            exam = document.exam
            draft = edits.add_passages(exam, bank.passages) if exam.passages else bank.exam()
            document.draft, document.pasted = draft, ""
        except ClozecraftError:
            document.draft, document.pasted = None, printable(text)
        self.keep_recoverable()

    def type_text(self, dialog: "TextDialog[Result]", then: Callable[[Result], object]) -> None:
        def closed(result: Result | None) -> None:
            if self.document:
                self.document.draft, self.document.pasted = None, ""
            if result is not None:
                then(result)
            self.keep_recoverable()

        self.push_screen(dialog, closed)

    def keep_draft(self, with_text: Callable[[str], Exam], text: str) -> None:
        if self.document and text.strip():
            with suppress(ClozecraftError):
                self.document.draft = with_text(text)
            self.keep_recoverable()

    def keep_recoverable(self) -> None:
        if not self._recovery_due:
            self._recovery_due = True
            self.set_timer(_RECOVERY_DELAY, self._write_recovery)

    def _write_recovery(self) -> None:
        def written(future: Future[None]) -> None:
            error = future.exception()
            if error and not self._recovery_failed:
                reason = explain(error) if isinstance(error, Exception) else ""
                self.tell(f"Unsaved work is not being backed up, so save often. {reason}", "error")
            self._recovery_failed = error is not None

        self._recovery_due = False
        if self.document:
            self.document.keep_recoverable().add_done_callback(written)

    def _close_document(self, discard: bool = False) -> None:
        if self.document:
            self.document.close(discard)
            self.document = None

    # Models

    def _load_models(self) -> None:
        if not gc.isenabled():  # the command turns it off, to reach the first screen sooner
            gc.freeze()
            gc.enable()
        self.advisor.start()
        self.run_worker(self._check_in_full())

    async def _check_in_full(self) -> None:
        await load_dictionaries()
        if self.bench:
            self.bench.changed()

    def _show_progress(self) -> None:
        before, self._model_state = self._model_state, self.advisor.state
        if self.bench and before != self._model_state:
            self.bench.changed()
        for screen in self.screen_stack:
            for bar in screen.children:
                if isinstance(bar, Bar):
                    bar.refresh_changed()

    def _use_answers(self) -> None:
        if self.bench:
            self.bench.session.fill_pending()
            self.bench.changed()

    def action_start_model(self) -> None:
        self.advisor.start()

    async def action_stop_model(self) -> None:
        if self.advisor.state == "busy":
            await self.advisor.stop()

    # Everywhere

    def action_command_palette(self) -> None:
        from clozecraft.editor.dialogs.palette import Palette

        def run(command: SystemCommand | None) -> None:
            if command:
                self.call_later(command.callback)

        if not isinstance(self.screen, Palette):
            self.push_screen(Palette(self.get_system_commands(self.screen)), run)

    def action_help(self) -> None:
        from clozecraft.editor.dialogs.help import Help

        self.push_screen(Help())

    def action_toggle_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name
        memory.remember_theme(self.theme)

    async def action_quit(self) -> None:
        """Over a dialog it asks nothing more: what is unsaved is offered at the next start."""
        from clozecraft.editor.dialogs.text import TextDialog

        def leave(discard: bool) -> None:
            self._close_document(discard)
            self.exit()

        if self.bench and self.screen is self.bench:
            self.bench.leave(leave)
            return
        if isinstance(self.screen, TextDialog):
            self.screen.draft()
        leave(False)
