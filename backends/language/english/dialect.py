"""Spells an option as the passage would: British or American."""

import re
from functools import lru_cache

from backends.language.english.words import zipf

ENDINGS = [
    (r"(?<=\w{3})", "our", "or", r"(?=s?\b|ed|ing|ite|abl|ful|hood|less|er)"),
    (r"(?<=\w{3}[iy])", "s", "z", r"(?=e[drs]?\b|ing|ation)"),
    (r"(?<=\w\w[tb])", "re", "er", r"(?=s?\b)"),
    (r"(?<=\w{3}[ae])", "ll", "l", r"(?=ed|ing|ers?\b|ors?\b|ous)"),
    (r"(?<=[ef]fen)", "c", "s", r"(?=es?\b)"),
]
"""What stands before, the British and the American letters, and what stands after."""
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
    for before, in_britain, in_america, after in ENDINGS:
        old, new = (in_america, in_britain) if british else (in_britain, in_america)
        other = re.sub(before + old + after, new, word)
        if other != word and zipf(other) > max(2, zipf(word) - _MUCH_RARER):
            return other
    return word
