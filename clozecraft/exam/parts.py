"""Cuts a passage that is too big for one question of a platform."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import partial
from math import ceil

from backends.interface import Span
from backends.language.sentences import context, sentences
from clozecraft.exam.model import Passage
from clozecraft.exam.stems import excerpt

GAPSELECT_GROUPS = 20
"""Moodle's edit form silently merges any further groups into the first."""


def gapselect_parts(passage: Passage) -> list[Span]:
    """Stretches with few enough gaps for one question, cut between sentences where possible."""
    gaps, cuts, first = passage.gaps, [0], 0
    while (left := len(gaps) - first) > GAPSELECT_GROUPS:
        last = first + ceil(left / ceil(left / GAPSELECT_GROUPS))
        cut = gaps[last].start
        for candidate in range(last, first, -1):
            sentence = context(passage.text, gaps[candidate].span).start
            if sentence >= gaps[candidate - 1].end:
                last, cut = candidate, sentence
                break
        cuts.append(cut)
        first = last
    return [Span(*span) for span in zip(cuts, [*cuts[1:], len(passage.text)], strict=True)]


def fitting_parts(passage: Passage, size: Callable[[Span], int], limit: int) -> list[Span]:
    """Stretches whose `size` is within `limit`, cut at the best break near the end of each."""
    parts, start, length = [], 0, len(passage.text)
    while length - start > limit or size(Span(start, length)) > limit:
        sizes, ends = partial(_size_to, size, start), range(start + 1, min(length, start + limit))
        end = start + max(1, bisect_right(ends, limit, key=sizes))
        parts.append(Span(start, start := _best_break(passage, Span(start, end))))
    return [*parts, Span(start, length)]


def _size_to(size: Callable[[Span], int], start: int, end: int) -> int:
    return size(Span(start, end))


def _best_break(passage: Passage, room: Span) -> int:
    """In the second half of `room`: after a paragraph, else a sentence, else a word."""
    text, middle = passage.text, (room.start + room.end) // 2
    lines, spaces = (
        [found.end() for found in re.compile(sign).finditer(text, middle, room.end)]
        for sign in (r"\n+", r"\s+")
    )
    starts = [span.start for span in sentences(text) if middle < span.start <= room.end]
    at = (lines or starts or spaces or [room.end])[-1]
    return excerpt(passage, Span(at, at)).start
