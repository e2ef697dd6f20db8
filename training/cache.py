"""Keeps the results of slow work on disk, so that a stopped run goes on where it was."""

import hashlib
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from backends.interface import Cloze
from training.parallel import spread


def fingerprint(*things: object) -> str:
    return hashlib.sha256(repr(things).encode()).hexdigest()[:16]


def cached(
    path: Path, kind: object, work: Callable[[Cloze], bytes], clozes: Sequence[Cloze], what: str
) -> list[bytes]:
    """`work` on each passage. `kind` tells it from other work kept in the same file."""
    names = [
        hashlib.sha256(repr((kind, cloze.text, [*map(tuple, cloze.gaps)])).encode()).digest()
        for cloze in clozes
    ]
    path.parent.mkdir(parents=True, exist_ok=True)
    # Of several training processes, the first does the work and the others find it done.
    with FileLock(f"{path}.lock"), closing(sqlite3.connect(path, isolation_level=None)) as store:
        store.execute("PRAGMA journal_mode = WAL")
        store.execute("PRAGMA synchronous = NORMAL")
        store.execute("CREATE TABLE IF NOT EXISTS states (name BLOB PRIMARY KEY, data BLOB)")
        known = {name for (name,) in store.execute("SELECT name FROM states")}
        missing = {n: cloze for n, cloze in zip(names, clozes, strict=True) if n not in known}
        for data, name in zip(spread(work, [*missing.values()], what), missing, strict=True):
            store.execute("INSERT INTO states VALUES (?, ?)", (name, data))
        query = "SELECT data FROM states WHERE name = ?"
        return [store.execute(query, (name,)).fetchone()[0] for name in names]
