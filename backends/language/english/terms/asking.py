"""Finds the terms of a passage that are worth a question."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import log

from backends.interface import Span
from backends.language.english.offensive import is_offensive
from backends.language.english.terms import weights
from backends.language.english.terms.facts import names_in
from backends.language.english.terms.finding import Mention, found_in
from backends.language.english.terms.shapes import shape_of
from backends.language.english.terms.wording import beside, gap_signs, is_one_of_many
from backends.language.interface import Testable
from backends.language.sentences import context

_LEAST, _KEY_TERM = 0.02, 0.4
"""Chances that a textbook would print a mention in bold. It may be asked from the first on, and
is asked unbidden from the second."""
_BOLD_WEIGHT, _AS_A_KEY_TERM, _GIVEN_AWAY = 3.0, 3.0, -4.0
"""What a gap gains for the log of that chance, as a key term, and if it is given away."""
_SETTLING = (
    "pinned down",
    "has another name",
    "mentioned later",
    "before a bracket",
    "before a stop",
)
_SHORTEST_SENTENCE = 6
"""In words. A heading or a label says too little to point to a term."""


def key_terms(text: str, spans: Sequence[Span]) -> Iterator[Testable]:
    """Yield the subject's own terms. They are worth most where the text introduces them."""
    starts = [span.start for span in spans]
    for mention in askable(text):
        start, end = mention.span
        first, last = bisect_left(starts, start), bisect_left(starts, end) - 1
        is_whole = first <= last and (spans[first].start, spans[last].end) == mention.span
        if not is_whole or is_one_of_many(text, mention.span, mention.entry):
            continue
        if (chance := _boldness(text, mention.span)) >= _LEAST:
            worth = _BOLD_WEIGHT * log(chance / _LEAST) + _GIVEN_AWAY * _is_given_away(
                text, mention
            )
            yield Testable(first, last, worth + _AS_A_KEY_TERM * is_key_term(text, mention.span))


def is_key_term(text: str, span: Span) -> bool:
    """Return whether the text introduces it here, and says enough to rule its siblings out."""
    signs = gap_signs(text, span)
    return _boldness(text, span) >= _KEY_TERM and any(signs[name] for name in _SETTLING)


def askable(text: str) -> Iterator[Mention]:
    for mention in found_in(text).mentions:
        term = text[mention.span.start : mention.span.end]
        is_barred = is_offensive(term) or shape_of(term) == "symbol"
        if not is_barred and _stands_in_a_sentence(text, mention.span):
            yield mention


@lru_cache(maxsize=4096)
def _boldness(text: str, span: Span) -> float:
    return weights.chances("bold", [gap_signs(text, span)])[0]


def _stands_in_a_sentence(text: str, span: Span) -> bool:
    start, end = context(text, span)
    is_in_address = text[span.start - 1 : span.start] in ("/", "@", ".", "_") and span.start
    return len(text[start:end].split()) >= _SHORTEST_SENTENCE and not is_in_address


def _is_given_away(text: str, mention: Mention) -> bool:
    others = beside(text, mention.span)
    is_renamed = not names_in(text).get(mention.entry, set()).isdisjoint(others)
    return others.count(mention.entry) > 1 or is_renamed
