"""A class's marks, and saving them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import ClassVar

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.widget import Widget
from textual.widgets import Button, Input, Static

from backends.errors import ClozecraftError
from clozecraft.analysis import marks
from clozecraft.editor.dialogs.base import Report, field
from clozecraft.editor.dialogs.files import WriteDialog, short_path
from clozecraft.editor.document import Document
from clozecraft.exports.formats import is_unchanged_export, with_exported
from clozecraft.files import write_file


class MarksReport(Report):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("s", "accept", show=False)]

    def __init__(
        self, lines: Iterable[str | Text], document: Document, listed: Sequence[marks.Mark]
    ) -> None:
        super().__init__("The marks, and what the answers say", lines)
        self._document, self._marks = document, listed

    def buttons(self) -> Iterable[Button]:
        yield Button("Save the marks (s)", id="accept", compact=True)
        yield from super().buttons()

    def action_accept(self) -> None:
        def saved(path: Path | None) -> None:
            if path:
                self.app.notify(f"Saved the marks in {path}.", markup=False)

        self.app.push_screen(SaveMarks(self._document, self._marks), saved)


class SaveMarks(WriteDialog[Path]):
    def __init__(self, document: Document, listed: Sequence[marks.Mark]) -> None:
        super().__init__("Save the marks", accept="Save")
        self._document, self._marks = document, listed

    def body(self) -> Iterable[Widget]:
        usual = self._document.suggested_path(".xlsx")
        yield Static("As .xlsx or .csv. Only this file gets the names.", classes="hint")
        path = usual.with_stem(f"{usual.stem}-marks")
        yield field("File", Input(short_path(path), id="path", compact=True))

    def target(self) -> Path:
        path = self.typed_file()
        marks.check_name(path)
        self._document.check_not_an_original(path)
        return path

    def in_the_way(self, path: Path) -> list[Path]:
        return [path] * (path.exists() and not is_unchanged_export(path, self._document.exam))

    def result(self) -> Path:
        write_file(path := self.target(), data := marks.spreadsheet(self._marks, path))
        with suppress(ClozecraftError):  # then the next save only asks before it replaces this
            self._document.record(partial(with_exported, files=[data]))
        return path
