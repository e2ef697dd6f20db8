"""The one shape into which every data set is read."""

from collections.abc import Sequence
from dataclasses import dataclass

from backends.interface import Cloze, Span


@dataclass(frozen=True)
class Item:
    """A passage, and for each of its gaps the words that people listed.

    Those are distractors in an exam, and substitutes in a data set of words that also fit.
    """

    id: str
    cloze: Cloze
    words: tuple[tuple[str, ...], ...]
    phrases: tuple[str, ...] = ()
    """Phrases of the passage that a teacher tested, but whose options are lost."""


def join(stretches: Sequence[str], keys: Sequence[str]) -> Cloze:
    """The passage in which the keys stand between the stretches of text."""
    text = stretches[0]
    gaps = []
    for key, stretch in zip(keys, stretches[1:], strict=True):
        gaps.append(Span(len(text), len(text) + len(key)))
        text += key + stretch
    return Cloze(text, tuple(gaps))
