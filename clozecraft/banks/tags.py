"""Turns a table's further columns, such as Topic and Level, into each question's tags."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from backends.language.spelling import fold
from clozecraft.exam.model import MAX_TAG
from clozecraft.text import one_line

_LISTS = re.compile(r"tags?|topics|keywords?|labels|skills|categories", re.IGNORECASE)
_SETTINGS = re.compile(r"^time\b|time.?(?:limit|in)|image|picture|\burl\b|\blink\b", re.IGNORECASE)
_MEANS_NOTHING_ALONE = re.compile(r"[\W\d]*|.|yes|no|true|false|n/a", re.IGNORECASE)

Column = Sequence[Sequence[str]]
"""The texts in each row."""


def column_tags(header: Sequence[str], columns: Mapping[int, Column]) -> dict[int, Column]:
    """Returns the tags in each row, for those columns that hold short labels.

    A value takes its heading where it would be unclear alone, as in "Unit 3".
    """
    names = {at: one_line(header[at]) for at in columns}
    values = {at: [_values(names[at], texts) for texts in own] for at, own in columns.items()}
    values = {at: own for at, own in values.items() if _are_labels(names[at], own)}
    used = Counter(v for own in values.values() for v in {fold(v) for row in own for v in row})

    def tag(name: str, value: str) -> str:
        is_unclear = used[fold(value)] > 1 or _MEANS_NOTHING_ALONE.fullmatch(value)
        return f"{name[: MAX_TAG // 2]} {value}" if is_unclear else value

    return {at: [[tag(names[at], v) for v in row] for row in own] for at, own in values.items()}


def _values(name: str, texts: Sequence[str]) -> list[str]:
    signs = r"[,;|\n]" if _LISTS.fullmatch(name) else r"\n"
    return [value for text in texts for part in re.split(signs, text) if (value := one_line(part))]


def _are_labels(name: str, column: Column) -> bool:
    """False of notes, and of a quiz game's settings."""
    sizes = [len(value) for row in column for value in row]
    is_short = 2 * sum(size <= MAX_TAG for size in sizes) > len(sizes)
    return bool(name) and is_short and not _SETTINGS.search(name)
