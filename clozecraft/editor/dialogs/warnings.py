"""The dialog that dismisses a gap's warnings, and accepts second answers."""

from collections.abc import Iterable, Sequence
from functools import partial

from textual import on
from textual.widget import Widget
from textual.widgets import OptionList

from clozecraft.checks.problem import Problem
from clozecraft.editor.dialogs.base import Dialog, plain
from clozecraft.editor.dialogs.forms import Edit
from clozecraft.exam import edits
from clozecraft.exam.model import Gap


class WarningsDialog(Dialog[Edit]):
    def __init__(self, key: str, gap: Gap, problems: Sequence[Problem]) -> None:
        super().__init__(f"Warnings and answers for “{key}”")
        self._choices: dict[str, Edit] = {
            f"Dismiss for good: {one.reason}": partial(
                edits.dismiss, gap_id=gap.id, warning=one.name
            )
            for one in problems
            if one.severity == "warning"
        }
        for option in gap.distractors:
            title = f"Grade “{option.text}” as {'wrong again' if option.right else 'also right'}"
            self._choices[title] = partial(
                edits.set_also_right, gap_id=gap.id, text=option.text, right=not option.right
            )

    def body(self) -> Iterable[Widget]:
        yield OptionList(*map(plain, self._choices), compact=True)

    @on(OptionList.OptionSelected)
    def _picked(self) -> None:
        self.action_accept()

    def result(self) -> Edit:
        return list(self._choices.values())[self.query_one(OptionList).highlighted or 0]
