"""Finds the terms of a passage that are worth a question."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from math import log

from backends.interface import Span
from backends.language.english.classes import neighbours
from backends.language.english.offensive import is_offensive
from backends.language.english.terms.facts import class_asked_for, names_in
from backends.language.english.terms.families import families_of
from backends.language.english.terms.finding import (
    EVERYDAY,
    Found,
    Mention,
    found_in,
    is_known,
    is_noun,
    is_school_term,
)
from backends.language.english.terms.recognising import is_defined
from backends.language.english.terms.shapes import shape_of
from backends.language.english.words import tags, zipf
from backends.language.interface import Testable
from backends.language.sentences import context
from backends.language.spelling import fold

# What a term gains as a gap, on a log scale.
_DEFINED, _IN_A_FAMILY, _OF_SCHOOL, _RECURRING = 4.0, 2.0, 2.5, 1.0
_GIVEN_AWAY = -4.0
_LEAST = 3.0
_SHORTEST_SENTENCE = 6
"""In words. A heading or a label says too little to point to a term."""
_INTRODUCING = re.compile(
    r"\b(?:calls?(?: \w+){0,4}|the term|(?:is|are) defined as) (?:the |an? )?$"
)
_OPENING = re.compile(r"(?:.{0,40}, )?(?:the |an? )?", re.IGNORECASE)
_EXPLAINING = re.compile(
    r"(?: \([^()]{1,30}\))? (?:(?:occurs?|happens?|results?|arises?) (?:when|if)|means|states"
    r"|describes|measures|consists? of|(?:is|are) (?:one|any|how|what|when|where)"
    r"|(?:is|are) (?:[\w-]+ ){1,3}(?:that|which|who|in which))\b"
)
_GLOSS = re.compile(
    r"(?:, |—| — )(?:which (?:is|are|means) )?(?:the|an?) "
    r"(?:[\w-]+ ){1,3}(?:of|that|which|in|who|where)\b"
)
_AS_AN_EXAMPLE = re.compile(r" (?:is|are) (?:\w+ ){0,3}examples?\b")
_ANY_OF = re.compile(r"(?:,| and| or) (?:many |some |any )?others?\b")


def key_terms(text: str, spans: Sequence[Span]) -> Iterator[Testable]:
    """Yield the subject's own terms. Those that their sentence defines are worth most."""
    found, starts = found_in(text), [span.start for span in spans]
    for mention in found.mentions:
        start, end = mention.span
        first, last = bisect_left(starts, start), bisect_left(starts, end) - 1
        is_whole = first <= last and (spans[first].start, spans[last].end) == mention.span
        if not is_whole or not _stands_in_a_sentence(text, mention.span):
            continue
        if (
            not _is_one_of_many(text, found, mention)
            and (worth := _importance(text, found, mention)) >= _LEAST
        ):
            yield Testable(first, last, worth + _fairness(text, found, mention))


def is_pinned_down(text: str, span: Span) -> bool:
    """Return whether the sentence defines the words, names something by them, or glosses them."""
    before = text[context(text, span).start : span.start]
    after = fold(neighbours(text, span)[1])
    if text[span.end : span.end + 1] == " " and is_noun(after) and tags(after) <= {"NN"}:
        return False  # "called DNA ligase" does not say what DNA is
    return bool(
        is_defined(text, span)
        or (
            _INTRODUCING.search(before[-60:])
            and text[span.end : span.end + 3] not in (" a ", " an")
        )
        or (_OPENING.fullmatch(before) and _EXPLAINING.match(text, span.end))
        or _GLOSS.match(text, span.end)
    )


def _is_one_of_many(text: str, found: Found, mention: Mention) -> bool:
    """Return whether it is an example or a member of a list, where a sibling is true too."""
    span = mention.span
    if class_asked_for(text, span) is not None or _AS_AN_EXAMPLE.match(text, span.end):
        return True
    is_listed = not found.listed_with.get(mention.entry, set()).isdisjoint(
        _beside(text, found, span)
    )
    return (is_listed or bool(_ANY_OF.match(text, span.end))) and not is_pinned_down(text, span)


def _stands_in_a_sentence(text: str, span: Span) -> bool:
    start, end = context(text, span)
    is_in_address = text[span.start - 1 : span.start] in ("/", "@", ".", "_") and span.start
    return len(text[start:end].split()) >= _SHORTEST_SENTENCE and not is_in_address


def _importance(text: str, found: Found, mention: Mention) -> float:
    term, uses = found.written[mention.entry], found.uses[mention.entry]
    is_school = is_school_term(term)
    is_everyday = " " not in term and zipf(mention.entry.lower()) > EVERYDAY
    is_unknown = " " in term and not is_known(term) and uses == 1
    # An economics text speaks of gasoline, but does not teach it.
    most = max(found.subjects.values(), default=0)
    is_at_home = any(2 * found.subjects[one.subject] >= most for one in families_of(term))
    is_school &= is_at_home or not families_of(term)
    defined = is_pinned_down(text, mention.span)
    if mention.is_adjective and not (defined and is_at_home):
        return 0
    if is_offensive(term) or shape_of(term) == "symbol" or (is_unknown and not defined):
        return 0
    return (
        _DEFINED * defined * (1 - is_everyday / 2)
        + _IN_A_FAMILY * is_at_home * (1 - is_everyday / 2)
        + _OF_SCHOOL * is_school
        + _RECURRING * log(min(uses, 4)) * (1 + (" " in term) - is_everyday / 2)
    )


def _fairness(text: str, found: Found, mention: Mention) -> float:
    beside = _beside(text, found, mention.span)
    is_renamed = not names_in(text).get(mention.entry, set()).isdisjoint(beside)
    return _GIVEN_AWAY * (beside.count(mention.entry) > 1 or is_renamed)


def _beside(text: str, found: Found, span: Span) -> list[str]:
    """Return the entries of the terms in the same sentence."""
    first, last = (
        bisect_left(found.mentions, at, key=lambda one: one.span.start)
        for at in context(text, span)
    )
    return [one.entry for one in found.mentions[first:last]]
