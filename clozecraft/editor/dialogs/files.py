"""Choosing a file to open, and a name to save under."""

import os
from collections.abc import Callable, Container, Iterable
from itertools import chain, count
from pathlib import Path

from textual import on
from textual.binding import Binding
from textual.widget import Widget
from textual.widgets import Input, OptionList

from backends.errors import ClozecraftError
from clozecraft.editor.dialogs.base import Choice, Dialog, Result, field, plain
from clozecraft.editor.document import Document
from clozecraft.exam import storage
from clozecraft.files import STANDARD_OUTPUT, check_folder

_MOST_LISTED = 500


def typed_path(text: str) -> Path:
    """Terminals put quotes round a file that is dragged into them."""
    if not (text := text.strip().strip("\"'")) or not text.isprintable():
        raise ClozecraftError("Type the name of a file.")
    return Path(os.path.expanduser(text))  # noqa: PTH111 - Path's raises on an unknown ~name


def short_path(path: Path) -> str:
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)


def free_path(usual: Path) -> Path:
    numbered = (usual.with_stem(f"{usual.stem}-{number}") for number in count(2))
    return next(path for path in chain([usual], numbered) if not os.path.lexists(path))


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

    def typed_file(self) -> Path:
        if (path := typed_path(self.value("path"))) == STANDARD_OUTPUT:
            raise ClozecraftError("Type the name of a file.")
        check_folder(path)
        return path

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
    def __init__(self, document: Document, reason: str = "", title: str = "Save the exam") -> None:
        super().__init__(title, accept="Save")
        self._document, self._reason = document, reason

    def body(self) -> Iterable[Widget]:
        free = free_path(self._document.suggested_path(storage.SUFFIX))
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
