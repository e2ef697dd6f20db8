"""Gathers the terms that could stand against a key, and weighs each before any model has."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from math import log1p

from backends.interface import Span
from backends.language.english import wordnet
from backends.language.english.articles import takes_an
from backends.language.english.classes import neighbours
from backends.language.english.dialect import spelled_like
from backends.language.english.grammar import CLOSED
from backends.language.english.terms import facts, kinship, taxonomy
from backends.language.english.terms.families import Family, families_of, listed_as
from backends.language.english.terms.finding import (
    NUMERALS,
    as_a_term,
    found_in,
    is_adjective,
    is_known,
    is_noun,
    is_school_term,
    uncapitalised,
)
from backends.language.english.terms.nouns import (
    ARTICLE,
    entry,
    head_of,
    is_plural,
    plural,
    singular,
)
from backends.language.english.terms.pools import listed_of_shape, merged, with_head
from backends.language.english.terms.quantities import other_quantities
from backends.language.english.terms.shapes import in_figures_of, shape_of
from backends.language.english.words import tags, zipf
from backends.language.sentences import context
from backends.language.spelling import fold
from backends.language.terms import TermOptions

WEIGHTS = kinship.WEIGHTS | {
    "family": 2.5,
    "in the text": 1.6,
    "uses": 0.3,
    "in the pool": 1.6,
    "marked": 1.5,
    "marked nearby": 1.5,
    "other subject": -4.0,
    "stranger": -2.0,
    "loose phrase": -2.5,
    "restates": -6.0,
    "listed with it": 1.2,
    "near it": 1.1,
    "in the question": -3.0,
    "school term": 0.6,
    "same subject": 0.6,
    "listed abbreviation": 1.0,
    "coined": -1.8,
    "goes with the noun": 3.5,
    "other class": -2.5,
    "other shape": -1.0,
    "no plural": -1.5,
    "number": 8.0,
}
"""What each sign adds to a term's worth as an option, on a log scale."""
_OFF_THE_SUBJECT, _SECOND_FAMILY = 0.3, 0.6
"""What counts of a family that is of another subject, or that suits the text less than another."""
_LEAST_CLAIMS, _SIDE_SUBJECT = 6, 0.4
"""So many terms show what a text is about. Another subject needs this share of the first one's."""
_RAREST_SIBLING = 2.0
"""On the Zipf scale."""
_NEAR = 300
"""Characters."""


class EnglishOptions(TermOptions):
    def __init__(
        self,
        text: str,
        gap: Span,
        pool: tuple[str, ...],
        hidden: Sequence[str],
        keys: Sequence[str],
    ) -> None:
        self._keys = {entry(key): key for key in keys}
        self._hidden = {*map(entry, hidden)}
        self._text, self._gap, self._pool = text, gap, pool
        self._key = as_a_term(text, gap)
        self._bare = ARTICLE.sub("", self._key)
        self._entry, self._shape = entry(self._bare), shape_of(self._bare)
        self._own, self._pooled = found_in(text), merged(pool)
        if self._shape == "words" and text[gap.start].isupper() and self._bare == self._key:
            self._key = self._bare = self._in_its_own_case()
        self._is_adjective = self._shape == "words" and is_adjective(fold(self._bare))
        self._is_name = _is_name(self._bare)
        self._quantities = other_quantities(self._key) if self._shape == "quantity" else []

    def proposed(self) -> list[str]:
        if self._shape == "quantity":
            return self._quantities
        found = [*self._own.written.values(), *self._pooled.written.values()]
        written = self._pooled.written | self._own.written
        found += [written.get(own) or uncapitalised(key) for own, key in self._keys.items()]
        listed = [term for family in self._families for term in family.terms]
        if self._shape == "formula" or (self._shape != "words" and self._subject and not listed):
            listed += listed_of_shape(
                self._shape, self._subject if self._shape != "formula" else ""
            )
        if self._shape == "words":
            known = self._entry if taxonomy.has(self._entry) else ""
            listed += [t for t in taxonomy.siblings(known) if zipf(t.lower()) >= _RAREST_SIBLING]
            listed += [
                *with_head(head_of(self._entry), self._subject) * (" " in self._entry),
                *self._swapped(),
            ]
            listed += self._modifiers
        return [*found, *(spelled_like(self._text, term) for term in listed)]

    def written(self, term: str, is_teachers: bool = False) -> str | None:
        if self._shape == "quantity":
            return term if shape_of(term) == "quantity" else None
        term = ARTICLE.sub("", uncapitalised(term) if is_teachers else self._spelled(term))
        own, shape = entry(term), shape_of(term)
        if not own or own == self._entry or own in CLOSED or not self._suits(term, shape):
            return None
        if shape != "words":
            return term if is_teachers else in_figures_of(self._key, self._text, term)
        if _is_name(term):
            term = (
                listed
                if _is_name(listed := listed_as(term) or "")
                and not is_teachers
                and own not in self._own.uses
                else term
            )
        elif self._shape == "words" and not self._is_adjective:
            term = plural(term) or term if is_plural(self._bare) else singular(term)
        if article := ARTICLE.match(self._key):
            term = f"{'the' if article[0].lower() == 'the ' else _article(term)} {term}"
        has_capital = self._text[self._gap.start].isupper() and not self._key[0].isupper()
        has_capital |= self._is_name and not self._text[: self._gap.start].strip()[-1:].isalnum()
        is_plain = term.partition(" ")[0].islower()
        return term[0].upper() + term[1:] if has_capital and is_plain else term

    def worth(self, option: str) -> float:
        return sum(WEIGHTS[name] * value for name, value in self.signs(option))

    def is_right(self, option: str) -> bool:
        own = entry(option)
        return any(own in facts.names_in(text).get(self._entry, ()) for text in self._pool)

    def signs(self, option: str) -> Iterator[tuple[str, float]]:
        """Yield what speaks for and against an option, by the names in `WEIGHTS`."""
        if self._shape == "quantity":
            place = self._quantities.index(option) if option in self._quantities else 0
            yield "number", 1 - place / 50
            return
        own, term = entry(option), uncapitalised(ARTICLE.sub("", option))
        families, kin = families_of(own), dict(kinship.signs(self._entry, own))
        is_marked = own in self._keys
        is_met = is_marked or own in self._own.uses or own in self._pooled.uses
        if self._shape == "words" and self._subjects and not is_met and own not in self._modifiers:
            is_at_home = any(map(self._is_at_home, families))
            yield "other subject", bool(families) and not is_at_home
            yield "stranger", not (families or kin.get("opposite"))
            if not is_at_home:  # a rhyme is no kin
                kin |= {"ending": 0, "beginning": 0}
        yield from kin.items()
        yield "restates", kinship.restates(self._entry, own) and not is_marked
        is_alike = is_marked and is_adjective(fold(term)) == self._is_adjective
        yield "marked", is_alike and (self._is_adjective or is_noun(head_of(term)))
        yield "marked nearby", is_alike and own in self._hidden
        yield "family", max((self._families.get(family, 0) for family in families), default=0)
        yield "same subject", any(family.subject == self._subject for family in families)
        in_text, in_pool = self._own.uses[own], self._pooled.uses[own]
        yield ("in the text" if in_text else "in the pool"), is_met
        yield "uses", log1p(min(8, in_text + in_pool))
        lists = (found.listed_with.get(self._entry, ()) for found in (self._own, self._pooled))
        is_listed = any(own in listed for listed in lists)
        yield "listed with it", is_listed
        # "A noticeable change" is a manner of speaking, and "the DNA helix" may be the key itself.
        is_contrasted = is_listed or kin.get("opposite") or kin.get("kindred modifier")
        if " " in own and is_met and not (is_marked or is_contrasted or families):
            yield (
                "loose phrase",
                bool(kin.get("head")) or (in_text + in_pool < 2 and not is_known(term)),
            )
        yield "near it", own in self._near
        yield "in the question", f" {own} " in self._question and own not in self._hidden
        yield "school term", is_school_term(term)
        yield "coined", " " in own and not (is_met or is_known(term))
        yield "listed abbreviation", self._shape == "abbreviation" and bool(families)
        yield "goes with the noun", own in self._modifiers
        if shape_of(term) != self._shape:
            yield "other shape", 1
        elif self._shape == "words" and own not in self._modifiers:
            head = fold(head_of(term))
            is_alike = (
                "JJ" in tags(head) or is_adjective(head) if self._is_adjective else is_noun(head)
            )
            yield "other class", not is_alike and not kinship.are_siblings(self._entry, own)
            yield "no plural", is_plural(self._bare) and not is_plural(term)

    def _in_its_own_case(self) -> str:
        """Return a capitalised key as its best family has it. "Mercury" may be a metal."""
        best = max(self._families, key=self._families.__getitem__, default=None)
        listed = next((t for t in best.terms if entry(t) == self._entry), "") if best else ""
        if not listed or (not self._key.istitle() and not self._key.islower()):
            return self._key
        return self._key.lower() if listed.islower() else self._text[slice(*self._gap)]

    def _suits(self, term: str, shape: str) -> bool:
        if self._shape != "words" or shape != "words":
            is_sibling = kinship.are_siblings(self._entry, entry(term))
            is_short = self._shape == "words" and shape == "abbreviation" and not self._is_name
            return shape == self._shape or (is_sibling and self._shape != "words") or is_short
        # "Golgi apparatus" stands beside "lysosome", but "Darwin" only beside another name.
        return _is_name(term) == self._is_name

    def _spelled(self, term: str) -> str:
        """A generator may give a name or a symbol in lower case."""
        if (
            not term.islower()
            or tags(term)
            or (entry(term) in self._own.written and self._own.written[entry(term)].islower())
        ):
            return term
        names = [*filter(None, [listed_as(term)]), *taxonomy.spelled(term)]
        return names[0] if names and fold(names[0]) == term else term

    @cached_property
    def _subject(self) -> str:
        subjects = self._own.subjects + self._pooled.subjects
        return max(sorted(subjects), key=subjects.__getitem__, default="")

    @cached_property
    def _subjects(self) -> set[str]:
        """What the texts are about. It is empty if they are too short to tell."""
        found = set()
        for claims in (self._own.subjects, self._own.subjects + self._pooled.subjects):
            if (most := max(claims.values(), default=0)) >= _LEAST_CLAIMS:
                found |= {name for name, count in claims.items() if count >= most * _SIDE_SUBJECT}
        return found

    def _is_at_home(self, family: Family) -> bool:
        """Return whether it is of the texts' subject, or they have others of the key's family."""
        if not self._subjects or family.subject in self._subjects:
            return True
        entries = {*map(entry, family.terms)}
        others = entries - {self._entry}
        return self._entry in entries and (
            _is_name(self._bare) or " " in self._entry or not others.isdisjoint(self._own.uses)
        )

    @cached_property
    def _families(self) -> dict[Family, float]:
        """The key's families, each with how well it suits the text: "root" has two."""
        subjects, uses = self._own.subjects + self._pooled.subjects, self._own.uses
        most = max(subjects.values(), default=0)
        after_number = bool(re.search(r"\d\s?$", self._text[: self._gap.start][-3:]))

        def support(family: Family) -> float:
            seen = sum(
                2 * (entry(t) in uses) + (entry(t) in self._pooled.uses) for t in family.terms
            )
            is_unit = after_number and "unit" in family.kind
            return (
                seen / len(family.terms) ** 0.5
                + subjects[family.subject] / (most or 1)
                + 9 * is_unit
            )

        supports = {family: support(family) for family in families_of(self._bare)}
        best = max(supports.values(), default=0)
        is_everyday = not is_school_term(self._bare)
        return {
            family: _OFF_THE_SUBJECT
            if (is_everyday and subjects[family.subject] * 8 < most and own < 1.5)
            or not self._is_at_home(family)
            else max(_SECOND_FAMILY, own / (best or 1))
            for family, own in supports.items()
        }

    @cached_property
    def _question(self) -> str:
        """The entries of the words that the student reads with the gap."""
        start, end = context(self._text, self._gap)
        if not self._text[start : self._gap.start].strip() and not self._text[self._gap.end :][1:]:
            start = context(self._text, self._gap, 1).start
        around = f"{self._text[start : self._gap.start]} . {self._text[self._gap.end : end]}"
        words = re.findall(r"[\w+⁺⁻]+|[^\w\s-]", around)
        found = (one.entry for one in self._own.mentions if start <= one.span.start < end)
        return f" {' '.join(map(entry, words))} . {' . '.join(found)} "

    @cached_property
    def _near(self) -> set[str]:
        """The terms that stand near some mention of the key."""
        near = set()
        for found in (self._own, *map(found_in, self._pool)):
            places = [one.span.start for one in found.mentions if one.entry == self._entry][:6]
            places += [self._gap.start] * (found is self._own)
            for place in places:
                near |= {one.entry for one in found.mentions if abs(one.span.start - place) < _NEAR}
        return near

    @cached_property
    def _modifiers(self) -> list[str]:
        """For the "ionic" of "ionic bond", the first words of the other bonds."""
        noun, key = entry(neighbours(self._text, self._gap)[1]), fold(self._bare)
        if not noun or noun in CLOSED or not is_noun(noun):
            # The noun is left unsaid in "Which kind of bond is this? Ionic".
            unsaid = (one for one in self._question.split() if families_of(f"{key} {one}"))
            if not (noun := next(unsaid, "")):
                return []
        whole = f"{key} {noun}"
        terms = [entry(term) for family in families_of(whole) for term in family.terms]
        if is_known(whole) or entry(whole) in self._own.uses or self._is_adjective:
            terms += [*self._own.uses, *self._pooled.uses]
        return [term.removesuffix(f" {noun}") for term in terms if term.endswith(f" {noun}")]

    def _swapped(self) -> Iterator[str]:
        """Yield the key with one word changed for its sibling or its opposite."""
        words = self._bare.split()
        for at, word in enumerate(words):
            numerals = [one for series in NUMERALS if at and word in series for one in series]
            if (own := entry(word)) in CLOSED and not numerals:
                continue
            can_oppose = word.islower() and (
                len(words) == 1 or word != head_of(self._bare) or not at
            )
            others = numerals or wordnet.opposites(word) * can_oppose
            if len(words) > 1 and not numerals:
                subjects = (self._subject, *(family.subject for family in self._families))
                others += [t for f in families_of(own) if f.subject in subjects for t in f.terms]
            for other in others:
                other = plural(other) or other if is_plural(word) else other
                if " " not in other and other not in words:
                    yield " ".join([*words[:at], other, *words[at + 1 :]])


def _is_name(term: str) -> bool:
    return term[:1].isupper() and head_of(term)[:1].isupper()


def _article(term: str) -> str:
    return "an" if takes_an(term) else "a"
