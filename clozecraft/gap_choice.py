"""Picks well-spread words that are worth testing."""

import random
import re
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from backends.english.sentences import sentences
from backends.english.spelling import fold
from backends.english.words import lemmas, tags, zipf
from backends.interface import Span
from clozecraft.exam.model import Passage
from clozecraft.suggestions.offensive import is_offensive
from clozecraft.text import count, words

WORDS_PER_GAP = 20
"""About what teachers choose in CLOTH."""
MOST_BY_DEFAULT = 20
MIN_DISTANCE = 4
"""In words. Closer gaps take away each other's context."""

# The dictionary knows these as nouns, verbs or adverbs, but they test grammar or a fact.
_NOT_VOCABULARY = frozenset(
    "above across against along already although among another any anyone anything around because "
    "been behind being below beside between beyond billion both cannot could does done down during "
    "each eight either eleven else etc ever every everyone everything fifteen fifty forty "
    "five four hundred itself least less might million must neither nine none nothing once onto "
    "ought per percent quite rather really seven several shall should since six someone "
    "anybody did everybody nobody somebody something such ten "
    "thirty though thousand three through toward towards twelve twenty under unless until upon "
    "versus via whatever whether while whose within without yet zero said says thing things".split()
)
_PART_OF_SOMETHING = re.compile(r"[@/\\_=<>]|\w\.\w|(?<![.\w])\.\w")


class _Word(NamedTuple):
    position: int
    span: Span
    lemmas: frozenset[str]
    worth: float


def default_count(text: str) -> int:
    return max(1, min(MOST_BY_DEFAULT, round(len(words(text)) / WORDS_PER_GAP)))


def choose_gaps(passage: Passage, wanted: int, seed: int = 0) -> list[Span]:
    """Up to `wanted` new gaps, apart from each other and from those that the passage has."""
    spans = words(passage.text)
    taken = sorted(
        position
        for gap in passage.gaps
        for position in range(
            bisect_left(spans, gap.start + 1, key=lambda span: span.end),
            bisect_left(spans, gap.end, key=lambda span: span.start),
        )
    )
    used = {lemma for gap in passage.gaps for lemma in lemmas(fold(passage.key(gap)))}
    ideal = len(spans) / max(1, wanted + len(passage.gaps))

    def room(word: _Word) -> float:
        at = bisect_left(taken, word.position)
        return min((abs(word.position - n) for n in taken[max(0, at - 1) : at + 1]), default=1e9)

    chosen: list[Span] = []
    ranked = sorted(_worth_testing(passage.text, spans, seed), key=lambda word: -word.worth)
    # Good words with plenty of room come first; then less of both is accepted.
    for share, least_worth in ((0.8, 0), (0.6, -1), (0.45, -2), (0.3, -3), (0, -3), (0, -1e9)):
        for word in ranked:
            if len(chosen) >= wanted or word.worth < least_worth:
                break
            if room(word) >= max(MIN_DISTANCE, share * ideal) and used.isdisjoint(word.lemmas):
                chosen.append(word.span)
                insort(taken, word.position)
                used |= word.lemmas
    return sorted(chosen)


def shortfall(made: int, wanted: int) -> str:
    return (
        f"Made {made} of the {count(wanted, 'gap')} asked for: there are no more words worth "
        f"testing that are {MIN_DISTANCE} words apart and not already tested."
    )


def _is_optional(word: str, after: str) -> bool:
    """Many words would do in "her [kitchen] window" or "he [quickly] left"."""
    if word.endswith("ly") and "RB" in tags(word):
        return True
    following = match[1] if (match := re.match(r" ([a-z]+)", after)) else "the"
    is_noun = tags(following) & {"NN", "NNS"} and following not in _NOT_VOCABULARY
    return bool(tags(word) & {"JJ", "NN"} and is_noun and zipf(following) < 6.1)


def _worth_testing(text: str, spans: Sequence[Span], seed: int) -> Iterator[_Word]:
    folded = [fold(text[start:end]) for start, end in spans]
    repeats = Counter(lemma for word in folded for lemma in lemmas(word))
    opening = sentences(text)[0].end if spans else 0
    chance = random.Random(seed)
    for position, ((start, end), word) in enumerate(zip(spans, folded, strict=True)):
        plain = text[start:end].islower() and word.isalpha() and len(word) > 2
        if not plain or not tags(word) or word in _NOT_VOCABULARY or is_offensive(word):
            continue
        if zipf(word) > 6.1 or _PART_OF_SOMETHING.search(text[max(0, start - 2) : end + 2]):
            continue
        worth = 1 - abs(zipf(word) - 4.6) + 0.3 * chance.random()
        # A student could copy the key from elsewhere in the passage.
        worth -= 1.5 * (max(repeats[lemma] for lemma in lemmas(word)) > 1)
        worth -= 1.2 * _is_optional(word, text[end : end + 40])
        worth -= 10 * (start < opening)
        yield _Word(position, Span(start, end), lemmas(word), worth)
