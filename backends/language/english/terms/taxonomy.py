"""What kind of thing a noun names, by Princeton WordNet (see WORDNET-LICENSE).

Terms come in lower case, and in the singular.
"""

import gzip
from functools import cache, lru_cache
from math import log
from pathlib import Path
from typing import NamedTuple

TABLE = Path(__file__).with_name("taxonomy.tsv.gz")
"""Three sections: a row per sense, each term's senses, and irregular plurals."""
PLACE, PERSON = 15, 18
_SCIENCES = frozenset([5, 8, 19, 20, 22, 27])
"""WordNet's files for animals, the body, phenomena, plants, processes and substances."""
_SENSES = 3
_LATER_SENSE = 0.85
"""What a link is worth if it rests on a sense that is neither the first nor a science's."""
_LARGEST_FAMILY = 40


class Sense(NamedTuple):
    field: int
    size: int
    """How many senses are kinds of it."""
    names: tuple[str, ...]
    wider: tuple[int, ...]
    narrower: tuple[int, ...]
    wholes: tuple[int, ...]
    parts: tuple[int, ...]


class _Table(NamedTuple):
    senses: list[str]
    terms: dict[str, str]
    singulars: dict[str, str]


@cache
def table() -> _Table:
    senses, *pairs = gzip.decompress(TABLE.read_bytes()).decode().split("\n\n")
    index, singulars = (dict(row.split("\t") for row in rows.split("\n")) for rows in pairs)
    return _Table(senses.split("\n"), index, singulars)


def has(term: str) -> bool:
    return term in table().terms


@cache
def sense(number: int) -> Sense:
    field, size, names, *links = table().senses[number].split("\t")
    return Sense(int(field), int(size), tuple(names.split(";")), *map(_numbers, links))


@lru_cache(maxsize=50_000)
def senses(term: str) -> dict[int, float]:
    """Return the senses that a textbook may mean, each with a weight up to 1."""
    found = {}
    for rank, number in enumerate(_numbers(table().terms.get(term, ""))):
        if not rank or sense(number).field in _SCIENCES:
            found[number] = 1 if rank < _SENSES else _LATER_SENSE
        elif rank < _SENSES:
            found[number] = _LATER_SENSE
    return found


def is_scientific(term: str) -> bool:
    return any(sense(number).field in _SCIENCES for number in list(senses(term))[:1])


def spelled(term: str) -> list[str]:
    """Return the term with its capitals, once for each of its senses."""
    return [name for number in senses(term) for name in sense(number).names if name.lower() == term]


def are_synonyms(one: str, other: str) -> bool:
    first, second = senses(one), senses(other)
    return any(max(first[number], second[number]) == 1 for number in first.keys() & second.keys())


def is_kind_of(term: str, wider: str) -> bool:
    above = _classes(term)
    return any(above.get(number) == 1 for number in senses(wider))


def likeness(one: str, other: str) -> float:
    """Return how narrow the narrowest class is that holds both, from 0 to 1."""
    first, second = _classes(one), _classes(other)
    shared = first.keys() & second.keys()
    return max((_narrowness(n) * first[n] * second[n] for n in shared), default=0)


def are_of_other_fields(one: str, other: str) -> bool:
    """Return whether one names, say, a process and the other a substance."""
    first, second = ({sense(number).field for number in senses(term)} for term in (one, other))
    return bool(first and second) and first.isdisjoint(second)


def share_a_whole(one: str, other: str) -> bool:
    return not _wholes(one).isdisjoint(_wholes(other))


def siblings(term: str) -> list[str]:
    """Return the other kinds of its class, and the other parts of its whole."""
    own = senses(term)
    groups = [sense(n).narrower for number in own for n in sense(number).wider]
    groups += [sense(whole).parts for whole in sorted(_wholes(term))]
    found = (n for group in groups if len(group) <= _LARGEST_FAMILY for n in group if n not in own)
    return list(dict.fromkeys(sense(number).names[0] for number in found))


def _numbers(column: str) -> tuple[int, ...]:
    return tuple(int(number, 16) for number in column.split(",") if number)


@cache
def _narrowness(number: int) -> float:
    return 1 - log(sense(number).size) / log(len(table().senses))


@cache
def _above(number: int) -> frozenset[int]:
    return frozenset([number]).union(*map(_above, sense(number).wider))


@lru_cache(maxsize=20_000)
def _classes(term: str) -> dict[int, float]:
    by_weight = sorted(senses(term).items(), key=lambda pair: pair[1])
    return {wider: weight for number, weight in by_weight for wider in _above(number)}


@lru_cache(maxsize=20_000)
def _wholes(term: str) -> frozenset[int]:
    return frozenset(whole for number in senses(term) for whole in sense(number).wholes)
