"""An exam on disk: one readable JSON file with a format version."""

import json
import os
import re
import shutil
from bisect import insort
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

from backends.errors import ClozecraftError
from clozecraft.exam.handouts import BASE_36, with_presumed
from clozecraft.exam.looks import Picture
from clozecraft.exam.model import MAX_MARKS, MAX_OPTIONS, MIN_OPTIONS, Exam, Passage
from clozecraft.exam.records import Asked, Handout, Results, Sitting
from clozecraft.files import (
    STANDARD_INPUT,
    STANDARD_OUTPUT,
    check_new,
    read_file,
    write_file,
    writing,
)
from clozecraft.text import printable

if TYPE_CHECKING:
    from pydantic import TypeAdapter  # it is slow to import, and a new passage can do without

SUFFIX = ".cloze"
FORMAT = "clozecraft-exam"
VERSION = 3
"""A new field's default means what its absence meant. `_migrate` rewrites the changed ones."""
MAX_BYTES = 50 * 10**6


def load(path: Path) -> Exam:
    return decode(read_file(path, MAX_BYTES), path)


def save(exam: Exam, path: Path, replacing: bool = True) -> None:
    with writing(path):
        check_new(path, (), replacing)  # something may have been saved there meanwhile
        write_file(path, encode(exam))


def save_over(exam: Exam, path: Path, force: bool) -> Path | None:
    """Save a new exam. If it replaces one that students have had, return where that is kept."""
    with writing(path):
        check_new(path, (), force)
        data, kept = encode(exam), None
        if path != STANDARD_OUTPUT and path.is_file() and _may_hold_records(path):
            names = (f"{path.stem}-earlier{f'-{n}' * (n > 1)}" for n in count(1))
            kept = next(one for one in map(path.with_stem, names) if not os.path.lexists(one))
            shutil.copy2(path, kept)
        write_file(path, data)
    return kept


def _may_hold_records(path: Path) -> bool:
    """Whether it records printings, exports or classes, or is an exam that cannot be read."""
    with path.open("rb") as file:
        if not looks_like_exam(file.read(100)):
            return False
    try:
        earlier = load(path)
    except ClozecraftError:
        return True
    return bool(earlier.handouts or earlier.classes)


def update(path: Path, before: Exam, after: Exam) -> None:
    """Save a change, unless another program has made one since `before` was read."""

    def change(saved: Exam) -> Exam:
        if saved != before:
            raise ClozecraftError(f"Another program has just changed {path}. Try again.")
        return after

    amend(path, change)


def amend(path: Path, change: Callable[[Exam], Exam]) -> None:
    """Apply `change` to the exam as it is saved now, so that no other program's work is lost."""
    if path == STANDARD_INPUT or not path.is_file():
        raise ClozecraftError("The exam did not come from a file.")
    with writing(path):
        before = load(path)
        if (after := change(before)) != before:
            write_file(path, encode(after))


def looks_like_exam(data: bytes) -> bool:
    return f'"{FORMAT}"'.encode() in data[:60]


def encode(exam: Exam) -> bytes:
    from pydantic_core import to_json

    data = to_json({"format": FORMAT, "version": VERSION, **vars(exam)}, indent=2) + b"\n"
    if len(data) > MAX_BYTES:
        raise ClozecraftError(f"An exam holds {MAX_BYTES // 10**6} MB at most. Make it in parts.")
    return data


class Reencoder:
    """Encodes one state of an exam after another, at the cost of the passages that changed.

    Encoding a whole bank at once would hold up every other thread.
    """

    def __init__(self) -> None:
        self._known: dict[int, tuple[Passage, str]] = {}

    def text(self, exam: Exam) -> str:
        from pydantic_core import to_json

        known = self._known
        self._known = {id(p): known.get(id(p)) or (p, to_json(p).decode()) for p in exam.passages}
        passages = ",".join(self._known[id(passage)][1] for passage in exam.passages)
        rest = encode(replace(exam, passages=())).decode()
        return rest.replace('\n  "passages": []', f'\n  "passages": [{passages}]', 1)


def decode(data: bytes, path: Path) -> Exam:
    from pydantic import ValidationError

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
    _migrate(record)
    try:
        (exam,) = _schema().validate_json(json.dumps([record]), strict=True)
    except ValidationError as error:
        first = error.errors()[0]
        place = ".".join(map(str, first["loc"][1:]))
        if first["type"] == "unexpected_keyword_argument":
            raise ClozecraftError(
                f"{path} has a field that this clozecraft does not know ({printable(place)}). It "
                "was left as it is. Upgrade clozecraft, or mend the field if it was typed by hand."
            ) from error
        raise _damaged(path, f"{place}: {first['msg'].lower()}") from error
    if fault := next(_faults(exam, record), None):
        raise _damaged(path, fault)
    return exam if version >= 3 else with_presumed(exam)


def _migrate(record: dict[str, Any]) -> None:
    """Rewrite older fields in place. What has the wrong shape is left for validation to name."""
    for passage in _records(record.get("passages")):
        for gap in _records(passage.get("gaps")):
            if isinstance(gap.get("grammar"), bool):
                gap.setdefault("focus", "grammar" if gap.pop("grammar") else None)


def _records(value: object) -> list[dict[str, Any]]:
    return [one for one in value if isinstance(one, dict)] if isinstance(value, list) else []


@cache
def _schema() -> "TypeAdapter[list[Exam]]":
    # Dropping an unknown field would lose it at the next save. The list lets the setting in.
    from pydantic import ConfigDict, TypeAdapter

    return TypeAdapter(list[Exam], config=ConfigDict(extra="forbid"))


def _faults(exam: Exam, record: dict[str, Any]) -> Iterator[str]:
    if printable(text := _all_text(record)) != text:
        yield "its text holds control characters"
    if not exam.passages or not all(passage.text.strip() for passage in exam.passages):
        yield "a passage is missing or empty"
    if not MIN_OPTIONS <= exam.options_per_gap <= MAX_OPTIONS:
        yield f"options_per_gap is not from {MIN_OPTIONS} to {MAX_OPTIONS}"
    if not all(map(_is_whole_handout, exam.handouts)):
        yield "a record of what was printed or exported does not add up"
    if not all(map(_is_whole_class, exam.classes)):
        yield "a class's answers do not add up"
    ids = set()
    for passage in exam.passages:
        end = 0
        if not all(0 <= style.start < style.end <= len(passage.text) for style in passage.styles):
            yield "a style lies outside its passage"
        if not all(map(_is_whole_picture, passage.pictures)):
            yield "a picture has no size, or is not in base 64"
        gaps = [*passage.gaps]
        if passage.example:
            insort(gaps, passage.example, key=lambda gap: gap.start)
        for gap in gaps:
            if not end <= gap.start < gap.end <= len(passage.text):
                yield f"gap {gap.id} lies outside its passage, or overlaps another"
            if not 1 <= gap.marks <= MAX_MARKS:
                yield f"the marks of gap {gap.id} are not from 1 to {MAX_MARKS}"
            if gap.results and not _add_up(gap.results):
                yield f"the results of gap {gap.id} do not add up"
            if gap.key_place is not None and gap.key_place < 0:
                yield f"the key_place of gap {gap.id} is negative"
            if gap.id in ids:
                yield f"two gaps have the id {gap.id}"
            if re.fullmatch(r"g\d{1,9}", gap.id) and int(gap.id[1:]) >= exam.next_id:
                yield f"next_id is not above the number of gap {gap.id}"
            ids.add(gap.id)
            end = gap.end


def _is_whole_picture(picture: Picture) -> bool:
    is_encoded = re.fullmatch(r"[A-Za-z0-9+/]+={0,2}", picture.data) and not len(picture.data) % 4
    return bool(is_encoded) and all(0 < side < 10**6 for side in (picture.width, picture.height))


def _is_whole_handout(handout: Handout) -> bool:
    expected = [[*BASE_36[: len(gap.options)]] for gap in handout.gaps]
    return _are_whole(handout.gaps) and all(
        [*map(sorted, version.split())] == expected for version in handout.versions
    )


def _is_whole_class(sitting: Sitting) -> bool:
    if not _are_whole(sitting.gaps) or bool(sitting.counts) == bool(sitting.students):
        return False
    if sitting.counts:
        return len(sitting.counts) == len(sitting.gaps) and all(map(_add_up, sitting.counts))
    allowed = [{"-", *map(str, range(len(gap.options)))} for gap in sitting.gaps]
    return all(
        len(answers := student.answers.split()) == len(allowed)
        and all(own.issuperset(a.split("|")) for a, own in zip(answers, allowed, strict=True))
        and 0 <= (student.grade or 0) <= 1
        for student in sitting.students
    )


def _are_whole(gaps: Sequence[Asked]) -> bool:
    return bool(gaps) and all(gap.options and 1 <= gap.marks <= MAX_MARKS for gap in gaps)


def _add_up(results: Results) -> bool:
    counts = [number for t in results.tallies for number in (t.students, t.top, t.bottom)]
    counts += [results.right, results.top, results.bottom]
    return bool(results.tallies) and all(0 <= n <= results.students < 10**9 for n in counts)


def _all_text(record: dict[str, Any]) -> str:
    texts, values = [], list[object]([record])
    for value in values:  # it grows as it is read
        if isinstance(value, str):
            texts.append(value)
        elif isinstance(value, dict):
            values += value.values()
        elif isinstance(value, list):
            values += value
    return "".join(texts)


def _damaged(path: Path, fault: str) -> ClozecraftError:
    return ClozecraftError(
        f"{path} is damaged ({fault}). It was left as it is: mend it, or restore a copy."
    )


def _not_an_exam(path: Path) -> ClozecraftError:
    return ClozecraftError(
        f"{path} is not a clozecraft exam. Make one with `clozecraft generate FILE -o EXAM.cloze`."
    )
