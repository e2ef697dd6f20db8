"""Finds a command by its name.

Textual's own palette searches in a worker and on timers, which outlive it and crash when keys come
quickly. This one has done all its work before it takes the next key.
"""

from collections.abc import Iterable
from typing import ClassVar

from textual import on
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.fuzzy import Matcher
from textual.widget import Widget
from textual.widgets import Input, OptionList

from backends.errors import ClozecraftError
from clozecraft.editor.dialogs.base import Dialog, plain


class Palette(Dialog[SystemCommand]):
    DEFAULT_CSS = "Palette OptionList { height: 12; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "move('cursor_down')", show=False),
        Binding("up", "move('cursor_up')", show=False),
        Binding("pagedown", "move('page_down')", show=False, priority=True),
        Binding("pageup", "move('page_up')", show=False, priority=True),
    ]

    def __init__(self, commands: Iterable[SystemCommand]) -> None:
        super().__init__("Commands", accept="Run")
        self._commands = self._shown = sorted(commands, key=lambda command: command.title)
        self._search = Input(placeholder="Type to search", compact=True)
        self._list = OptionList(*map(_line, self._shown), compact=True)
        self._list.can_focus = False

    def body(self) -> Iterable[Widget]:
        return self._search, self._list

    def result(self) -> SystemCommand:
        if not self._shown:
            raise ClozecraftError("No command has those letters.")
        return self._shown[self._list.highlighted or 0]

    async def action_move(self, action: str) -> None:
        await self.app.run_action(action, self._list)

    @on(Input.Changed)
    def _filter(self, event: Input.Changed) -> None:
        typed = event.value.strip()
        match = Matcher(typed).match
        scores = {command: match(command.title) if typed else 1 for command in self._commands}
        self._shown = sorted(filter(scores.get, scores), key=lambda command: -scores[command])
        self._list.set_options(map(_line, self._shown)).highlighted = 0

    @on(OptionList.OptionSelected)
    def _clicked(self) -> None:
        self.action_accept()


def _line(command: SystemCommand) -> Content:
    return plain(command.title) + plain(f"  {command.help}").stylize("dim")
