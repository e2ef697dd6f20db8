"""What a term's sentence does with it: defines it, lists it, or only uses it."""

import re
from bisect import bisect_left
from functools import lru_cache
from math import log1p

from backends.interface import Span
from backends.language.english.classes import neighbours
from backends.language.english.terms import lists, taxonomy
from backends.language.english.terms.facts import class_asked_for, names_in
from backends.language.english.terms.families import families_of
from backends.language.english.terms.finding import (
    as_a_term,
    found_in,
    is_adjective,
    is_known,
    is_noun,
    is_school_term,
)
from backends.language.english.terms.nouns import entry, head_of, is_plural
from backends.language.english.terms.recognising import is_defined
from backends.language.english.terms.shapes import shape_of
from backends.language.english.words import tags, zipf
from backends.language.sentences import context
from backends.language.spelling import fold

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
_BEFORE = {
    "after a naming verb": re.compile(r"(?:called|termed|known as|named|to as) (?:the |an? )?$"),
    "after is": re.compile(r"\b(?:is|are|was|were|be) (?:the |an? |its |their )?$"),
    "after or": re.compile(r"(?:, |\()or (?:the |an? )?$"),
    "after a pause": re.compile(r"[,:—(] ?(?:the |an? )?$"),
    "after a preposition": re.compile(r"\b(?:of|in|on|to|for|with|by|from|at) (?:the |an? )?$"),
    "after a": re.compile(r"\b[Aa]n? $"),
    "after the": re.compile(r"\b[Tt]he $"),
    "after this": re.compile(r"\b(?:[Tt]h(?:is|ese|at|ose)|[Ee]ach|[Ii]ts|[Tt]heir) $"),
}
_AFTER = {
    "before a stop": re.compile(r"[.;:]"),
    "before a comma": re.compile(r"[,—]"),
    "before a bracket": re.compile(r" \("),
    "before or": re.compile(r",? or "),
    "before which": re.compile(r",? (?:which|that|in which|where|who) "),
    "before is": re.compile(r" (?:is|are|was|were) "),
    "before of": re.compile(r" of "),
}
_REACH = 60
"""Characters before a term that say how it is brought in."""


@lru_cache(maxsize=4096)
def gap_signs(text: str, span: Span) -> dict[str, float]:
    """Return what is known of a mention of a term, whatever its options."""
    found, term = found_in(text), as_a_term(text, span)
    own, (start, end) = entry(term), context(text, span)
    before = text[max(start, span.start - _REACH) : span.start]
    places = [one.span.start for one in found.mentions if one.entry == own]
    previous, following = (fold(word) or "the" for word in neighbours(text, span))
    about = lists.lists_of(own)
    subjects = {one.subject for one in about} | {one.subject for one in families_of(own)}
    claims = (found.subjects[subject] for subject in subjects)
    return {
        **{name: bool(pattern.search(before)) for name, pattern in _BEFORE.items()},
        **{name: bool(pattern.match(text, span.end)) for name, pattern in _AFTER.items()},
        "opens its sentence": bool(_OPENING.fullmatch(text, start, span.start)),
        "pinned down": is_pinned_down(text, span),
        "defined": is_defined(text, span),
        "one of many": is_one_of_many(text, span, own),
        "any of a class": class_asked_for(text, span) is not None,
        "has another name": own in names_in(text),
        "mentioned before": any(place < span.start for place in places),
        "mentioned later": log1p(min(6, sum(place >= span.end for place in places))),
        "in the first sentence": not start,
        "long sentence": log1p(min(60, len(text[start:end].split()))),
        "an answer": not text[span.end : span.end + 2][1:],
        "after a modifier": is_noun(previous) or is_adjective(previous),
        "before a noun": is_noun(following),
        "key of the subject": max(claims, default=0) / max([1, *found.subjects.values()]),
        "key with a list": bool(about),
        "key with siblings in the text": any(found.uses.keys() & one.wrong for one in about),
        "key often an option": log1p(len(lists.lists_offering(own))),
        "key in a family": bool(families_of(own)),
        "known key": is_known(term),
        "school key": is_school_term(term),
        "scientific key": taxonomy.is_scientific(own),
        "common key": zipf(own.lower()),
        "common head": zipf(head_of(own).lower()),
        "words in the key": min(4, len(term.split())),
        "plural key": is_plural(term),
        "adjective": is_adjective(fold(term)),
        "name": term[:1].isupper(),
        "key with a shape": shape_of(term) != "words",
    }


def is_pinned_down(text: str, span: Span) -> bool:
    """Return whether the sentence defines the words, names something by them, or glosses them."""
    before = text[context(text, span).start : span.start]
    after = fold(neighbours(text, span)[1])
    if text[span.end : span.end + 1] == " " and is_noun(after) and tags(after) <= {"NN"}:
        return False  # "called DNA ligase" does not say what DNA is
    return bool(
        is_defined(text, span)
        or (
            _INTRODUCING.search(before[-_REACH:])
            and text[span.end : span.end + 3] not in (" a ", " an")
        )
        or (_OPENING.fullmatch(before) and _EXPLAINING.match(text, span.end))
        or _GLOSS.match(text, span.end)
    )


def is_one_of_many(text: str, span: Span, own: str) -> bool:
    """Return whether it is an example or a member of a list, where a sibling is true too."""
    if class_asked_for(text, span) is not None or _AS_AN_EXAMPLE.match(text, span.end):
        return True
    is_listed = not found_in(text).listed_with.get(own, set()).isdisjoint(beside(text, span))
    return (is_listed or bool(_ANY_OF.match(text, span.end))) and not is_pinned_down(text, span)


def beside(text: str, span: Span) -> list[str]:
    """Return the entries of the terms in the same sentence."""
    mentions = found_in(text).mentions
    first, last = (
        bisect_left(mentions, at, key=lambda one: one.span.start) for at in context(text, span)
    )
    return [one.entry for one in mentions[first:last]]
