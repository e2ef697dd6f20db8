"""Rules on where a gap stands, and on what the rest of its passage gives away."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from backends.english.sentences import sentences
from backends.english.spelling import fold
from backends.english.words import zipf
from backends.interface import Span
from clozecraft.checks.problem import Problem
from clozecraft.exam.model import Gap, Passage
from clozecraft.gaps.aim import MIN_DISTANCE
from clozecraft.text import words
from clozecraft.wording.forms import FUNCTION_WORD

_NEAR = 2000
"""Characters. A student does not carry a word farther than this."""


def placement_problems(passage: Passage, gap: Gap) -> Iterator[Problem]:
    text, gaps = passage.text, passage.gaps
    number = bisect_left(gaps, gap.start, key=lambda other: other.start)
    yield from _surroundings(
        text, gap.span, gaps[number - 1].span if number else None, passage.question
    )
    key = fold(passage.key(gap))
    places = _places(text)
    if zipf(key) < FUNCTION_WORD and not gap.grammar:
        for start in _near(places.get(key.partition(" ")[0], []), gap):
            at = bisect_left(gaps, start + 1, key=lambda other: other.end)
            is_hidden = at < len(gaps) and gaps[at].start <= start
            if fold(text[start : start + len(key)]) != key or start == gap.start:
                continue
            if not is_hidden:
                reason = f"“{passage.key(gap)}” can be read elsewhere in the passage."
                yield Problem("key-visible", reason, "Test another word, or reword the passage.")
                break
            if start < gap.start:
                yield Problem("key-repeated", "An earlier gap has this key.", "Test another word.")
                break
    for option in gap.distractors:
        word = fold(option.text)
        for start in _near(places.get(word.partition(" ")[0], []), gap):
            at = bisect_left(gaps, start, key=lambda other: other.start)
            is_key = at < len(gaps) and at != number and fold(passage.key(gaps[at])) == word
            if is_key and zipf(word) < FUNCTION_WORD and not option.right:
                reason = f"“{option.text}” is the key of another gap."
                yield Problem("key-offered", reason, "Replace it.", option.text)
                break


@lru_cache(maxsize=5000)
def _surroundings(text: str, gap: Span, before: Span | None, question: bool) -> list[Problem]:
    found = []
    if not question and len(sentences(text)) > 2 and gap.start < sentences(text)[0].end:
        reason = "It is in the opening sentence, which should set the scene."
        found.append(Problem("opening-sentence", reason, "Move it further in."))
    if before:
        spans = words(text)
        first, last = (
            bisect_left(spans, at, key=lambda w: w.start) for at in (before.end, gap.start)
        )
        if last - first + 1 < MIN_DISTANCE:
            reason = "It is so close to the gap before it that each hides the other's context."
            found.append(Problem("too-close", reason, "Remove one of them."))
    return found


def _near(starts: list[int], gap: Gap) -> list[int]:
    return starts[bisect_left(starts, gap.start - _NEAR) : bisect_left(starts, gap.end + _NEAR)]


@lru_cache(maxsize=16)
def _places(text: str) -> dict[str, list[int]]:
    places = defaultdict(list)
    for start, end in words(text):
        places[fold(text[start:end])].append(start)
    return dict(places)
