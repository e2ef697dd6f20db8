"""Tells a term that would be right too from a sibling, which reads well and is false."""

import re
from functools import lru_cache
from itertools import pairwise

from backends.interface import Span
from backends.language.english.grammar import CLOSED
from backends.language.english.terms import kinship, lists, taxonomy
from backends.language.english.terms.families import families_of, other_names
from backends.language.english.terms.finding import found_in, uncapitalised
from backends.language.english.terms.nouns import entry, head_of
from backends.language.english.terms.shapes import shape_of
from backends.language.interface import Substitute
from backends.language.sentences import context

_ALSO_CALLED = re.compile(
    r",? \(?(?:(?:also|often|sometimes|commonly) (?:called|known as|termed)|abbreviated(?: as)?)"
    r" (?:the |an? )?|, or (?:the |simply )?| \(or (?:the )?"
)
_SOME_OF = re.compile(
    r"(?P<kind>(?:[\w-]+ ){0,2}[\w-]+),? \(?(?:such as|like|including|includes?|e\.g\.,?|for "
    r"(?:example|instance),?) (?:(?:[\w-]+ ){0,2}[\w-]+, ){0,5}(?:[\w-]+ ){0,3}?(?:the |an? )?$"
)
_ONE_OF = re.compile(
    r"\b(?:one (?:of the )?|an? example of (?:an? )?|name an? |which of (?:these|the following) )"
    r"(?P<kind>(?:[\w-]+ ?){1,4})|^ (?:is|are) (?:an?|one of the|examples? of) "
    r"(?:(?:example|kind|type) of (?:an? )?)?(?P<named>(?:[\w-]+ ?){1,3})(?:[.,;]|$)",
    re.IGNORECASE,
)
_BOUND = re.compile(r"\b(?:above|below|(?:more|less) than|at least)(?: about)? $", re.IGNORECASE)
"""What holds above 45 °C holds above 90 °C too."""
_NEGATIVE = re.compile(
    r"\b(?:[Ww]hich|[Ww]hat)\b[^.?]*\b(?:(?:is|are|does|do|was|were|would)(?: \w+)? not|NOT)\b"
    r"[^.?]*\?\s+$|\b(?i:all|each)\b[^.?]*\b(?i:except)\b[:?]?\s+$"
)
"""A question for the odd one out. Of most terms it is true that they are not what it names."""


def substitute(text: str, gap: Span, word: str) -> Substitute | None:
    """Return what is known of a word in the place of a key that is a term."""
    key = text[gap.start : gap.end]
    own, other = entry(key), entry(word)
    if is_same_thing(own, other) or other in names_in(text).get(own, ()):
        return "always"
    if shape_of(key) == shape_of(word) == "quantity":
        return "often" if _BOUND.search(text[max(0, gap.start - 30) : gap.start]) else "factual"
    if _NEGATIVE.search(text[max(0, gap.start - 300) : gap.start]):
        return "often"
    are_siblings = kinship.are_siblings(own, other)
    if lists.overlaps(own, other) and not lists.offers(own, other):
        return "always" if _is_kind_of(own, other) else "often"
    if not are_siblings and (_is_kind_of(own, other) or _is_kind_of(other, own)):
        return "always" if _is_kind_of(own, other) else "often"
    if (asked := class_asked_for(text, gap)) is not None:
        if other in found_in(text).listed_with.get(own, ()) or _is_in_class(word, asked):
            return "always"
        if asked:
            return None
    if shape_of(key) == shape_of(word) != "words" or (
        are_siblings and not uncapitalised(key).islower()
    ):
        return "factual"
    return "sibling" if are_siblings else None


@lru_cache(maxsize=100_000)
def is_same_thing(one: str, other: str) -> bool:
    """Return whether two entries are names of one thing."""
    if other in other_names(one) and not (lists.offers(one, other) or lists.offers(other, one)):
        return True
    if _abbreviates(one, other) or _abbreviates(other, one):
        return True
    if kinship.are_siblings(one, other):
        return False
    if shape_of(one) == shape_of(other) != "words":
        return one == other
    first, second = one.split(), other.split()
    if len(first) == len(second) > 1:
        differing = [pair for pair in zip(first, second, strict=True) if pair[0] != pair[1]]
        if len(differing) == 1 and is_same_thing(*differing[0]):
            return True
    return taxonomy.are_synonyms(one.lower(), other.lower())


@lru_cache(maxsize=256)
def names_in(text: str) -> dict[str, set[str]]:
    """Return the entries that the text gives as names of one thing: "the voice box (larynx)"."""
    nouns = [one for one in found_in(text).mentions if not one.is_adjective]
    found: dict[str, set[str]] = {}
    for one, other in pairwise(nouns):
        between, after = (
            text[one.span.end : other.span.start],
            text[other.span.end : other.span.end + 1],
        )
        is_bracketed = between in (" (", " (the ") and after == ")"
        is_aside = _ALSO_CALLED.fullmatch(between) and ("or" not in between or after in ",)")
        if is_bracketed or is_aside:
            found.setdefault(one.entry, set()).add(other.entry)
            found.setdefault(other.entry, set()).add(one.entry)
    return found


def _abbreviates(short: str, long: str) -> bool:
    words = re.split("[ -]", long.lower())
    if shape_of(short) != "abbreviation" or len(words) < 2:
        return False
    initials = ("".join(w[:1] for w in words if w not in left_out) for left_out in ((), CLOSED))
    return short.lower() in initials


def _is_kind_of(term: str, wider: str) -> bool:
    if term.endswith(f" {wider}") or taxonomy.is_kind_of(term, wider):
        return True
    if any(entry(family.kind) == wider for family in families_of(term)):
        return True
    return not taxonomy.has(term) and taxonomy.is_kind_of(head_of(term), wider)


@lru_cache(maxsize=1024)
def class_asked_for(text: str, gap: Span) -> tuple[str, ...] | None:
    """If the sentence asks for any one of several things, return what may name their class."""
    start, end = context(text, gap)
    if not text[start : gap.start].strip():  # the answer stands after its question
        start = context(text, Span(start - 1, start)).start if start and not text[end:] else start
    before, after = text[max(start, gap.start - 200) : gap.start], text[gap.end : end].rstrip()
    found = _SOME_OF.search(before) or _ONE_OF.search(before) or _ONE_OF.match(after)
    if not found:
        return None
    words = "".join(filter(None, found.groups())).split()
    if found.re is _ONE_OF and found["kind"]:
        # What follows may narrow the class down: "one of the organs that make bile".
        rest = found.string[found.end("kind") :].strip()
        if rest not in ("", "is", "is the", "?") or not CLOSED.isdisjoint(
            set(words) - {"is", "the"}
        ):
            return ()
        words = [word for word in words if word not in CLOSED]
        return (entry(" ".join(words)),) if words else ()
    return tuple(entry(" ".join(words[at:])) for at in range(len(words)))


def _is_in_class(word: str, names: tuple[str, ...]) -> bool:
    """Go by the longest name that is known: neon is a noble gas, and oxygen only a gas."""
    kinds = {entry(family.kind) for family in families_of(word)}
    for name in names:
        if name in kinds or entry(word).endswith(f" {name}"):
            return True
        if taxonomy.has(name):
            return taxonomy.is_kind_of(entry(word), name)
    return False
