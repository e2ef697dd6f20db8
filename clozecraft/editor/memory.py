"""What the editor remembers between runs: recent exams and the theme."""

from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from backends.errors import ClozecraftError
from clozecraft.editor.places import read_record, state_folder, write_record

_MOST_RECENT = 12


class Memory(BaseModel):
    recent: list[Path] = []
    theme: str = ""


def recall() -> Memory:
    try:
        return read_record(state_folder() / "editor.json", Memory)
    except (OSError, ValueError):
        return Memory()


def remember_exam(path: Path) -> None:
    others = [other for other in recall().recent if other != path]
    _update(recent=[path, *others][:_MOST_RECENT])


def remember_theme(theme: str) -> None:
    _update(theme=theme)


def _update(**changes: object) -> None:
    # A convenience is not worth an error message.
    with suppress(OSError, ValueError, ClozecraftError):
        memory = recall().model_copy(update=changes)
        write_record(state_folder() / "editor.json", memory)
