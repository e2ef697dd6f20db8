"""Cuts a long passage into parts, so that time and memory grow only in line with its length."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from backends.interface import Cloze, Span
from backends.language.sentences import context

# In characters.
WHOLE = 6000
_SERVED, _MARGIN = 3400, 250


class Part(NamedTuple):
    cloze: Cloze
    gaps: range
    """Those of the passage that it holds."""
    served: range
    """Those that have context on both sides here."""


def parts(cloze: Cloze) -> Iterator[Part]:
    gaps = cloze.gaps
    if len(cloze.text) <= WHOLE:
        yield from [Part(cloze, range(len(gaps)), range(len(gaps)))] * bool(gaps)
        return
    first = 0
    while first < len(gaps):
        end = bisect_right(gaps, gaps[first].start + _SERVED, key=lambda gap: gap.start)
        wide = Span(
            max(0, gaps[first].start - _MARGIN), min(len(cloze.text), gaps[end - 1].end + _MARGIN)
        )
        start, stop = context(cloze.text, wide)
        span = Span(max(start, wide.start - _MARGIN), min(stop, wide.end + _MARGIN))
        held = range(
            bisect_left(gaps, span.start, key=lambda gap: gap.start),
            bisect_right(gaps, span.end, key=lambda gap: gap.end),
        )
        yield Part(excerpt_of(cloze, span, held), held, range(first, end))
        first = end


def excerpt_of(cloze: Cloze, span: Span, gaps: range) -> Cloze:
    moved = (Span(cloze.gaps[n].start - span.start, cloze.gaps[n].end - span.start) for n in gaps)
    focuses = cloze.focuses[gaps.start : gaps.stop]
    return replace(
        cloze, text=cloze.text[span.start : span.end], gaps=tuple(moved), focuses=focuses
    )
