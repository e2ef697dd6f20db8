"""Weighs how tempting a word is against how unfair it would be, and picks a gap's distractors."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass
from math import exp

from backends.english.sentences import dictionary_form
from backends.english.spelling import fold
from backends.english.words import lemmas, tags
from backends.interface import Candidate, Span
from clozecraft.suggestions.variants import same_word

MIGHT_BE_RIGHT = 0.3
"""From this probability on, a word is marked, and chosen only if nothing else is left."""
_FIT_PENALTY = 6.0
_GIVE_AWAY = 0.02
_OTHER_FORM = 0.3


@dataclass(frozen=True)
class Suggestion:
    text: str
    tempting: float
    """The ranker's score."""
    also_fits: float
    score: float
    """`tempting`, lowered for the chance of being right and for giving the key away."""

    @property
    def might_be_right(self) -> bool:
        return self.also_fits >= MIGHT_BE_RIGHT


def assess(
    text: str, gap: Span, words: Sequence[Candidate], fits: Sequence[float]
) -> list[Suggestion]:
    key = dictionary_form(text, gap)
    article = re.search(r"\b(an?) $", text[max(0, gap.start - 4) : gap.start], re.IGNORECASE)
    suggestions = []
    for word, fit in zip(words, fits, strict=True):
        score = word.score * exp(-_FIT_PENALTY * fit) * _likeness(fold(key), fold(word.text))
        if article and _takes_an(word.text) != (article[1].lower() == "an"):
            score *= _GIVE_AWAY
        suggestions.append(Suggestion(word.text, word.score, fit, score))
    return suggestions


def choose(
    suggestions: Sequence[Suggestion],
    room: int,
    kept: Sequence[str] = (),
    barred: Sequence[str] = (),
    keys: Container[str] = (),
) -> list[str]:
    """Up to `room` words to stand beside those `kept`. `keys` are the passage's keys, folded."""
    taken = {same_word(word) for word in (*kept, *barred)}
    left = [word for word in suggestions if same_word(word.text) not in taken]
    chosen: list[str] = []

    def value(word: Suggestion) -> tuple[bool, float]:
        family = lemmas(fold(word.text))
        repeats = any(not family.isdisjoint(lemmas(fold(other))) for other in (*kept, *chosen))
        discount = (0.2 if repeats else 1) * (0.3 if fold(word.text) in keys else 1)
        return not word.might_be_right, word.score * discount

    while left and len(chosen) < room:
        best = max(left, key=value)
        left.remove(best)
        chosen.append(best.text)
    return chosen


def _likeness(key: str, word: str) -> float:
    """Lower if a student could rule the word out by its shape alone."""
    if (" " in key) != (" " in word):
        return _GIVE_AWAY if " " in key else _OTHER_FORM
    key_tags, word_tags = tags(key), tags(word)
    return _OTHER_FORM if key_tags and word_tags and key_tags.isdisjoint(word_tags) else 1


def _takes_an(word: str) -> bool:
    if word.isupper() and len(word) <= 3 and word.isalpha():
        return word[0] in "AEFHILMNORSX"  # spelled out letter by letter
    word = word.lower()
    if re.match(r"hour|hono|honest|heir|8|1[18](?!\d)", word):
        return True
    sounds_like_you = re.match(r"eu|ewe|on[c]?e\b|uni(?![nmd])|unan|u[bkrstv][aeiou]", word)
    return word[:1] in "aeiou" and not sounds_like_you
