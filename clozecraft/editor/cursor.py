"""Where the cursor can stop in a passage: on a word, or on a gap as a whole."""

from bisect import bisect_left, bisect_right

from backends.interface import Span
from clozecraft.exam.model import Gap, Passage
from clozecraft.text import words


def gap_at(passage: Passage, offset: int) -> Gap | None:
    index = bisect_right(passage.gaps, offset, key=lambda gap: gap.end)
    found = passage.gaps[index] if index < len(passage.gaps) else None
    return found if found and found.start <= offset else None


def stop_after(passage: Passage, offset: int) -> Span | None:
    """The first stop that starts at or after `offset`."""
    word = word_after(passage.text, offset)
    index = bisect_left(passage.gaps, offset, key=lambda gap: gap.start)
    if index < len(passage.gaps) and (not word or passage.gaps[index].start < word.end):
        return passage.gaps[index].span
    return word


def stop_before(passage: Passage, offset: int) -> Span | None:
    """The last stop that ends at or before `offset`."""
    word = word_before(passage.text, offset)
    index = bisect_right(passage.gaps, offset, key=lambda gap: gap.end)
    if index and (not word or passage.gaps[index - 1].end > word.start):
        return passage.gaps[index - 1].span
    return word


def stop_near(passage: Passage, offset: int) -> Span:
    """The stop that holds `offset`, or else the closest."""
    if gap := gap_at(passage, offset):
        return gap.span
    before = stop_before(passage, offset)
    after = stop_after(passage, before.end if before else 0)
    stops = [stop for stop in (after, before) if stop]
    return min(stops, key=lambda s: max(s.start - offset, offset - s.end + 1), default=Span(0, 0))


def word_after(text: str, offset: int) -> Span | None:
    spans = words(text)
    index = bisect_left(spans, offset, key=lambda span: span.start)
    return spans[index] if index < len(spans) else None


def word_before(text: str, offset: int) -> Span | None:
    spans = words(text)
    index = bisect_right(spans, offset, key=lambda span: span.end)
    return spans[index - 1] if index else None


def stretched(text: str, gap: Span, forward: bool) -> Span | None:
    """Forward takes in the next word. Back gives up the last, or with one left takes another."""
    if forward:
        word = word_after(text, gap.end)
        return Span(gap.start, word.end) if word else None
    if (last := word_before(text, gap.end - 1)) and last.start >= gap.start:
        return Span(gap.start, last.end)
    word = word_before(text, gap.start)
    return Span(word.start, gap.end) if word else None
