"""The one shape into which every data set is read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple

from backends.interface import Cloze, Span

_BLANK = re.compile(r"\*\*blank\*\*|_{2,}")
_NOT_A_WORD = re.compile(
    r"\b(all|none|both|neither|any) of\b|\b(above|both)\b|\b[a-d]( and | or | & |, ?)[a-d]\b"
)


class Review(NamedTuple):
    """What a teacher did with a gap's options."""

    left: tuple[str, ...] = ()
    """Those of the distractors that a model chose. The teacher typed or swapped in the others."""
    rejected: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()
    """As second right answers."""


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
    support: str = ""
    """A text that a question is about."""
    reviews: tuple[Review, ...] = ()
    """One for each gap of the user's own questions, and otherwise none."""

    @property
    def supported(self) -> Cloze:
        """The passage, after its support."""
        before = f"{self.support}\n" if self.support else ""
        gaps = (Span(start + len(before), end + len(before)) for start, end in self.cloze.gaps)
        return Cloze(before + self.cloze.text, tuple(gaps))

    def without_catch_alls(self) -> "Item":
        """For a single question. Options such as "all of the above" cannot stand in a gap."""
        key = self.cloze.keys[0]
        words = [word for word in self.words[0] if word and not _NOT_A_WORD.search(word.lower())]
        usable = key and not _NOT_A_WORD.search(key.lower())
        return replace(self, words=(tuple(words) if usable else (),))

    def only(self, gaps: Sequence[int]) -> "Item":
        """The same text with only the gaps of these numbers."""
        cloze = Cloze(self.cloze.text, tuple(self.cloze.gaps[gap] for gap in gaps))
        words = tuple(self.words[gap] for gap in gaps)
        reviews = tuple(self.reviews[gap] for gap in gaps if self.reviews)
        return replace(self, cloze=cloze, words=words, reviews=reviews)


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


def question(name: str, stem: str, key: str, distractors: Sequence[str], support: str) -> Item:
    stem = re.sub(r" (?=[.,;:!?]|'s\b)", "", " ".join(stem.split()))
    # A question has no gap, so its answer follows it.
    stretches = _BLANK.split(stem, maxsplit=1) if _BLANK.search(stem) else [stem + " ", "."]
    wrong = tuple(word.strip() for word in distractors)
    return Item(name, join(stretches, [key.strip()]), (wrong,), support=support.strip())


def join(stretches: Sequence[str], keys: Sequence[str]) -> Cloze:
    """The passage in which the keys stand between the stretches of text."""
    text = stretches[0]
    gaps = []
    for key, stretch in zip(keys, stretches[1:], strict=True):
        gaps.append(Span(len(text), len(text) + len(key)))
        text += key + stretch
    return Cloze(text, tuple(gaps))
