"""The one shape into which every data set is read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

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
    own: bool = False
    """It is from the user's own questions, and not from a published set."""

    def only(self, gaps: Sequence[int]) -> "Item":
        """The same text with only the gaps of these numbers."""
        cloze = Cloze(self.cloze.text, tuple(self.cloze.gaps[gap] for gap in gaps))
        return replace(self, cloze=cloze, words=tuple(self.words[gap] for gap in gaps))


def count_gaps(items: Sequence[Item]) -> int:
    return sum(len(item.words) for item in items)


def listed_words(items: Sequence[Item]) -> list[tuple[str, ...]]:
    """For each gap of all the items."""
    return [words for item in items for words in item.words]


def sample(items: Sequence[Item], gaps: int | None, seed: int = 0) -> list[Item]:
    """Whole passages drawn at random until they have that many gaps, in their first order."""
    if gaps is None:
        return list(items)
    drawn = []
    for number in Random(seed).sample(range(len(items)), len(items)):
        if gaps > 0:
            drawn.append(number)
            gaps -= len(items[number].words)
    return [items[number] for number in sorted(drawn)]


def join(stretches: Sequence[str], keys: Sequence[str]) -> Cloze:
    """The passage in which the keys stand between the stretches of text."""
    text = stretches[0]
    gaps = []
    for key, stretch in zip(keys, stretches[1:], strict=True):
        gaps.append(Span(len(text), len(text) + len(key)))
        text += key + stretch
    return Cloze(text, tuple(gaps))
