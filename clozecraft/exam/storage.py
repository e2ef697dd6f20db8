"""An exam on disk: one readable JSON file with a format version."""

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError
from pydantic_core import to_json

from backends.errors import ClozecraftError
from clozecraft.exam.model import MAX_MARKS, MAX_OPTIONS, MIN_OPTIONS, Exam, Results
from clozecraft.files import check_new, read_file, write_file, writing
from clozecraft.text import printable

SUFFIX = ".cloze"
FORMAT = "clozecraft-exam"
VERSION = 2
"""Format 2 only adds fields, whose defaults mean what their absence meant in format 1."""
MAX_BYTES = 50 * 10**6


def load(path: Path) -> Exam:
    return decode(read_file(path, MAX_BYTES), path)


def save(exam: Exam, path: Path, replacing: bool = True) -> None:
    with writing(path):
        check_new(path, (), replacing)  # something may have been saved there meanwhile
        write_file(path, encode(exam))


def update(path: Path, before: Exam, after: Exam) -> None:
    """Save a change, unless another program has made one since `before` was read."""
    with writing(path):
        if load(path) != before:
            raise ClozecraftError(f"Another program has just changed {path}. Try again.")
        if after != before:
            write_file(path, encode(after))


def looks_like_exam(data: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in data[:60]


def encode(exam: Exam) -> bytes:
    data = to_json({"format": FORMAT, "version": VERSION, **vars(exam)}, indent=2) + b"\n"
    if len(data) > MAX_BYTES:
        raise ClozecraftError(f"An exam holds {MAX_BYTES // 10**6} MB at most. Make it in parts.")
    return data


def decode(data: bytes, path: Path) -> Exam:
    try:
        record = json.loads(data)
    except (ValueError, RecursionError) as error:
        if not looks_like_exam(data) and path.suffix != SUFFIX:
            raise _not_an_exam(path) from error
        line = f"line {error.lineno}" if isinstance(error, json.JSONDecodeError) else "its text"
        raise _damaged(path, f"{line} is not valid JSON") from error
    if not isinstance(record, dict) or record.pop("format", None) != FORMAT:
        raise _not_an_exam(path)
    version = record.pop("version", None)
    if type(version) is not int or version < 1:
        raise _damaged(path, "it has no format version")
    if version > VERSION:
        raise ClozecraftError(
            f"{path} was saved by a newer clozecraft (format {version}; this one reads up to "
            f"{VERSION}). Upgrade clozecraft to open it."
        )
    try:
        (exam,) = _schema().validate_json(json.dumps([record]), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:]))
        raise _damaged(path, f"{place}: {first['msg'].lower()}") from error
    if fault := next(_faults(exam, record), None):
        raise _damaged(path, fault)
    return exam


@cache
def _schema() -> TypeAdapter[list[Exam]]:
    # Dropping an unknown field would lose it at the next save. The list lets the setting in.
    return TypeAdapter(list[Exam], config=ConfigDict(extra="forbid"))


def _faults(exam: Exam, record: dict[str, Any]) -> Iterator[str]:
    if any(printable(text) != text for text in _strings(record)):
        yield "its text holds control characters"
    if not exam.passages or not all(passage.text.strip() for passage in exam.passages):
        yield "a passage is missing or empty"
    if not MIN_OPTIONS <= exam.options_per_gap <= MAX_OPTIONS:
        yield f"options_per_gap is not from {MIN_OPTIONS} to {MAX_OPTIONS}"
    ids = set()
    for passage in exam.passages:
        end = 0
        for gap in passage.gaps:
            if not end <= gap.start < gap.end <= len(passage.text):
                yield f"gap {gap.id} lies outside its passage, or overlaps another"
            if not 1 <= gap.marks <= MAX_MARKS:
                yield f"the marks of gap {gap.id} are not from 1 to {MAX_MARKS}"
            if gap.results and not _add_up(gap.results):
                yield f"the results of gap {gap.id} do not add up"
            if gap.id in ids:
                yield f"two gaps have the id {gap.id}"
            if re.fullmatch(r"g\d{1,9}", gap.id) and int(gap.id[1:]) >= exam.next_id:
                yield f"next_id is not above the number of gap {gap.id}"
            ids.add(gap.id)
            end = gap.end


def _add_up(results: Results) -> bool:
    counts = [number for t in results.tallies for number in (t.students, t.top, t.bottom)]
    counts += [results.right, results.top, results.bottom]
    return bool(results.tallies) and all(0 <= n <= results.students < 10**9 for n in counts)


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from _strings(part)


def _damaged(path: Path, fault: str) -> ClozecraftError:
    return ClozecraftError(
        f"{path} is damaged ({fault}). It was left as it is: mend it, or restore a copy."
    )


def _not_an_exam(path: Path) -> ClozecraftError:
    return ClozecraftError(
        f"{path} is not a clozecraft exam. Make one with `clozecraft generate FILE -o EXAM.cloze`."
    )
