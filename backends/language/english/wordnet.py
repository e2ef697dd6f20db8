"""Links between words, from a table derived from Princeton WordNet (see WORDNET-LICENSE)."""

import gzip
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from backends.language.english.words import lemmas

TABLE = Path(__file__).with_name("wordnet.tsv.gz")
"""A row per lemma: the lemma, its senses (sense:rank), senses one step from those, antonyms."""


class Links(NamedTuple):
    """From 0 for no link to 1 for a link between the words' commonest senses."""

    synonym_for_first: float
    synonym_for_second: float
    broader: float
    narrower: float
    sibling: float
    antonym: float


class _Entry(NamedTuple):
    senses: dict[str, float]
    near: frozenset[str]
    antonyms: frozenset[str]


def links(first: str, second: str) -> Links:
    one, other = _entry(first), _entry(second)
    shared = one.senses.keys() & other.senses.keys()
    return Links(
        max((one.senses[sense] for sense in shared), default=0),
        max((other.senses[sense] for sense in shared), default=0),
        max((other.senses[sense] for sense in one.near & other.senses.keys()), default=0),
        max((one.senses[sense] for sense in other.near & one.senses.keys()), default=0),
        float(not one.near.isdisjoint(other.near)),
        float(not one.antonyms.isdisjoint(lemmas(second))),
    )


def opposites(word: str) -> list[str]:
    return sorted(_entry(word).antonyms)


@cache
def rows() -> dict[str, str]:
    lines = gzip.decompress(TABLE.read_bytes()).decode().splitlines()
    return dict(line.split("\t", 1) for line in lines)


@lru_cache(maxsize=50_000)
def _entry(word: str) -> _Entry:
    senses: dict[str, float] = {}
    near: set[str] = set()
    antonyms: set[str] = set()
    for lemma in lemmas(word) | {word}:
        own, linked, opposite = (
            [value for value in column.split(",") if value]
            for column in rows().get(lemma, "\t\t").split("\t")
        )
        for sense, _, rank in (value.partition(":") for value in own):
            senses[sense] = max(senses.get(sense, 0), 1 / (1 + int(rank)))
        near.update(linked)
        antonyms.update(opposite)
    return _Entry(senses, frozenset(near), frozenset(antonyms))
