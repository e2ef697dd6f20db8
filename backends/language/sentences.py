"""Where sentences start and end."""

import re
from bisect import bisect_right
from functools import lru_cache

from backends.interface import Span

_BOUNDARY = re.compile(
    r"""(?<![.!?…])[.!?…]+["'”’“»«)\]]*[^\S\n]+(?=["'“‘„«»¿¡(\[]*(\w))|\s*\n\s*"""
    # The full stops of other scripts need no space after them, and end no abbreviation.
    r"""|[。！？｡।॥؟۔։።။។]+["”’」』）)]*\s*"""
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Fig|No|vs|cf|e\.g|i\.e|[A-HJ-Z]))$"
)


@lru_cache(maxsize=32)
def sentences(text: str) -> tuple[Span, ...]:
    """Spans that together cover the text. A line break always ends a sentence."""
    starts = [0]
    for boundary in _BOUNDARY.finditer(text):
        at = boundary.start()
        abbreviated = text[at] == "." and _ABBREVIATION.search(text[max(0, at - 6) : at])
        if not boundary[1] or not (boundary[1].islower() or abbreviated):
            starts.append(boundary.end())
    ends = [*starts[1:], len(text)]
    return tuple(Span(*span) for span in zip(starts, ends, strict=True) if span[0] < span[1])


def context(text: str, span: Span, neighbours: int = 0) -> Span:
    """The sentences that hold `span`, and that many more on each side."""
    spans = sentences(text)
    first, last = (
        bisect_right(spans, offset, key=lambda sentence: sentence.start) - 1
        for offset in (span.start, span.end - 1)
    )
    return Span(
        spans[max(0, first - neighbours)].start, spans[min(len(spans) - 1, last + neighbours)].end
    )


def opens_sentence(text: str, start: int) -> bool:
    """Whether any word here would have a capital: it opens a sentence or a quotation."""
    before = text[context(text, Span(start, start + 1)).start : start]
    return not re.search(r"\w", before) or bool(re.search(r"""[,:]\s*["'“‘]$""", before[-4:]))


def dictionary_form(text: str, span: Span) -> str:
    """The words in `span`, without a capital that they owe to their place."""
    word = text[span.start : span.end]
    only_first = word[1:] == word[1:].lower() and not re.match(r"I\b", word)
    return word.lower() if only_first and opens_sentence(text, span.start) else word
