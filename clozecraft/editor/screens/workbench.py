"""The editing screen with all its commands."""

from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual.app import SystemCommand
from textual.binding import BindingType

from clozecraft.editor.actions import ACTIONS, bindings
from clozecraft.editor.commands.filing import Filing
from clozecraft.editor.commands.gaps import Gaps
from clozecraft.editor.commands.moving import Moving
from clozecraft.editor.commands.options import Options
from clozecraft.editor.commands.passages import Passages
from clozecraft.editor.commands.review import Review


class Workbench(Moving, Gaps, Options, Passages, Review, Filing):
    BINDINGS: ClassVar[list[BindingType]] = bindings()

    def palette(self) -> Iterator[SystemCommand]:
        for action in ACTIONS:
            run = partial(self.app.run_action, action.action, self)
            yield SystemCommand(action.title, action.shown, run)
