"""A gap as the ranker reads it, in training and in use: stem, key and supporting text."""

import re
from bisect import bisect_left
from typing import NamedTuple

from backends.encoder.windows import windows
from backends.interface import Cloze, Span
from backends.language.english.words import zipf
from backends.language.sentences import context
from backends.language.spelling import fold, plain_typography

Words = tuple[str, ...]

GAP = "_"
_WORD = re.compile(r"\w+(?:['-]\w+)*")
_OPTION_WORDS, _WORDS_EACH_SIDE, _SUPPORT_WORDS = 16, 16, 160
_LONGEST_WORD = 40
_NEARBY = 4
"""Support is chosen among this many windows on each side of the gap."""


class Question(NamedTuple):
    stem: Words
    key: Words
    support: Words


def option_words(option: str) -> Words:
    """A capital may be owed to the gap's place, and some data sets have none."""
    return _words(fold(option))[:_OPTION_WORDS]


def questions(cloze: Cloze) -> list[Question]:
    """The support is the stretch of the passage that shares most rare words with stem and key."""
    text = plain_typography(cloze.text)
    starts = [word.start() for word in _WORD.finditer(text)]
    words = _words(text)
    parts = windows(len(words), _SUPPORT_WORDS)
    found = []
    for gap in cloze.gaps:
        start, end = context(cloze.text, gap)
        # An answer that follows its question is a sentence of its own.
        if start and not _WORD.search(text[start : gap.start] + text[gap.end : end]):
            start = context(cloze.text, Span(start - 1, start)).start
        before, after = _words(text[start : gap.start]), _words(text[gap.end : end])
        stem = (*before[-2 * _WORDS_EACH_SIDE + len(after[:_WORDS_EACH_SIDE]) :], GAP)
        stem += after[:_WORDS_EACH_SIDE]
        key = option_words(text[gap.start : gap.end])
        own = range(bisect_left(starts, start), bisect_left(starts, end))
        support = _support(words, parts, own, (*stem, *key)) if len(own) < len(words) else ()
        found.append(Question(stem, key, support))
    return found


def _words(text: str) -> Words:
    return tuple(word[:_LONGEST_WORD] for word in _WORD.findall(text))


def _support(words: Words, parts: list[range], own: range, asked: Words) -> Words:
    rare = {word for word in map(str.lower, asked) if zipf(word) < 5.5}
    here = bisect_left(parts, own.start, key=lambda part: part.stop)

    def worth(number: int) -> tuple[int, int]:
        shared = rare & {words[at].lower() for at in parts[number] if at not in own}
        return len(shared), -abs(number - here)

    best = parts[max(range(max(0, here - _NEARBY), min(len(parts), here + _NEARBY + 1)), key=worth)]
    return words[best.start : best.stop]
