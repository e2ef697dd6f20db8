"""Choosing a file to open, and a name to save or export under."""

import os
from collections.abc import Callable, Container, Iterable
from itertools import chain, count
from pathlib import Path

from textual import on
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Input, OptionList, Static

from backends.errors import ClozecraftError
from clozecraft.editor.dialogs.base import Choice, Dialog, Result, field, plain, whole_number
from clozecraft.editor.document import Document
from clozecraft.exam import storage
from clozecraft.exports import formats
from clozecraft.exports.shuffling import MAX_VERSIONS
from clozecraft.files import check_folder

_MOST_LISTED = 500


def typed_path(text: str) -> Path:
    """Terminals put quotes round a file that is dragged into them."""
    if not (text := text.strip().strip("\"'")) or not text.isprintable():
        raise ClozecraftError("Type the name of a file.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises on an unknown ~name


def short_path(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


class OpenDialog(Dialog[Result]):
    BINDINGS = [Binding("down", "app.focus_next", show=False)]  # noqa: RUF012

    def __init__(self, title: str, use: Callable[[Path], Result], suffixes: Container[str]) -> None:
        super().__init__(title, accept="Open")
        self.add_class("large")
        self._use, self._suffixes = use, suffixes
        self._listed: list[Path] = []

    def body(self) -> Iterable[Widget]:
        yield Input(f"{Path.cwd()}{os.sep}", id="path", compact=True, select_on_focus=False)
        yield OptionList(compact=True)

    def result(self) -> Result:
        return self._use(typed_path(self.value("path")))

    def action_accept(self) -> None:
        typed = self.value("path")
        if typed.strip() and typed_path(typed).is_dir():
            self._choose(typed_path(typed))
        elif len(self._listed) == 1 and not typed_path(typed).exists():
            self._choose(self._listed[0])
        else:
            super().action_accept()

    @on(Input.Changed)
    def _list(self, event: Input.Changed) -> None:
        folder, start = os.path.split(os.path.expanduser(event.value))  # noqa: PTH111
        try:
            found = [
                (not path.is_dir(), path.name.lower(), path)
                for path in Path(folder).iterdir()
                if path.name.lower().startswith(start.lower())
                and not path.name.startswith(".")
                and (path.suffix.lower() in self._suffixes or path.is_dir())
            ]
        except (OSError, ValueError):
            found = []
        entries = [(p.name + ("" if is_file else os.sep), p) for is_file, _, p in sorted(found)]
        if not start:
            entries.insert(0, (f"..{os.sep}", Path(folder).resolve().parent))
        self._listed = [path for _, path in entries[:_MOST_LISTED]]
        listing = self.query_one(OptionList)
        listing.set_options(plain(name) for name, _ in entries[:_MOST_LISTED]).highlighted = 0

    @on(OptionList.OptionSelected)
    def _picked(self, event: OptionList.OptionSelected) -> None:
        self._choose(self._listed[event.option_index])

    def _choose(self, path: Path) -> None:
        typed = self.query_one(Input)
        typed.value = os.path.join(path, "") if path.is_dir() else str(path)  # noqa: PTH118
        typed.cursor_position = len(typed.value)
        if not path.is_dir():
            super().action_accept()


class WriteDialog(Dialog[Result]):
    """Writes a file, and asks first if that would replace someone's work."""

    def target(self) -> Path:
        raise NotImplementedError

    def in_the_way(self, path: Path) -> list[Path]:
        raise NotImplementedError

    def action_accept(self) -> None:
        accept = super().action_accept
        try:
            path = self.target()
        except ClozecraftError as error:
            self.refuse(str(error))
            return
        if not (existing := self.in_the_way(path)):
            accept()
            return

        def decided(answer: str | None) -> None:
            if answer == "Replace":
                self.call_next(accept)

        question = " ".join(f"{path} already exists." for path in existing)
        self.app.push_screen(Choice("Replace the file?", question, "Go back", "Replace"), decided)


class SaveDialog(WriteDialog[Path]):
    def __init__(self, document: Document, reason: str = "") -> None:
        super().__init__("Save the exam", accept="Save")
        self._document, self._reason = document, reason

    def body(self) -> Iterable[Widget]:
        usual = self._document.suggested_path(storage.SUFFIX)
        numbered = (usual.with_stem(f"{usual.stem}-{number}") for number in count(2))
        free = next(path for path in chain([usual], numbered) if not os.path.lexists(path))
        yield field("File", Input(short_path(free), id="path", compact=True))

    def on_mount(self) -> None:
        if self._reason:
            self.refuse(self._reason)

    def target(self) -> Path:
        path = typed_path(self.value("path"))
        check_folder(path)
        return path if path.suffix == storage.SUFFIX else path.with_name(path.name + storage.SUFFIX)

    def in_the_way(self, path: Path) -> list[Path]:
        return [path] * path.exists()

    def result(self) -> Path:
        self._document.save_as(path := self.target())
        return path


class ExportDialog(WriteDialog[str]):
    """Gives what to tell the teacher."""

    AUTO_FOCUS = "OptionList"

    def __init__(self, document: Document) -> None:
        super().__init__("Export", accept="Export")
        self._document = document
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

    @on(OptionList.OptionHighlighted)
    def _follow_format(self) -> None:
        self.query(".field").last().display = bool(self.format.typeset)
        typed = self.query_one(Input)
        for other in self._formats:
            if typed.value.endswith(other.suffix):
                name = typed.value.removesuffix(other.suffix)
                # The passage may have come from a Word or PDF file of this very name.
                is_taken = Path(name + self.format.suffix).resolve() == self._document.origin.source
                typed.value = name + "-exam" * is_taken + self.format.suffix
                break
        notes = "\n".join(self.format.notes(self._document.exam))
        self.query_one("#notes", Static).update(plain(notes))

    @on(OptionList.OptionSelected)
    def _to_the_name(self) -> None:
        self.query_one(Input).focus()

    def target(self) -> Path:
        path = typed_path(self.value("path"))
        check_folder(path)
        for written in self.format.paths(path):
            self._document.check_not_an_original(written)
        return path

    def in_the_way(self, path: Path) -> list[Path]:
        return list(filter(formats.holds_other_work, self.format.paths(path)))

    def result(self) -> str:
        typed = self.value("versions") if self.format.typeset else "1"
        versions = whole_number(typed, "Versions", MAX_VERSIONS)
        try:
            formats.export_to(path := self.target(), self._document.exam, self.format, versions)
        except formats.UnfinishedError as error:
            first, *others = str(error).split("\n")
            more = f" {len(others)} more." if others else ""
            raise ClozecraftError(f"{first}{more} Press esc, then ! to go there.") from error
        names = ", and the key to ".join(map(str, self.format.paths(path.resolve())))
        return f"Exported to {names}. {self.format.next_step}"
