"""Pasting a new passage, and editing one."""

from collections.abc import Callable, Iterable

from textual.widget import Widget
from textual.widgets import Static

from clozecraft.editor.dialogs.base import Choice, Dialog, Result, plain
from clozecraft.editor.widgets.text_box import TextBox

_DRAFT_EVERY = 0.7


class TextDialog(Dialog[Result]):
    """`use` turns the text into the result. `keep_draft` hears of it as it is typed."""

    def __init__(
        self,
        title: str,
        hint: str,
        use: Callable[[str], Result],
        keep_draft: Callable[[str], object],
        text: str = "",
        offset: int = 0,
        pasted: str = "",
    ) -> None:
        super().__init__(title, accept="Done (ctrl+s)")
        self.add_class("large")
        self._hint, self._use, self._keep_draft = hint, use, keep_draft
        self._original = self._drafted = text
        self._box = TextBox(text or pasted)
        line_start = text.rfind("\n", 0, offset) + 1
        self._start = (text.count("\n", 0, offset), offset - line_start)

    def body(self) -> Iterable[Widget]:
        yield Static(plain(self._hint), classes="hint")
        yield self._box

    def on_mount(self) -> None:
        self.call_after_refresh(self._box.move_cursor, self._start, center=True)
        self.set_interval(_DRAFT_EVERY, self.draft)

    def result(self) -> Result:
        return self._use(self._box.text)

    def draft(self) -> None:
        if (text := self._box.text) != self._drafted:
            self._drafted = text
            self._keep_draft(text)

    def action_cancel(self) -> None:
        if self._box.text == self._original or not self._box.text.strip():
            self.finish(None)
            return

        def decided(answer: str | None) -> None:
            if answer == "Keep":
                self.call_next(self.action_accept)
            elif answer == "Discard":
                self.call_next(self.finish, None)

        question = Choice(
            "Keep the text?", "You changed the text.", "Keep", "Discard", cancel="Back"
        )
        self.app.push_screen(question, decided)
