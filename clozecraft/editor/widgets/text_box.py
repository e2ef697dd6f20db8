"""Text areas that are safe to paste into and to undo in."""

from collections.abc import Container
from dataclasses import dataclass

from textual import events
from textual.message import Message
from textual.widgets import TextArea
from textual.widgets.text_area import Selection

from clozecraft.text import printable


class TextBox(TextArea):
    def __init__(self, text: str = "", id: str | None = None) -> None:
        super().__init__(text, id=id, compact=True, highlight_cursor_line=False)

    async def _on_paste(self, event: events.Paste) -> None:
        # Textual calls the base class's handler after this one.
        event.text = printable(event.text)
        event.stop()  # or the screen would take it for a new passage

    def _refresh_size(self) -> None:
        # Undo resizes before it moves the cursor back. If the scrollbar goes, Textual then looks
        # for the cursor on a line that no longer exists, and crashes.
        if (inside := self.clamp_visitable(self.cursor_location)) != self.cursor_location:
            self.move_cursor(inside)
        super()._refresh_size()


class LineBox(TextBox):
    """A field that grows with its text. Enter submits it, and ctrl+j begins a new line."""

    @dataclass
    class Submitted(Message):
        key: str
        value: str

    def __init__(self, text: str = "", id: str | None = None, ends: Container[str] = ()) -> None:
        """`ends` has further keys that submit it."""
        super().__init__(id=id)
        self.value, self._ends = text, ends

    @property
    def value(self) -> str:
        return self.text

    @value.setter
    def value(self, text: str) -> None:
        self.load_text(text)
        self.selection = Selection.cursor(self.document.end)

    async def _on_key(self, event: events.Key) -> None:
        if event.key == "ctrl+j":
            self.replace("\n", *self.selection, maintain_selection_offset=False)
        elif event.key == "enter" or event.key in self._ends:
            self.post_message(self.Submitted(event.key, self.text))
        else:
            return  # Textual calls the base class's handler next
        event.stop()
        event.prevent_default()
