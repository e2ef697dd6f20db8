"""Gathers the terms that could stand against a key, and writes each as the gap needs it."""

from collections.abc import Iterable, Iterator
from math import log

from backends.language.english import wordnet
from backends.language.english.articles import takes_an
from backends.language.english.dialect import spelled_like
from backends.language.english.grammar import CLOSED
from backends.language.english.terms import kinship, taxonomy, weights
from backends.language.english.terms.families import families_of, listed_as, other_names
from backends.language.english.terms.finding import NUMERALS, uncapitalised
from backends.language.english.terms.nouns import (
    ARTICLE,
    ASIDE,
    entry,
    head_of,
    is_plural,
    plural,
    singular,
)
from backends.language.english.terms.pools import listed_of_shape, with_head
from backends.language.english.terms.quantities import other_quantities
from backends.language.english.terms.setting import Setting, is_name
from backends.language.english.terms.shapes import in_figures_of, shape_of
from backends.language.english.terms.signs import option_signs
from backends.language.english.words import tags, zipf
from backends.language.spelling import fold
from backends.language.terms import TermOptions, Worth

_RAREST_SIBLING = 2.0
"""On the Zipf scale."""
_ALWAYS_WEIGHED, _RHYME = 60, 4
"""Terms of a pool, and letters that a later one shares with the key."""
_LEAST_SCORE, _WRITTEN_POWER = 0.003, 0.5
_SPELLED_OUT = 0.3
"""What is left of a word's score beside an abbreviation, where a student sees it stand out."""
_BEST_NUMBER, _NEXT_NUMBER = 0.5, 0.95
"""The score of the best other quantity, and the share of it that each next one has."""


class EnglishOptions(TermOptions):
    def __init__(self, gap: Setting) -> None:
        self._gap = gap
        self._quantities = []
        if gap.shape == "quantity":
            self._quantities = other_quantities(gap.key, gap.text[: gap.gap.start][-20:])
        self._signs: dict[str, dict[str, float]] = {}

    def proposed(self) -> list[str]:
        gap = self._gap
        if gap.shape == "quantity":
            return self._quantities
        found = [*gap.own.written.values()]
        found += [gap.pooled.written[own] for own in self._few(gap.pooled.written)]
        written = gap.pooled.written | gap.own.written
        found += [written.get(own) or uncapitalised(gap.keys[own]) for own in self._few(gap.keys)]
        listed = [term for one, _ in gap.lists for term in one.wrong.values()]
        listed += [term for term, _ in gap.fellows.values()]
        listed += [term for family in gap.families for term in family.terms]
        if gap.shape == "formula" or (gap.shape != "words" and gap.subject and not listed):
            listed += listed_of_shape(gap.shape, gap.subject if gap.shape != "formula" else "")
        if gap.shape == "words":
            known = gap.entry if taxonomy.has(gap.entry) else ""
            listed += [t for t in taxonomy.siblings(known) if zipf(t.lower()) >= _RAREST_SIBLING]
            listed += with_head(head_of(gap.entry), gap.subject) * (" " in gap.entry)
            listed += [*self._swapped(), *self._from_parts(), *gap.modifiers]
        return [*found, *(spelled_like(gap.text, term) for term in listed)]

    def written(self, term: str, is_teachers: bool = False) -> str | None:
        gap = self._gap
        if gap.shape == "quantity":
            return term if shape_of(term) == "quantity" else None
        term = term if is_teachers else ASIDE.sub("", term)
        term = ARTICLE.sub("", uncapitalised(term) if is_teachers else self._spelled(term))
        if gap.shape not in ("words", shape_of(term)) and not is_teachers:
            term = min((n for n in other_names(term) if shape_of(n) == gap.shape), default=term)
        own, shape = entry(term), shape_of(term)
        if not own or own == gap.entry or own in CLOSED or not self._suits(term, shape):
            return None
        if not is_teachers and gap.is_of_another_sense(own):
            return None
        if shape != "words":
            return term if is_teachers else in_figures_of(gap.key, gap.text, term)
        if is_name(term):
            listed = listed_as(term) or ""
            if is_name(listed) and not is_teachers and own not in gap.own.uses:
                term = listed
        elif gap.shape == "words" and not gap.is_adjective:
            term = plural(term) or term if is_plural(gap.bare) else singular(term)
        if gap.aside and (short := _abbreviation(term)) and shape_of(gap.aside) != "words":
            term += f" ({short}{'s' * (gap.aside.endswith('s') and is_plural(term))})"
        if article := ARTICLE.match(gap.key):
            term = f"{'the' if article[0].lower() == 'the ' else _article(term)} {term}"
        has_capital = gap.text[gap.gap.start].isupper() and not gap.key[0].isupper()
        has_capital |= gap.is_name and not gap.text[: gap.gap.start].strip()[-1:].isalnum()
        is_plain = term.partition(" ")[0].islower()
        return term[0].upper() + term[1:] if has_capital and is_plain else term

    def worth(self, options: dict[str, float]) -> list[Worth]:
        if self._gap.shape == "quantity":
            places = (self._quantities.index(w) if w in self._quantities else 0 for w in options)
            return [Worth(1, _BEST_NUMBER * _NEXT_NUMBER**place) for place in places]
        rows = [self.signs(*pair) for pair in options.items()]
        chances = (weights.chances("tempting", rows), weights.chances("written", rows))
        return [
            Worth(tempts, tempts * written**_WRITTEN_POWER * self._shape_factor(word))
            for word, tempts, written in zip(options, *chances, strict=True)
        ]

    def signs(self, option: str, score: float) -> dict[str, float]:
        if option not in self._signs:
            self._signs[option] = dict(option_signs(self._gap, option))
        return {**self._signs[option], "generator": log(max(score, _LEAST_SCORE))}

    def is_right(self, option: str) -> bool:
        return entry(option) in self._gap.second_answers

    def _shape_factor(self, option: str) -> float:
        stands_out = self._gap.shape == "abbreviation" and shape_of(option) == "words"
        return _SPELLED_OUT if stands_out else 1

    def _few(self, entries: Iterable[str]) -> Iterator[str]:
        """Yield the first of a pool, and of the rest those with some sign of kinship."""
        key, words = self._gap.entry, {*self._gap.entry.split()}
        for number, own in enumerate(entries):
            is_alike = own[:_RHYME] == key[:_RHYME] or own[-_RHYME:] == key[-_RHYME:]
            is_alike |= own in self._gap.near or not words.isdisjoint(own.split())
            if number < _ALWAYS_WEIGHED or is_alike:
                yield own

    def _suits(self, term: str, shape: str) -> bool:
        gap = self._gap
        if gap.shape != "words" or shape != "words":
            is_sibling = kinship.are_siblings(gap.entry, entry(term))
            can_differ = gap.shape == "abbreviation" or "words" not in (gap.shape, shape)
            is_short = gap.shape == "words" and shape == "abbreviation" and not gap.is_name
            return shape == gap.shape or (is_sibling and can_differ) or is_short
        # "Golgi apparatus" stands beside "lysosome", but "Darwin" only beside another name.
        return is_name(term) == gap.is_name

    def _spelled(self, term: str) -> str:
        """A generator may give a name or a symbol in lower case."""
        in_the_text = self._gap.own.written.get(entry(term), "")
        if not term.islower() or tags(term) or in_the_text.islower():
            return term
        names = [*filter(None, [listed_as(term)]), *taxonomy.spelled(term)]
        return names[0] if names and fold(names[0]) == term else term

    def _from_parts(self) -> Iterator[str]:
        """Yield what the lists set against a part of the key, alone and in the part's place."""
        for part, one, _ in self._gap.lists_of_parts if not self._gap.lists else ():
            for term in one.wrong.values():
                yield term
                if term.count(" ") == part.count(" "):
                    yield self._gap.bare.replace(part, term)

    def _swapped(self) -> Iterator[str]:
        """Yield the key with one word changed for its sibling or its opposite."""
        gap = self._gap
        words = gap.bare.split()
        for at, word in enumerate(words):
            numerals = [one for series in NUMERALS if at and word in series for one in series]
            if (own := entry(word)) in CLOSED and not numerals:
                continue
            can_oppose = word.islower() and (len(words) == 1 or word != head_of(gap.bare) or not at)
            others = numerals or wordnet.opposites(word) * can_oppose
            if len(words) > 1 and not numerals:
                subjects = (gap.subject, *(family.subject for family in gap.families))
                others += [t for f in families_of(own) if f.subject in subjects for t in f.terms]
            for other in others:
                other = plural(other) or other if is_plural(word) else other
                if " " not in other and other not in words:
                    yield " ".join([*words[:at], other, *words[at + 1 :]])


def _abbreviation(term: str) -> str:
    return min((name for name in other_names(term) if shape_of(name) != "words"), default="")


def _article(term: str) -> str:
    return "an" if takes_an(term) else "a"
