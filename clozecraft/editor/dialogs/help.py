"""Every key and sign on one screen."""

from collections.abc import Iterable

from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Button, Static

from clozecraft.editor.actions import help_sections
from clozecraft.editor.dialogs.base import Dialog, field, plain


class Help(Dialog[None]):
    AUTO_FOCUS = "#keys"

    def __init__(self) -> None:
        super().__init__("Help")
        self.add_class("large")

    def body(self) -> Iterable[Widget]:
        lines: list[Widget] = [
            Static("Press a to choose gaps, o to see them all, and ctrl+e to export.")
        ]
        for title, entries in help_sections().items():
            lines.append(Static(title, classes="heading"))
            lines += [field(keys, Static(plain(meaning))) for keys, meaning in entries]
        yield VerticalScroll(*lines, id="keys")

    def buttons(self) -> Iterable[Button]:
        yield Button("Close (esc)", "primary", id="cancel", compact=True)

    def result(self) -> None:
        return None
