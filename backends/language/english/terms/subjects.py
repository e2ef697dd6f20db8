"""English terms, behind the interface that every language has."""

from functools import lru_cache

from backends.interface import Span
from backends.language.english.terms import asking, facts, kinship, recognising, weights, wording
from backends.language.english.terms.doubts import doubt_signs
from backends.language.english.terms.finding import is_adjective, is_noun, uncapitalised
from backends.language.english.terms.lists import lists_of
from backends.language.english.terms.nouns import (
    ARTICLE,
    bare,
    entry,
    head_of,
    is_plural,
    plural,
)
from backends.language.english.terms.options import EnglishOptions
from backends.language.english.terms.setting import Setting
from backends.language.english.terms.shapes import shape_of
from backends.language.english.words import zipf
from backends.language.spelling import fold
from backends.language.terms import Substitute, TermOptions, Terms

_RARE_IN_A_TERM = 3.6
"""On the Zipf scale. A language test asks for "heavy rain", but not for "chattel slavery"."""
_STRETCH = 6000
"""Characters. A long passage is read three such stretches at a time."""


class EnglishTerms(Terms):
    def is_term(self, text: str, gap: Span, in_a_lesson: bool = False) -> bool:
        return recognising.is_term(*_around(text, gap), in_a_lesson)

    def options(
        self,
        text: str,
        gap: Span,
        pool: tuple[str, ...],
        hidden: tuple[Span, ...],
        keys: tuple[str, ...] = (),
    ) -> TermOptions:
        nearby = [text[start:end] for start, end in hidden]
        return EnglishOptions(Setting(*_around(text, gap), pool, nearby, keys))

    def is_pinned_down(self, text: str, gap: Span) -> bool:
        return wording.is_pinned_down(*_around(text, gap))

    def is_key_term(self, text: str, gap: Span) -> bool:
        return asking.is_key_term(*_around(text, gap))

    def is_taught(self, key: str) -> bool:
        rarest = min((zipf(word) for word in fold(key).split()), default=0)
        if " " in key:
            return rarest < _RARE_IN_A_TERM or bool(lists_of(key))
        return rarest < _RARE_IN_A_TERM and bool(lists_of(key))

    def kinship(self, key: str, word: str) -> float:
        return kinship.kinship(entry(key), entry(word))

    def substitute(self, text: str, gap: Span, word: str) -> Substitute | None:
        return facts.substitute(*_around(text, gap), word)

    def risk(self, text: str, gap: Span, word: str, judged: float) -> float | None:
        if shape_of(text[gap.start : gap.end]) == "quantity":
            return None
        return weights.chances("right", [dict(doubt_signs(*_around(text, gap), word, judged))])[0]

    def are_same(self, one: str, other: str) -> bool:
        return facts.is_same_thing(entry(one), entry(other))

    def agrees(self, key: str, word: str) -> bool:
        if shape_of(key) != "words" or shape_of(word) != "words":
            shapes = shape_of(key), shape_of(word)
            return (
                shapes[0] == shapes[1]
                or shapes == ("words", "abbreviation")
                or kinship.are_siblings(entry(key), entry(word))
            )
        key, word = (bare(fold(term)) for term in (key, word))
        if is_adjective(key) and kinship.are_siblings(entry(key), entry(word)):
            return True
        is_alike = is_noun(head_of(key)) and is_noun(head_of(word))
        is_alike |= kinship.are_siblings(entry(key), entry(word))
        return is_alike and (is_plural(key) == is_plural(word) or not plural(word))

    def has_own_case(self, term: str) -> bool:
        return not uncapitalised(ARTICLE.sub("", term)).islower()


def _around(text: str, gap: Span) -> tuple[str, Span]:
    """Return the text near a gap, and the gap in it. Neighbouring gaps share one excerpt."""
    start = max(0, gap.start // _STRETCH - 1) * _STRETCH
    return _excerpt(text, start), Span(gap.start - start, gap.end - start)


@lru_cache(maxsize=64)
def _excerpt(text: str, start: int) -> str:
    return text[start : start + 3 * _STRETCH]
