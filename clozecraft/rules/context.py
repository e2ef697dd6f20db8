"""A gap as the rules see it."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property

from backends.interface import Focus, Level, Span
from backends.language.interface import Language, WordKind
from backends.language.languages import detect, language
from backends.language.sentences import dictionary_form
from backends.language.spelling import fold
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules.tuning import MEMORY


@dataclass(frozen=True)
class GapContext:
    """It holds all that a rule may depend on, so findings can be cached under it."""

    text: str
    span: Span
    language: Language
    focus: Focus | None
    level: Level | None
    others: tuple[Span, ...]
    """The other gaps within a student's memory."""
    is_question: bool

    @cached_property
    def key(self) -> str:
        return self.text[self.span.start : self.span.end]

    @cached_property
    def key_kind(self) -> WordKind:
        return self.language.kind(dictionary_form(self.text, self.span))

    @cached_property
    def is_term(self) -> bool:
        """It asks for a subject's term, so its options are right or wrong as facts."""
        is_term = self.language.terms.is_term
        return self.focus in (None, "terms") and is_term(self.text, self.span, bool(self.focus))

    @cached_property
    def other_keys(self) -> frozenset[str]:
        return frozenset(fold(self.text[start:end]) for start, end in self.others)

    @cached_property
    def series(self) -> frozenset[str]:
        """The key's fellows, folded, if it is a number, a day or a month."""
        listed = self.language.alternatives(self.text, self.span, None)
        return frozenset(listed.worth if listed and listed.kind in ("numbers", "series") else ())

    @cached_property
    def estimated_level(self) -> Level | None:
        return self.language.level(self.text)

    def is_form_of_key(self, word: str) -> bool:
        return not self.language.lemmas(self.key).isdisjoint(self.language.lemmas(word))


def language_of(passage: Passage) -> Language:
    return language(passage.language or detect(passage.text))


def context_of(exam: Exam, passage: Passage, gap: Gap) -> GapContext:
    """The gap need not be in the passage yet."""
    first, last = (
        bisect_left(passage.gaps, offset, key=lambda other: other.start)
        for offset in (gap.start - MEMORY, gap.end + MEMORY)
    )
    others = tuple(other.span for other in passage.gaps[first:last] if other.start != gap.start)
    return GapContext(
        passage.text,
        gap.span,
        language_of(passage),
        gap.focus,
        exam.level,
        others,
        passage.question,
    )
