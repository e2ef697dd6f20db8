"""Where the editor keeps its own files, and how it knows that another editor is using one."""

import hashlib
import json
import os
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from platformdirs import user_state_path

from clozecraft.files import write_file

Record = TypeVar("Record")


def state_folder(name: str = "") -> Path:
    """Private, because it holds exams that students must not read."""
    root = user_state_path("clozecraft")
    root.mkdir(mode=0o700, parents=True, exist_ok=True)
    (root / name).mkdir(mode=0o700, exist_ok=True)
    return root / name


class Claim:
    """Marks a file as in use until it is released or the process ends, however it ends."""

    def __init__(self, path: Path) -> None:
        from filelock import BaseFileLock, FileLock, Timeout

        self.taken_by_another = False
        self._lock: BaseFileLock | None = None
        name = hashlib.sha256(bytes(path.resolve())).hexdigest()[:32]
        try:
            self._lock = FileLock(state_folder("locks") / name, thread_local=False)
            self._lock.acquire(timeout=0)
        except Timeout:
            self.taken_by_another = True
        except OSError:
            pass  # with no room for a lock, saving still notices a file that changed

    def release(self) -> None:
        if self._lock:
            self._lock.release()


def write_record(path: Path, record: Any) -> None:
    """A dataclass as JSON. Pydantic would refuse a file's name that is not valid Unicode."""
    write_file(path, json.dumps(asdict(record), default=os.fspath).encode())


def read_record(path: Path, kind: type[Record]) -> Record:
    from pydantic import TypeAdapter  # few starts find a record, and it is slow to import

    return TypeAdapter(kind).validate_python(json.loads(path.read_bytes()))
