"""For each school term, its other names, the terms that overlap it, and those to set against it."""

import gzip
from bisect import bisect_left
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from backends.language.english.terms.nouns import entry

PACKED = Path(__file__).with_name("lists.tsv.gz")
"""The corpus's term lists, which `training.taxonomy` packs. It has two sections: a row for each
list, and for each entry the numbers of the lists that are about it, and of those that offer it."""


class TermList(NamedTuple):
    subject: str
    term: str
    names: frozenset[str]
    """The entries of the term, and of its other names."""
    overlapping: frozenset[str]
    """Entries that are often true where the term is, such as its wider classes."""
    wrong: dict[str, str]
    """By their entries, best first."""


def lists_of(term: str) -> tuple[TermList, ...]:
    """Return a list for each sense of the term."""
    return _lists(entry(term), 0)


def lists_offering(term: str) -> tuple[TermList, ...]:
    return _lists(entry(term), 1)


@lru_cache(maxsize=50_000)
def subjects_of(term: str) -> frozenset[str]:
    """Return the subjects of all the lists that have it. This parses none of them."""
    numbers = (number for column in (0, 1) for number in _numbers(entry(term), column))
    return frozenset(table()[0][number].partition("|")[0] for number in numbers)


def is_listed(term: str) -> bool:
    return index_key(entry(term)) in table()[1]


def nouns_after(words: str) -> list[str]:
    """Return what follows the words in listed terms: "lobe" and "bone" for "occipital"."""
    start, entries = f"{index_key(words)} ", _entries()
    found = entries[bisect_left(entries, start) : bisect_left(entries, f"{start}~")]
    return [own.removeprefix(start) for own in found]


def spellings(term: str) -> list[str]:
    """Return the term with its capitals, once for each list that has it."""
    own = entry(term)
    heads = (one.term for one in lists_of(term) if entry(one.term) == own)
    return [*heads, *(one.wrong[own] for one in lists_offering(term))]


def offers(key: str, other: str) -> bool:
    """Return whether a list sets the second entry against the first."""
    return any(other in one.wrong for one in lists_of(key))


def overlaps(key: str, other: str) -> bool:
    return any(other in one.overlapping for one in lists_of(key))


def parsed(line: str) -> TermList:
    """Read a line of the corpus: subject|term|other names|overlapping terms|wrong options."""
    subject, term, *fields = line.split("|")
    names, overlapping, wrong = ([word for word in field.split(";") if word] for field in fields)
    return TermList(
        subject,
        term,
        frozenset(map(entry, (term, *names))),
        frozenset(map(entry, overlapping)),
        {entry(word): word for word in wrong},
    )


def index_key(own: str) -> str:
    """Books differ on hyphens."""
    return own.replace("-", " ") if own[-1:] != "-" else own


@cache
def table() -> tuple[list[str], dict[str, str]]:
    rows, index = gzip.decompress(PACKED.read_bytes()).decode().split("\n\n")
    return rows.split("\n"), dict(row.split("\t", 1) for row in index.split("\n"))


@cache
def _entries() -> list[str]:
    return [*table()[1]]


@lru_cache(maxsize=50_000)
def _lists(own: str, column: int) -> tuple[TermList, ...]:
    return tuple(map(_list, _numbers(own, column)))


def _numbers(own: str, column: int) -> list[int]:
    numbers = table()[1].get(index_key(own), "\t").split("\t")[column]
    return [int(number, 16) for number in numbers.split(",") if number]


@cache
def _list(number: int) -> TermList:
    return parsed(table()[0][number])
