"""The editing screen with all its commands."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.app import SystemCommand
from textual.binding import BindingType

from clozecraft.editor.actions import ACTIONS, OVERVIEW_ONLY, PASSAGE_ONLY, bindings
from clozecraft.editor.commands.answers import Answers
from clozecraft.editor.commands.bank import Banking
from clozecraft.editor.commands.classes import Classes
from clozecraft.editor.commands.drafting import Drafting
from clozecraft.editor.commands.gaps import Gaps
from clozecraft.editor.commands.moving import Moving
from clozecraft.editor.commands.overview import Listed
from clozecraft.editor.commands.passages import Passages
from clozecraft.editor.commands.review import Review

_THE_PANELS = ("move_word", "move_line", "to_panel")
"""While it has the focus, it has its own use for their keys."""


class Workbench(Moving, Gaps, Answers, Passages, Review, Classes, Listed, Banking, Drafting):
    BINDINGS: ClassVar[list[BindingType]] = bindings()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if self.is_typing:
            is_search = self.focused is self.overview.search
            return is_search and action in ("back", "leave_search", "save")
        if self.in_overview:
            return action not in PASSAGE_ONLY and action != "leave_search"
        is_the_panels = self.focused is self.panel and action in _THE_PANELS
        return action not in OVERVIEW_ONLY and not is_the_panels

    def palette(self) -> Iterator[SystemCommand]:
        for action in ACTIONS:
            if self.check_action(action.action.partition("(")[0], ()):
                run = partial(self.app.run_action, action.action, self)
                yield SystemCommand(action.title, action.shown, run)
