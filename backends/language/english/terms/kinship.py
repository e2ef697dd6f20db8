"""How near of kin two terms are, judged by the terms alone. Terms come as entries."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from backends.language.english import meanings
from backends.language.english.grammar import CLOSED
from backends.language.english.terms import lists, taxonomy
from backends.language.english.terms.families import families_of
from backends.language.english.terms.nouns import entry, head_of
from backends.language.english.terms.shapes import charge, elements, shape_of
from backends.language.english.words import zipf

WEIGHTS = {
    "class": 3.0,
    "whole": 0.3,
    "other field": -0.6,
    "head": 0.8,
    "modifier": 0.3,
    "kindred head": 1.5,
    "kindred modifier": 1.3,
    "opposite": 0.8,
    "ending": 1.0,
    "beginning": 0.8,
    "other length": -0.4,
    "commoner": -0.6,
    "rarer": -0.1,
    "elements": 2.0,
    "other charge": -2.5,
}
"""What each sign of kinship adds, on a log scale, where there is no lesson to go by."""
_SIBLING = 2.5
_WHOLE_ENDING, _LEAST_ENDING, _LEAST_STEM = 6, 2, 5
"""In letters."""
_RAREST = 2.0
"""On the Zipf scale. Rarer words are all alike in that."""


def kinship(key: str, other: str) -> float:
    own = sum(WEIGHTS[name] * value for name, value in signs(key, other))
    return own + _SIBLING * are_siblings(key, other)


@lru_cache(maxsize=100_000)
def are_siblings(one: str, other: str) -> bool:
    if lists.offers(one, other) or lists.offers(other, one):
        return True
    return one != other and any(family in families_of(other) for family in families_of(one))


def restates(key: str, other: str) -> bool:
    """Return whether one holds the other or is derived from it, like "colony" and "colonist"."""
    if shape_of(key) != "words" or are_siblings(key, other):
        return False
    if f" {key} " in f" {other} " or f" {other} " in f" {key} ":
        return True
    if " " in key and " " in other:
        return False
    return any(
        one != two and _shared_letters(one, two) >= max(_LEAST_STEM, min(len(one), len(two)) - 1)
        for one in key.split()
        for two in other.split()
    )


def signs(key: str, other: str) -> Iterator[tuple[str, float]]:
    """Yield each sign that the two show, with its strength."""
    if shape_of(key) == shape_of(other) == "formula":
        own, its = elements(key), elements(other)
        yield "elements", len(own & its) / len(own | its)
        yield (
            "other charge",
            (charge(key) != charge(other)) + (bool(charge(key)) != bool(charge(other))),
        )
        yield "other length", abs(len(key) - len(other)) / 3
        return
    if shape_of(key) != "words":
        yield "elements", len({*key} & {*other}) / len({*key, *other})
        yield "other length", abs(len(key) - len(other)) / 2
        return
    heads = head_of(key), head_of(other)
    known = [term if taxonomy.has(term) else head_of(term) for term in (key, other)]
    if known[0] != known[1]:
        yield "class", taxonomy.likeness(*known)
        yield "other field", taxonomy.are_of_other_fields(*known) and not are_siblings(key, other)
        yield "whole", taxonomy.share_a_whole(*known)
    else:
        yield "class", 0.7
    yield "other length", min(2, abs(key.count(" ") - other.count(" ")))
    difference = max(_RAREST, zipf(other)) - max(_RAREST, zipf(key))
    yield ("commoner" if difference > 0 else "rarer"), abs(difference)
    first, second = ({*term.split()} - CLOSED - {head_of(term)} for term in (key, other))
    yield "modifier", bool(first & {*second, heads[1]} or heads[0] in second)
    pairs = [(a, b) for a in first - second for b in second - first]
    yield "kindred modifier", any(are_siblings(entry(a), entry(b)) for a, b in pairs)
    yield (
        "opposite",
        any(a != b and meanings.relation(a, b) == "opposite" for a, b in (*pairs, heads)),
    )
    if heads[0] == heads[1]:
        yield "head", 1
        return
    yield "kindred head", " " in key + other and are_siblings(*heads)
    yield "ending", _shared_start(*(head[::-1] for head in heads))
    yield "beginning", _shared_start(key, other) * (not first & second)


def _shared_letters(one: str, other: str) -> int:
    return len([*takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))])


def _shared_start(one: str, other: str) -> float:
    letters = _shared_letters(one, other)
    return min(1, max(0, letters - _LEAST_ENDING) / (_WHOLE_ENDING - _LEAST_ENDING))
