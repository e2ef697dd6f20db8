"""Picks a gap's distractors as a set."""

from collections.abc import Container, Sequence
from math import exp

from backends.english import wordnet
from backends.english.spelling import fold
from backends.english.words import lemmas, zipf
from clozecraft.exam.model import Difficulty, Level
from clozecraft.suggestions.assessing import Suggestion
from clozecraft.wording.forms import FUNCTION_WORD
from clozecraft.wording.levels import too_rare
from clozecraft.wording.phrases import same_meaning
from clozecraft.wording.variants import same_word

_PLAUSIBLE: dict[Difficulty, tuple[float, float]] = {
    "easier": (-0.5, -0.5),
    "normal": (0, -0.1),
    "harder": (0.35, 0.35),
}
"""How far a word gains from nearly fitting: for the tempting distractors, and for the last."""


def choose(
    suggestions: Sequence[Suggestion],
    room: int,
    key: str,
    kept: Sequence[str] = (),
    barred: Sequence[str] = (),
    keys: Container[str] = (),
    difficulty: Difficulty = "normal",
    level: Level | None = None,
    automatic: bool = False,
) -> list[str]:
    """Up to `room` words to stand beside those `kept`. `keys` are the passage's keys, folded."""
    taken = {same_word(word) for word in (*kept, *barred)}
    left = {}
    for word in map(Suggestion.warily, suggestions) if automatic else suggestions:
        is_rare = too_rare(word.text, key, level)
        if same_word(word.text) not in taken and not (is_rare and level):
            worth = word.score * (0.2 if is_rare else 1)
            # A closed class has too few words to keep them for one gap each.
            elsewhere = fold(word.text) in keys and zipf(fold(word.text)) < FUNCTION_WORD
            left[word] = worth * (0.01 if elsewhere else 1)
    for other in kept:
        _discount_likes(left, other, key)
    chosen: list[Suggestion] = []
    while left and len(chosen) < room:
        is_last = len(chosen) == room - 1 and room + len(kept) > 2
        power = _PLAUSIBLE[difficulty][is_last]
        best = max(
            left, key=lambda w: (not w.might_be_right, left[w] * (w.also_fits + 1e-3) ** power)
        )
        chosen.append(best)
        del left[best]
        _discount_likes(left, best.text, key)
    # All are safe enough to be there, so the most tempting comes first.
    chosen.sort(key=lambda word: -word.tempting * word.blends_in * exp(-word.also_fits))
    return [word.text for word in chosen]


def _discount_likes(left: dict[Suggestion, float], chosen: str, key: str) -> None:
    """Two options that mean the same rule each other out."""
    one = fold(chosen)
    family = lemmas(one) - lemmas(fold(key))
    worth_a_look = max(left.values(), default=0) / 8
    for word in left:
        other = fold(word.text)
        if not family.isdisjoint(lemmas(other)) or same_meaning(one, other):
            left[word] *= 0.02
        elif left[word] > worth_a_look and min(wordnet.links(one, other)[:2]) == 1:
            left[word] *= 0.5
