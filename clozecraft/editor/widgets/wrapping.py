"""Breaks a passage into screen lines, fast enough to do again after every edit."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import lru_cache

from rich.cells import cell_len

# A word with its spaces, a piece of one too long to keep whole, or a line break.
_CHUNK = re.compile(r"\n|(?:[!-\u2e7f]{1,20}|[^ \n])? *")


@lru_cache(maxsize=16)
def _chunks(text: str) -> tuple[list[int], list[int]]:
    """Where each starts, and its width in cells. A line break's is -1."""
    found = [chunk for chunk in _CHUNK.finditer(text) if chunk[0]]
    widths = [-1 if c[0] == "\n" else cell_len(c[0].replace("\t", " ")) for c in found]
    return [chunk.start() for chunk in found], widths


def line_starts(text: str, labels: Iterable[tuple[int, int]], width: int) -> list[int]:
    """`labels` gives the offset and the width of everything drawn that is not in the text."""
    starts, widths = _chunks(text)
    widths = widths.copy()
    for offset, extra in labels:
        if widths[chunk := bisect_right(starts, offset) - 1] >= 0:
            widths[chunk] += extra
    lines, used = [0], 0
    for start, size in zip(starts, widths, strict=True):
        if size < 0:
            lines.append(start + 1)
            used = 0
        elif used and used + size > width:
            lines.append(start)
            used = size
        else:
            used += size
    return lines


def wrapped(text: str, width: int) -> list[str]:
    starts = line_starts(text, (), width)
    return [text[a:b].rstrip() for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
