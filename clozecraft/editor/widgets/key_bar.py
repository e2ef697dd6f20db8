"""The line of keys at the foot of the editing screen.

Textual's footer builds a widget for each key whenever the focus moves, which takes longer than all
the rest of a keystroke.
"""

from collections.abc import Callable, Sequence

from rich.cells import cell_len
from textual import events
from textual.content import Content
from textual.widget import Widget

Key = tuple[str, str, str]
"""Its name, its title and its action."""
_MORE = ("^p", "More", "app.command_palette")


class KeyBar(Widget):
    ALLOW_SELECT = False

    def __init__(self, keys: Callable[[], Sequence[Key]]) -> None:
        super().__init__()
        self._keys = keys

    def render(self) -> Content:
        return Content.assemble(
            *(
                part
                for key, title, _ in (*self._keys(), _MORE)
                for part in ((f" {key}", "bold $footer-key-foreground"), f" {title}")
            )
        )

    async def on_click(self, event: events.Click) -> None:
        x = event.x
        for key, title, action in (*self._keys(), _MORE):
            if (x := x - cell_len(f" {key} {title}")) < 0:
                await self.app.run_action(action, self.screen)
                return
