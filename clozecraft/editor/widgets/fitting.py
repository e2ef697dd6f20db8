"""Cuts text to the width of a column, so that what matters in it stays."""

import re
from collections.abc import Iterable
from itertools import takewhile
from operator import eq

from rich.cells import cell_len, set_cell_size

from clozecraft.text import one_line

Parts = list[tuple[str, str]]
"""Text, and the name of its style."""
_TELLING = 4
"""Characters that must show of where two options differ."""


def cut(text: str, width: int) -> str:
    text = text if text.isprintable() else one_line(text)
    if cell_len(text) <= width:
        return text
    return set_cell_size(text, width - 1) + "…" if width > 0 else ""


def fitted(text: str, width: int) -> str:
    return set_cell_size(cut(text, width), max(0, width))


def told_apart(text: str, others: Iterable[str], width: int) -> str:
    """Where others begin alike, that beginning is cut instead of the end."""
    if cell_len(text) <= width:
        return cut(text, width)
    alike = (sum(takewhile(bool, map(eq, text, other))) for other in others if other != text)
    shared = max(alike, default=0)
    if cell_len(text[:shared]) + _TELLING < width:
        return cut(text, width)
    start = max(text.rfind(" ", 0, shared) + 1, shared - max(0, width - 2 * _TELLING))
    rest = text[min(start, len(text) - 1) :]
    return cut(cut(text, max(1, width - cell_len(rest))) + rest, width)


def around(before: str, key: str, after: str, width: int) -> tuple[str, str, str]:
    """Cut a sentence on both sides of its key."""
    key = cut(key, max(8, width * 3 // 4))
    room = width - cell_len(key)
    before, after = (one_line(f"<{side}>")[1:-1] for side in (before[-width:], after[:width]))
    left = max(room // 2, room - cell_len(after))
    if cell_len(before := before.lstrip()) > left:
        before = re.sub(r"^…\S* ", "… ", cut(before[::-1], left)[::-1])  # no half of a word
    return before, key, fitted(after.rstrip(), room - cell_len(before))
