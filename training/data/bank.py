"""A teacher's own questions: exams, marked passages, and JSONL or CSV with a question a line."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from backends.english.spelling import fold, plain_typography
from backends.errors import ClozecraftError
from clozecraft.documents.reading import read_passage
from clozecraft.exam import storage
from clozecraft.exam.model import MAX_KEY, Passage
from clozecraft.text import one_line
from training.data.items import Item, join
from training.data.tables import read_text, rows

_BLANK = re.compile(r"\*\*blank\*\*|_{2,}|(?<!\w)_(?!\w)")
_FIELDS = {
    "stem": re.compile("stem|sentence|question"),
    "answer": re.compile("answer|key|correct.?answer"),
    "distractors": re.compile(r"(distractors?|wrong).?\d*"),
}


def read_bank(source: Path) -> list[Item]:
    """From one file, or from every exam, JSONL and CSV file under a folder."""
    paths = [source]
    if source.is_dir():
        paths = [
            path
            for path in sorted(source.rglob("*"))
            if path.suffix.lower() in (".cloze", ".jsonl", ".csv") and path.name[0] != "."
        ]
    elif source.suffix.lower() not in _READERS:
        raise ClozecraftError(f"{source} must be one of: {', '.join(_READERS)}, or a folder.")
    items = [item for path in paths for item in _READERS[path.suffix.lower()](path) if item.words]
    if not items:
        raise ClozecraftError(f"{source} has no question with a stem, an answer and distractors.")
    return items


def _passage(path: Path, passage: Passage) -> Item:
    words = tuple(tuple(option.text for option in gap.distractors) for gap in passage.gaps)
    item = Item(path.stem, passage.cloze, words, own=True)
    return item.only([number for number, options in enumerate(words) if options])


def _exam(path: Path) -> Iterator[Item]:
    return (_passage(path, passage) for passage in storage.load(path).passages)


def _marked(path: Path) -> Iterator[Item]:
    yield _passage(path, read_passage(path))


def _json_lines(path: Path) -> Iterator[Item]:
    for number, line in enumerate(read_text(path).split("\n"), start=1):
        if line.strip():
            place = f"{path}, line {number}"
            try:
                fields = list(json.loads(line).items())
            except (ValueError, AttributeError, RecursionError):
                raise ClozecraftError(f"{place}: each line must be one JSON object.") from None
            yield _question(place, fields)


def _table(path: Path) -> Iterator[Item]:
    return (_question(place, fields) for place, fields in rows(path))


def _question(place: str, fields: Sequence[tuple[str, object]]) -> Item:
    stems, keys, wrong = (_values(place, fields, name) for name in _FIELDS)
    if len(stems) > 1 or len(keys) > 1:
        raise ClozecraftError(f"{place}: it has more than one stem or answer.")
    stem, key = stems[0], keys[0]
    if len(wrong) == 1:
        wrong = [word for part in wrong[0].split("|") if (word := part.strip())]
    if not wrong or fold(key) in map(fold, wrong):
        raise ClozecraftError(f"{place}: its distractors must differ from its answer.")
    if max(map(len, (key, *wrong))) > MAX_KEY:
        raise ClozecraftError(f"{place}: an option has over {MAX_KEY} characters.")
    stretches = _BLANK.split(stem)
    if len(stretches) == 1 and stem.endswith(("?", ":")):
        stretches = [stem + " ", "."]
    if len(stretches) != 2:
        raise ClozecraftError(f"{place}: its stem must have exactly one gap, written as _____.")
    return Item(place, join(stretches, [key]), (tuple(dict.fromkeys(wrong)),), own=True)


def _values(place: str, fields: Sequence[tuple[str, object]], wanted: str) -> list[str]:
    values = [
        value
        for name, cell in fields
        if _FIELDS[wanted].fullmatch(name.strip().lower())
        for value in (cell if isinstance(cell, list) else [cell])
        if value is not None
    ]
    if any(isinstance(value, list | dict) for value in values):
        raise ClozecraftError(f"{place}: “{wanted}” must be text.")
    texts = [
        unicodedata.normalize("NFC", one_line(plain_typography(str(value)))) for value in values
    ]
    if not any(texts):
        raise ClozecraftError(
            f"{place}: it has no “{wanted}”. Each question needs the fields or columns "
            "stem, answer and distractors."
        )
    return [text for text in texts if text]


_READERS: dict[str, Callable[[Path], Iterator[Item]]] = {
    ".cloze": _exam,
    ".txt": _marked,
    ".jsonl": _json_lines,
    ".csv": _table,
    ".tsv": _table,
}
