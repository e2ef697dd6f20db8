"""Finds words that could be a box's spare ones."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from statistics import median

from backends.interface import Span
from backends.language.spelling import fold
from clozecraft.exam.formatting import testable_in
from clozecraft.exam.model import Exam, Passage
from clozecraft.rules import rulebook
from clozecraft.rules.context import context_of, language_of
from clozecraft.tasks.task import Suggestion
from clozecraft.text import words

_PER_GAP, _MOST = 6, 30
_SAME_STEM = 4
"""Letters. Without a dictionary, words that start alike may be forms of one word."""


def wanted(passage: Passage) -> int:
    return 2 if len(passage.gaps) <= 6 else 3


def from_distractors(
    exam: Exam, passage: Passage, tempting: Sequence[Sequence[Suggestion]]
) -> list[str]:
    """Return each gap's best distractor, then each one's second best. None is in the text."""
    lemmas, text = language_of(passage).lemmas, passage.text
    seen = {lemma for start, end in words(text) for lemma in lemmas(text[start:end])}
    lists = []
    for gap, own in zip(passage.gaps, tempting, strict=True):
        context = context_of(exam, passage, gap)
        new = (word for word in own if seen.isdisjoint(lemmas(word.text)))
        sound = [w for w in new if not rulebook.shown(rulebook.word_findings(context, w.text))]
        seen.update(lemma for word in sound[:_PER_GAP] for lemma in lemmas(word.text))
        lists.append(sound[:_PER_GAP])
    ranks = (sorted(filter(None, rank), key=lambda w: -w.tempting) for rank in zip_longest(*lists))
    return [word.text for rank in ranks for word in rank][:_MOST]


def from_text(passage: Passage) -> list[str]:
    """Return other words of the passage that look like the keys, for want of a model."""
    keys = passage.cloze.keys
    length, has_capitals = median(map(len, keys)), any(key[0].isupper() for key in keys)
    found = {fold(key)[:_SAME_STEM]: "" for key in keys}
    for word in _plain_words(passage):
        if has_capitals or not word[0].isupper():
            found.setdefault(fold(word)[:_SAME_STEM], word)
    return sorted(filter(None, found.values()), key=lambda word: abs(len(word) - length))[:_MOST]


def _plain_words(passage: Passage) -> Iterator[str]:
    text, is_testable = passage.text, testable_in(passage)
    for start, end in words(text):
        is_plain = end - start > 1 and not any(map(str.isdigit, text[start:end]))
        if is_plain and is_testable(Span(start, end)):
            yield text[start:end]
