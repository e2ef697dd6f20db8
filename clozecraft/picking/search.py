"""Finds an exam's gaps by their words and tags."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from backends.interface import Span
from backends.language.sentences import context
from backends.language.spelling import fold, folded_text
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.exam.stems import BLANK
from clozecraft.text import one_line

SYNTAX = 'words, "a phrase", #tag, #B1,B2 for either, and -word or -#tag to leave out'
_TERM = re.compile(r'(-?)(#|tag:)?(?:"([^"]*)"?|(\S*))')
_FIRST_UNSPACED = "\u0e00"
"""From Thai on come the scripts in which a word may start anywhere."""


@dataclass(eq=False)
class Entry:
    """A gap as a question of its own."""

    passage: Passage
    gap: Gap
    tags: tuple[str, ...]

    @cached_property
    def sides(self) -> tuple[str, str]:
        """The text before and after the gap: its sentence, or all of a bank's question."""
        text, gap = self.passage.text, self.gap
        start, end = Span(0, len(text)) if self.passage.question else context(text, gap.span)
        return text[start : gap.start], text[gap.end : end]

    @property
    def key(self) -> str:
        return self.passage.key(self.gap)

    @property
    def stem(self) -> str:
        return one_line(BLANK.join(self.sides))

    @cached_property
    def folded_tags(self) -> frozenset[str]:
        return frozenset(map(fold, self.tags))

    @cached_property
    def searched(self) -> str:
        options = (text for o in self.gap.distractors for text in (o.text, o.feedback))
        texts = [self.key.join(self.sides), self.gap.feedback, *options, *self.tags]
        return folded_text(" | ".join(texts))


class _Term(NamedTuple):
    text: str
    pattern: re.Pattern[str] | None
    """None for a tag."""
    is_wanted: bool = True

    def passed_by(self, found: Iterable[Entry]) -> list[Entry]:
        text, pattern, is_wanted = self
        if not pattern:
            either = {text, *map(str.strip, text.split(","))}
            return [e for e in found if either.isdisjoint(e.folded_tags) != is_wanted]
        return [
            e for e in found if bool(text in e.searched and pattern.search(e.searched)) == is_wanted
        ]


def entries(exam: Exam) -> list[Entry]:
    return [Entry(passage, gap, exam.tags_of(passage)) for passage, gap in exam.gaps()]


def search(found: Sequence[Entry], query: str, tags: Iterable[str] = ()) -> list[Entry]:
    """Return those that pass every term. A bare word also finds longer ones that begin with it."""
    terms = [_Term(fold(tag), None) for tag in tags]
    for minus, tag, quoted, bare in _TERM.findall(folded_text(query)):
        if text := quoted.strip() or bare:
            terms.append(_Term(text, None if tag else _pattern(text, bool(quoted)), not minus))
    for term in terms:
        found = term.passed_by(found)
    return list(found)


def tag_counts(found: Iterable[Entry]) -> str:
    """Name the tags with how many gaps have each, the most used first."""
    counts = Counter(tag for entry in found for tag in entry.tags)
    return ", ".join(f"{tag} ({number:,})" for tag, number in counts.most_common(20))


def _pattern(text: str, is_whole: bool) -> re.Pattern[str]:
    if text[0] >= _FIRST_UNSPACED:
        return re.compile(re.escape(text))
    # A pattern that begins with plain text is found several times faster.
    at_start = rf"(?<!\w{re.escape(text)})" * text[0].isalnum()
    return re.compile(re.escape(text) + at_start + r"(?!\w)" * is_whole)
