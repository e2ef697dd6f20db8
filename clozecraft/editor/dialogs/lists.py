"""Choosing one line from a list."""

from collections.abc import Iterable, Mapping

from textual import on
from textual.widget import Widget
from textual.widgets import OptionList, Static

from clozecraft.editor.dialogs.base import Dialog, Result, plain


class ListDialog(Dialog[Result]):
    """Gives the value of the line that was chosen."""

    def __init__(self, title: str, choices: Mapping[str, Result], hint: str = "") -> None:
        super().__init__(title)
        self._choices, self._hint = choices, hint

    def body(self) -> Iterable[Widget]:
        if self._hint:
            yield Static(plain(self._hint), classes="hint")
        yield OptionList(*map(plain, self._choices), compact=True)

    def result(self) -> Result:
        return list(self._choices.values())[self.query_one(OptionList).highlighted or 0]

    @on(OptionList.OptionSelected)
    def _picked(self) -> None:
        self.action_accept()
