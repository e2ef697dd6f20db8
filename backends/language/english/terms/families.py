"""Families of school terms: things of one kind, any of which may be set against any other."""

import gzip
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

from backends.language.english.terms import lists
from backends.language.english.terms.nouns import entry

PACKED = Path(__file__).with_name("families.txt.gz")
"""The corpus's families, which `training.taxonomy` packs."""
_MORE = Path(__file__).with_name("more_families.txt")
"""Those that no model has learned from. A line is subject|kind|term;term."""
_SYNONYMS = Path(__file__).with_name("synonyms.txt")
"""A line has the names of one thing, between semicolons."""


class Family(NamedTuple):
    subject: str
    kind: str
    terms: tuple[str, ...]


@cache
def all_families() -> list[Family]:
    text = gzip.decompress(PACKED.read_bytes()).decode() + _MORE.read_text(encoding="utf-8")
    rows = (line.split("|") for line in text.splitlines())
    return [Family(subject, kind, tuple(terms.split(";"))) for subject, kind, terms in rows]


def families_of(term: str) -> list[Family]:
    return _index().get(entry(term), [])


def listed_as(term: str) -> str | None:
    """Return the term as the families or the lists spell it, in lower case if any has it so."""
    own = entry(term)
    found = (one for family in families_of(term) for one in family.terms if entry(one) == own)
    return max([*found] or lists.spellings(term), key=str.islower, default=None)


def other_names(term: str) -> frozenset[str]:
    """Return the entries under which the same thing is known."""
    own = entry(term)
    listed = (one.names for one in lists.lists_of(term) if len(one.names) > 1)
    return _synonyms().get(own, frozenset()).union(*listed)


@cache
def listed_words() -> frozenset[str]:
    """Return every word of every term's entry."""
    return frozenset(" ".join([*_index(), *_synonyms(), *lists.table()[1]]).split())


@cache
def _index() -> dict[str, list[Family]]:
    index = defaultdict(list)
    for family in all_families():
        for term in family.terms:
            index[entry(term)].append(family)
    return dict(index)


@cache
def _synonyms() -> dict[str, frozenset[str]]:
    lines = _SYNONYMS.read_text(encoding="utf-8").splitlines()
    groups = [frozenset(map(entry, line.split(";"))) for line in lines]
    return {name: group for group in groups for name in group}
