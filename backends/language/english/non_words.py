"""Recognises what a model may write, or a teacher mistype, that is no word."""

import re
from collections.abc import Iterator
from functools import lru_cache
from string import ascii_lowercase

from backends.language.english import wordnet
from backends.language.english.terms import taxonomy
from backends.language.english.terms.families import listed_words
from backends.language.english.terms.nouns import entry, singular
from backends.language.english.variants import canonical_spelling
from backends.language.english.words import frequencies, tags, zipf

# On the Zipf scale.
_UNKNOWN = 1.2
_COMMONEST_MISSPELLING = 3.3
_MEANT_IS_COMMONER_BY = 1.5
_SHORTEST_CORRECTED = 5
"""Letters. Nearly every shorter string is one slip from some word."""


@lru_cache(maxsize=50_000)
def misspelling(text: str) -> str | None:
    """Return None for known words, and else what was meant, or "" if that is unclear.

    An unknown word may still be a very rare term. Names and formulas are not judged.
    """
    for word in re.findall(r"(?<![\w'’])[a-z]{3,}(?![\w'’])", text):
        if _is_term(word):
            continue
        if "-" not in text and (meant := _meant(word)):
            return text.replace(word, meant)
        if zipf(word) < _UNKNOWN:
            return ""
    return None


def _is_term(word: str) -> bool:
    """Frequency lists hardly know "protist", and take it for a slip for "protest"."""
    is_doubtful = zipf(word) <= _COMMONEST_MISSPELLING and not tags(word)
    return is_doubtful and (taxonomy.has(singular(word)) or entry(word) in listed_words())


def _meant(word: str) -> str | None:
    """Common misspellings are in the frequency list, but in no dictionary."""
    if len(word) < _SHORTEST_CORRECTED or zipf(word) > _COMMONEST_MISSPELLING or _is_listed(word):
        return None
    known = frequencies()
    best = max(_one_slip_away(word), key=lambda other: known.get(other, 0))
    is_commoner = zipf(best) > max(zipf(word), _UNKNOWN) + _MEANT_IS_COMMONER_BY
    is_variant = canonical_spelling(best) == canonical_spelling(word)
    return best if is_commoner and not is_variant else None


def _is_listed(word: str) -> bool:
    """Return whether a dictionary has it, or the verb that it is made of, as in "decomposer"."""
    stem = word.removesuffix("s")
    verbs = (stem[:-1], stem[:-2]) if stem.endswith("er") else ()
    is_derived = any("VB" in tags(verb) for verb in verbs)
    return bool(tags(word)) or is_derived or word in wordnet.rows() or stem in wordnet.rows()


def _one_slip_away(word: str) -> Iterator[str]:
    """People seldom mistake the first letter."""
    for at in range(1, len(word) + 1):
        start, rest = word[:at], word[at:]
        yield start + rest[1:]
        yield start + rest[1:2] + rest[:1] + rest[2:]
        for letter in ascii_lowercase:
            yield start + letter + rest
            yield start + letter + rest[1:]
