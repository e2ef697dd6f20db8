"""A gap's surroundings as text."""

from bisect import bisect_left
from collections.abc import Sequence

from backends.interface import Span
from backends.language.sentences import context
from clozecraft.exam.model import Gap, Passage

BLANK = "_____"
OTHER_GAP = "…"


def gaps_within(passage: Passage, span: Span) -> Sequence[Gap]:
    first, last = (bisect_left(passage.gaps, at, key=lambda gap: gap.start) for at in span)
    return passage.gaps[first:last]


def excerpt(passage: Passage, span: Span) -> Span:
    """`span`, widened so that it cuts no gap in two."""
    before = gaps_within(passage, Span(0, span.start))
    start = before[-1].start if before and before[-1].end > span.start else span.start
    return Span(start, max([span.end, *(gap.end for gap in gaps_within(passage, span))]))


def stretches(passage: Passage, span: Span) -> list[str]:
    """The text before, between and after the gaps in `span`."""
    edges = [span.start, *(at for gap in gaps_within(passage, span) for at in gap.span), span.end]
    return [passage.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]


def sentence_context(text: str, span: Span) -> tuple[str, Span]:
    """Return a gap's sentence and its place there. While those stay, its options are fresh."""
    start, end = context(text, span)
    return text[start:end].rstrip(), Span(span.start - start, span.end - start)


def sentence_stem(passage: Passage, gap: Gap) -> str:
    """The gap's sentence, with a blank for this gap alone."""
    start, end = context(passage.text, gap.span)
    return (passage.text[start : gap.start] + BLANK + passage.text[gap.end : end]).strip()


def question_span(passage: Passage, gap: Gap) -> Span:
    if passage.question:
        return Span(0, len(passage.text))
    return excerpt(passage, context(passage.text, gap.span, neighbours=2))


def question_stem(passage: Passage, gap: Gap) -> str:
    """Enough context to ask about the gap alone, with every other gap's key hidden."""
    span = question_span(passage, gap)
    first, *rest = stretches(passage, span)
    holes = [BLANK if other is gap else OTHER_GAP for other in gaps_within(passage, span)]
    return (first + "".join(hole + text for hole, text in zip(holes, rest, strict=True))).strip()
