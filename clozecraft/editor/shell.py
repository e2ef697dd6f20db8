"""What the screens may ask of the application, so that they need not import it."""

import time
from abc import abstractmethod
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.notifications import SeverityLevel
from textual.widgets import OptionList

from backends.errors import ClozecraftError
from clozecraft.editor.dialogs.base import Dialog
from clozecraft.editor.document import Document
from clozecraft.editor.models.advisor import Advisor
from clozecraft.editor.recovery import Unsaved
from clozecraft.exam.model import Exam
from clozecraft.failures import explain
from clozecraft.text import printable

if TYPE_CHECKING:
    from clozecraft.banks.bank import Bank
    from clozecraft.editor.dialogs.text import TextDialog

Result = TypeVar("Result")


class Shell(App[None]):
    advisor: Advisor
    last_key_at = 0.0
    _opening: Awaitable[object] | None = None

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            self.last_key_at = time.monotonic()
        await super().on_event(event)

    def tell(self, message: str, severity: SeverityLevel = "information") -> None:
        timeout = min(15, 3 + len(message) / 20)
        self.notify(printable(message), severity=severity, timeout=timeout, markup=False)

    @contextmanager
    def refusals(self) -> Iterator[None]:
        """Show an error that the teacher can act on as a message."""
        try:
            yield
        except (ClozecraftError, OSError) as error:
            self.tell(explain(error), "warning")

    async def run_action(
        self, action: Any, default_namespace: DOMNode | None = None, namespaces: Any = None
    ) -> bool:
        # Until a list has been laid out it has no lines, and Textual would raise a KeyError.
        if (
            action in ("page_up", "page_down")
            and isinstance(default_namespace, OptionList)
            and not default_namespace.scrollable_content_region
        ):
            return True
        with self.refusals():
            is_handled = await super().run_action(action, default_namespace, namespaces)
            await self._ready_for_keys()
            return is_handled
        return True

    def push_screen(self, *arguments: Any, **options: Any) -> Any:
        self._opening = super().push_screen(*arguments, **options)
        return self._opening

    async def _ready_for_keys(self) -> None:
        """The next key waits for a dialog that was just opened, so that typing ahead is safe."""
        opening, self._opening = self._opening, None
        if opening and isinstance(dialog := self.screen, Dialog):
            await opening
            if not dialog.focused:
                fields = (one for one in dialog.query(dialog.AUTO_FOCUS) if one.focusable)
                dialog.set_focus(next(fields, None))

    @abstractmethod
    def edit(self, document: Document | None) -> None:
        """Open the editing screen on a document."""

    @abstractmethod
    def report_import(self, notes: list[str]) -> None:
        """Show what could not be carried from a file, if anything."""

    @abstractmethod
    def to_start(self, discard: bool) -> None:
        """Close the document, and go back to the first screen."""

    @abstractmethod
    def offer_unsaved(self, work: Unsaved) -> None:
        """Ask whether to restore a recovery copy."""

    @abstractmethod
    def paste_new(self, text: str = "") -> None:
        """Begin an exam with a pasted passage."""

    @abstractmethod
    def paste_passage(self, text: str, then: Callable[["Bank"], object]) -> None:
        """Ask for a passage to add."""

    @abstractmethod
    def type_text(self, dialog: "TextDialog[Result]", then: Callable[[Result], object]) -> None:
        """Show a dialog whose text is kept recoverable."""

    @abstractmethod
    def keep_draft(self, with_text: Callable[[str], Exam], text: str) -> None:
        """Put text that is still being typed into the recovery copy."""

    @abstractmethod
    def keep_recoverable(self) -> None:
        """Write the recovery copy soon, so that a burst of edits is written once."""

    @abstractmethod
    async def action_stop_model(self) -> None:
        """Cancel the model's download or work."""
