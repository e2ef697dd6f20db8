"""Puts an option into the key's form, so that grammar alone cannot rule it out."""

from backends.english.spelling import fold
from backends.english.words import inflected, lemmas, readings, tags, zipf

_MUCH_RARER = 1.2
"""On the Zipf scale. It keeps out "informations"."""


def in_form_of(key: str, word: str) -> str:
    """Another form of the key itself stays as it is, because that may be what the gap tests."""
    wanted, folded = tags(fold(key)), fold(word)
    if not word.islower() or " " in word or wanted & tags(folded):
        return word
    if lemmas(fold(key)) & lemmas(folded):
        return word
    forms = [
        form
        for lemma, own in sorted(readings(folded))
        for tag in sorted(wanted)
        if tag[:2] == own[:2] and (form := inflected(lemma, tag))
    ]
    return next((form for form in forms if zipf(form) > zipf(folded) - _MUCH_RARER), word)
