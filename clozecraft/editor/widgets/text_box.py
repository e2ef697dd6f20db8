"""A text area that is safe to paste into and to undo in."""

from textual import events
from textual.widgets import TextArea

from clozecraft.text import printable


class TextBox(TextArea):
    def __init__(self, text: str = "") -> None:
        super().__init__(text, compact=True, highlight_cursor_line=False)

    async def _on_paste(self, event: events.Paste) -> None:
        # Textual calls the base class's handler after this one.
        event.text = printable(event.text)

    def _refresh_size(self) -> None:
        # Undo resizes before it moves the cursor back. If the scrollbar goes, Textual then looks
        # for the cursor on a line that no longer exists, and crashes.
        if (inside := self.clamp_visitable(self.cursor_location)) != self.cursor_location:
            self.move_cursor(inside)
        super()._refresh_size()
