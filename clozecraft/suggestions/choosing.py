"""Weighs how tempting a word is against how unfair it would be, and picks a gap's distractors."""

from collections.abc import Container, Sequence
from dataclasses import dataclass
from math import exp

from backends.english.articles import article_before, takes_an
from backends.english.sentences import dictionary_form
from backends.english.spelling import fold, folded_words
from backends.english.words import lemmas, tags, zipf
from backends.interface import Candidate, Span
from clozecraft.suggestions.variants import same_word

MIGHT_BE_RIGHT = 0.3
"""From this probability on, a word is marked, and chosen only if nothing else is left."""
_FIT_PENALTY = 6.0
_GIVE_AWAY = 0.002
_ODD = 0.05
_OTHER_FORM = 0.3
_NEAR = 45
"""Characters on each side of a gap."""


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
    article = article_before(text, gap)
    around = f"{text[max(0, gap.start - _NEAR) : gap.start]} {text[gap.end : gap.end + _NEAR]}"
    # "In" or "the" may well come twice in a line.
    neighbours = {near for near in folded_words(around) if zipf(near) < 6}
    suggestions = []
    for word, fit in zip(words, fits, strict=True):
        score = word.score * exp(-_FIT_PENALTY * fit) * _likeness(key, word.text)
        if article and takes_an(word.text) != (article == "an"):
            score *= _GIVE_AWAY
        if fold(word.text) in neighbours:
            score *= _ODD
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
    key_tags, word_tags = tags(fold(key)), tags(fold(word))
    if key.isupper() and len(key) > 1 and word_tags and not key_tags:
        return _ODD  # an ordinary word among acronyms
    if not key_tags or not word_tags or key_tags & word_tags:
        return 1
    # Another form of a verb tests grammar. Another form of a noun tests nothing.
    return _OTHER_FORM if any(tag[0] == "V" for tag in key_tags) else _ODD
