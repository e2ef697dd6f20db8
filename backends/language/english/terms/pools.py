"""Stocks of terms that many gaps draw on: those of several texts, and those of the families."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from backends.language.english.terms.families import all_families
from backends.language.english.terms.finding import Found, found_in, is_school_term
from backends.language.english.terms.nouns import entry, head_of
from backends.language.english.terms.shapes import shape_of

_MOST_POOLED = 1500


@lru_cache(maxsize=8)
def merged(texts: Sequence[str]) -> Found:
    """Return the commonest terms of all the texts, without their places."""
    written: dict[str, str] = {}
    lists: dict[str, set[str]] = {}
    uses, subjects = Counter[str](), Counter[str]()
    for found in map(found_in, texts):
        written = found.written | written
        uses.update(found.uses)
        subjects.update(found.subjects)
        for name, others in found.listed_with.items():
            lists.setdefault(name, set()).update(others)
    ranked = sorted(uses, key=lambda name: (not is_school_term(written[name]), -uses[name]))
    return Found((), {n: written[n] for n in ranked[:_MOST_POOLED]}, uses, lists, subjects, 0)


@lru_cache(maxsize=64)
def listed_of_shape(shape: str, subject: str) -> list[str]:
    families = (family for family in all_families() if subject in ("", family.subject))
    return [term for family in families for term in family.terms if shape_of(term) == shape]


@lru_cache(maxsize=1024)
def with_head(head: str, subject: str) -> list[str]:
    families = (family for family in all_families() if subject in ("", family.subject))
    terms = (term for family in families for term in family.terms if " " in term)
    return [term for term in terms if head_of(entry(term)) == head]
