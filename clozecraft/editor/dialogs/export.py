"""The dialog that exports the exam."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from textual import on
from textual.widget import Widget
from textual.widgets import Button, Input, OptionList, Static

from backends.errors import ClozecraftError
from clozecraft.editor.dialogs.base import field, plain, whole_number
from clozecraft.editor.dialogs.files import WriteDialog, short_path
from clozecraft.editor.document import Document
from clozecraft.exam.shuffling import MAX_VERSIONS
from clozecraft.exports import formats


class ExportDialog(WriteDialog[str]):
    """Gives what to tell the teacher."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, document: Document, set_up: Callable[[], object]) -> None:
        super().__init__("Export", accept="Export")
        self._document, self._set_up = document, set_up
        self._formats = list(formats.FORMATS.values())

    @property
    def format(self) -> formats.Format:
        return self._formats[self.query_one(OptionList).highlighted or 0]

    def body(self) -> Iterable[Widget]:
        yield OptionList(*(chosen.title for chosen in self._formats), compact=True)
        path = short_path(self._document.suggested_path(self._formats[0].suffix))
        yield field("File", Input(path, id="path", compact=True))
        yield field("Versions", Input("1", id="versions", compact=True))
        yield Static(id="notes", classes="hint")

    def buttons(self) -> Iterable[Button]:
        yield from super().buttons()
        yield Button("Sheet setup", id="setup", compact=True)

    @on(Button.Pressed, "#setup")
    def _to_the_setup(self) -> None:
        self._set_up()

    @on(OptionList.OptionHighlighted)
    def _follow_format(self) -> None:
        self.query(".field").last().display = bool(self.format.typeset)
        typed = self.query_one(Input)
        for other in self._formats:
            if typed.value.endswith(other.suffix):
                name = typed.value.removesuffix(other.suffix).removesuffix(other.tail)
                name += self.format.tail
                # The passage may have come from a Word or PDF file of this very name.
                is_taken = Path(name + self.format.suffix).resolve() == self._document.origin.source
                typed.value = name + "-exam" * is_taken + self.format.suffix
                break
        notes = "\n".join(self.format.remarks(self._document.exam))
        self.query_one("#notes", Static).update(plain(notes))

    @on(OptionList.OptionSelected)
    def _to_the_name(self) -> None:
        self.query_one(Input).focus()

    def target(self) -> Path:
        path = self.typed_file()
        for written in self.format.paths(path):
            self._document.check_not_an_original(written)
        return path

    def in_the_way(self, path: Path) -> list[Path]:
        exam = self._document.exam
        try:
            return formats.in_the_way(path, exam, self.format, self._versions())
        except ClozecraftError:
            return []  # the export will fail in the same way, and say why

    def result(self) -> str:
        path, document = self.target(), self._document
        try:
            record = formats.export_to(path, document.exam, self.format, self._versions())
        except formats.UnfinishedError as error:
            first, *others = str(error).split("\n")
            more = f" {len(others)} more." if others else ""
            raise ClozecraftError(f"{first}{more} Press esc, then ! to go there.") from error
        names = ", and the key to ".join(map(short_path, self.format.paths(path.resolve())))
        told = f"Exported to {names}. {self.format.next_step}".strip()
        with suppress(ClozecraftError):  # then the exam counts as changed, and saving says why
            document.record(record)
        if self.format.graded and not document.origin.path:
            told += " Save the exam, to mark the answers later."
        return told

    def _versions(self) -> int:
        typed = self.value("versions") if self.format.typeset else "1"
        return whole_number(typed, "Versions", MAX_VERSIONS)
