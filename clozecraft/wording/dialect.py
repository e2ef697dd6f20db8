"""Spells an option as the passage would: British or American."""

import re
from functools import lru_cache

from backends.english.words import zipf

_ENDINGS = [
    (r"(?<=\w{3})", "our", "or", r"(?=s?$|ed|ing|ite|abl|ful|hood|less)"),
    (r"(?<=\w{3}[iy])", "s", "z", r"(?=e[drs]?$|ing|ation)"),
    (r"(?<=\w\wt)", "re", "er", r"(?=s?$)"),
    (r"(?<=\w{3}[ae])", "ll", "l", r"(?=ed|ing|ers?$|ors?$|ous)"),
    (r"(?<=[ef]fen)", "c", "s", r"(?=es?$)"),
]
_MUCH_RARER = 0.9
"""On the Zipf scale. A respelling that is rarer by more than this is a misprint."""


def spelled_like(text: str, word: str) -> str:
    lean = _british_lean(text)
    return _respelled(word, british=lean > 0) if lean else word


@lru_cache(maxsize=8)
def _british_lean(text: str) -> int:
    return sum(
        (_respelled(word, british=False) != word) - (_respelled(word, british=True) != word)
        for word in set(re.findall(r"\b[a-z]{5,}\b", text))
    )


@lru_cache(maxsize=20_000)
def _respelled(word: str, british: bool) -> str:
    for before, in_britain, in_america, after in _ENDINGS:
        old, new = (in_america, in_britain) if british else (in_britain, in_america)
        other = re.sub(before + old + after, new, word)
        if other != word and zipf(other) > max(2, zipf(word) - _MUCH_RARER):
            return other
    return word
