"""What a term's gap, its text and its subject say about the options that it wants."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from backends.interface import Span
from backends.language.english.classes import neighbours
from backends.language.english.grammar import CLOSED
from backends.language.english.terms.facts import names_in
from backends.language.english.terms.families import Family, families_of
from backends.language.english.terms.finding import (
    as_a_term,
    found_in,
    is_adjective,
    is_known,
    is_noun,
    is_school_term,
)
from backends.language.english.terms.lists import (
    TermList,
    lists_of,
    lists_offering,
    nouns_after,
    spellings,
    subjects_of,
)
from backends.language.english.terms.nouns import ARTICLE, ASIDE, entry, head_of
from backends.language.english.terms.pools import merged
from backends.language.english.terms.shapes import shape_of
from backends.language.sentences import context
from backends.language.spelling import fold

_OFF_THE_SUBJECT, _SECOND_SENSE = 0.3, 0.6
"""What counts of a sense that is of another subject, or that suits the text less than another."""
_LEAST_CLAIMS, _SIDE_SUBJECT = 6, 0.4
"""So many terms show what a text is about. Another subject needs this share of the first one's."""
_NEAR = 300
"""Characters."""
_MOST_FELLOWS = 24


class Setting:
    """`pool` has other texts, `hidden` the keys of the gaps nearby, and `keys` the marked ones."""

    def __init__(
        self,
        text: str,
        gap: Span,
        pool: tuple[str, ...] = (),
        hidden: Sequence[str] = (),
        keys: Sequence[str] = (),
    ) -> None:
        self.text, self.gap, self.pool = text, gap, pool
        self.keys = {entry(key): key for key in (key.rstrip(".,;:") for key in keys)}
        self.hidden = {*map(entry, hidden)}
        marked = as_a_term(text, gap)
        self.key, self.aside = ASIDE.sub("", marked), "".join(ASIDE.findall(marked))
        self.bare = ARTICLE.sub("", self.key)
        self.entry, self.shape = entry(self.bare), shape_of(self.bare)
        self.own, self.pooled = found_in(text), merged(pool)
        if self.shape == "words" and text[gap.start].isupper() and self.bare == self.key:
            self.key = self.bare = self._in_its_own_case()
        self.is_adjective = self.shape == "words" and is_adjective(fold(self.bare))
        self.is_name = is_name(self.bare)

    def has_met(self, own: str) -> bool:
        return own in self.keys or own in self.own.uses or own in self.pooled.uses

    @cached_property
    def _claims(self) -> Counter[str]:
        return self.own.subjects + self.pooled.subjects

    @cached_property
    def subject(self) -> str:
        return max(sorted(self._claims), key=self._claims.__getitem__, default="")

    @cached_property
    def subjects(self) -> set[str]:
        """What the texts are about. It is empty if they are too short to tell."""
        found = set()
        for claims in (self.own.subjects, self._claims):
            if (most := max(claims.values(), default=0)) >= _LEAST_CLAIMS:
                found |= {name for name, count in claims.items() if count >= most * _SIDE_SUBJECT}
        return found

    def is_at_home(self, family: Family) -> bool:
        """Return whether it is of the texts' subject, or they have others of the key's family."""
        if not self.subjects or family.subject in self.subjects:
            return True
        entries = {*map(entry, family.terms)}
        others = entries - {self.entry}
        return self.entry in entries and (
            is_name(self.bare) or " " in self.entry or not others.isdisjoint(self.own.uses)
        )

    @cached_property
    def families(self) -> dict[Family, float]:
        """The key's families, each with how well it suits the text: "root" has two."""
        most = max(self._claims.values(), default=0)
        after_number = bool(re.search(r"\d\s?$", self.text[: self.gap.start][-3:]))
        supports = {
            family: self._support(family.subject, [*map(entry, family.terms)])
            + 9 * (after_number and "unit" in family.kind)
            for family in families_of(self.bare)
        }
        best = max(supports.values(), default=0)
        is_everyday = not is_school_term(self.bare)
        return {
            family: _OFF_THE_SUBJECT
            if (is_everyday and self._claims[family.subject] * 8 < most and own < 1.5)
            or not self.is_at_home(family)
            else max(_SECOND_SENSE, own / (best or 1))
            for family, own in supports.items()
        }

    @cached_property
    def lists(self) -> list[tuple[TermList, float]]:
        """The lists of the key's senses, each with how well it suits the text."""
        return self._suited(lists_of(self.bare))

    @cached_property
    def _best_list(self) -> TermList | None:
        return max(self.lists, key=lambda pair: pair[1])[0] if self.lists else None

    @cached_property
    def lists_of_parts(self) -> list[tuple[str, TermList, float]]:
        """For a phrase, the lists of its longest parts that have any, each after its part."""
        words = self.bare.split()
        for size in range(len(words) - 1, 0, -1):
            parts = (" ".join(words[at : at + size]) for at in range(len(words) - size + 1))
            own = [(part, *pair) for part in parts for pair in self._suited(lists_of(part))]
            if own := [found for found in own if found[1].subject == self.subject]:
                return own
        return []

    @cached_property
    def fellows(self) -> dict[str, tuple[str, float]]:
        """By entry, the terms that lists have beside the key, as written and with how often."""
        counts, written = Counter[str](), {}
        for one, suits in self._suited(lists_offering(self.bare)):
            for own, term in {entry(one.term): one.term, **one.wrong}.items():
                counts[own] += round(10 * suits)
                written[own] = term
        del counts[self.entry]
        return {own: (written[own], n / 10) for own, n in counts.most_common(_MOST_FELLOWS)}

    @cached_property
    def second_answers(self) -> set[str]:
        """The pool's other names for the key, and what its likeliest sense overlaps."""
        found = {own for text in self.pool for own in names_in(text).get(self.entry, ())}
        if best := self._best_list:
            found |= best.overlapping - best.wrong.keys()
        return found

    def is_of_another_sense(self, own: str) -> bool:
        """Return whether it goes with a sense not meant, as "phylum" with a magnet's domain."""
        best = self._best_list
        if not best or best.subject != self.subject or own in best.wrong or self.has_met(own):
            return False
        others = {one.subject for one, _ in self.lists} - self.subjects
        return (
            bool(self.subjects and others & (its := subjects_of(own))) and self.subject not in its
        )

    @cached_property
    def question(self) -> str:
        """The entries of the words that the student reads with the gap."""
        text, gap = self.text, self.gap
        start, end = context(text, gap)
        if not text[start : gap.start].strip() and not text[gap.end :][1:]:
            start = context(text, gap, 1).start
        around = f"{text[start : gap.start]} . {text[gap.end : end]}"
        words = re.findall(r"[\w+⁺⁻]+|[^\w\s-]", around)
        found = (one.entry for one in self.own.mentions if start <= one.span.start < end)
        return f" {' '.join(map(entry, words))} . {' . '.join(found)} "

    @cached_property
    def near(self) -> set[str]:
        """The terms that stand near some mention of the key."""
        near = set()
        for found in (self.own, *map(found_in, self.pool)):
            places = [one.span.start for one in found.mentions if one.entry == self.entry][:6]
            places += [self.gap.start] * (found is self.own)
            for place in places:
                near |= {one.entry for one in found.mentions if abs(one.span.start - place) < _NEAR}
        return near

    @cached_property
    def modifiers(self) -> list[str]:
        """For the "ionic" of "ionic bond", the first words of the other bonds."""
        noun, key = entry(neighbours(self.text, self.gap)[1]), fold(self.bare)
        if not noun or noun in CLOSED or not is_noun(noun):
            # The noun is left unsaid in "Which kind of bond is this? Ionic".
            unsaid = (
                word
                for word in self.question.split()
                if families_of(f"{key} {word}") or lists_of(f"{key} {word}")
            )
            if not (noun := next(unsaid, "") or self._usual_noun()):
                return []
        whole = f"{key} {noun}"
        terms = [own for one in lists_of(whole) for own in one.wrong]
        terms += [entry(term) for family in families_of(whole) for term in family.terms]
        if is_known(whole) or entry(whole) in self.own.uses or self.is_adjective:
            terms += [*self.own.uses, *self.pooled.uses]
        return [term.removesuffix(f" {noun}") for term in terms if term.endswith(f" {noun}")]

    def support_for(self, one: TermList) -> float:
        """Return how far the texts are about the list's subject, and about its terms."""
        return self._support(one.subject, [*one.wrong, *one.overlapping])

    def _usual_noun(self) -> str:
        """Return the noun that suits the texts best, for a key that is only a part of terms."""
        nouns = nouns_after(self.entry) if not self.lists else []
        supports = {
            noun: self._support(one.subject, [entry(one.term), *one.wrong])
            for noun in nouns
            for one in lists_of(f"{self.entry} {noun}")
        }
        return max(supports, key=supports.__getitem__, default="")

    def _suited(self, lists: Sequence[TermList]) -> list[tuple[TermList, float]]:
        supports = [*map(self.support_for, lists)]
        best = max(supports, default=0)
        is_plain_word = " " not in self.entry and not is_school_term(self.bare)
        return [
            (one, max(_OFF_THE_SUBJECT, (own / best) ** 2 if best else 1))
            if not (is_plain_word and self.subjects) or one.subject in self.subjects or own > 1
            else (one, _OFF_THE_SUBJECT)
            for one, own in zip(lists, supports, strict=True)
        ]

    def _support(self, subject: str, entries: Sequence[str]) -> float:
        seen = sum(2 * (own in self.own.uses) + (own in self.pooled.uses) for own in entries)
        return seen / max(1, len(entries)) ** 0.5 + self.shares.get(subject, 0)

    @cached_property
    def shares(self) -> dict[str, float]:
        """How many of the texts' terms each subject claims, beside the one that claims most."""
        claims = self._claims
        return {subject: count / max(claims.values()) for subject, count in claims.items() if count}

    def _in_its_own_case(self) -> str:
        """Return a capitalised key as its best family has it. "Mercury" may be a metal."""
        best = max(self.families, key=self.families.__getitem__, default=None)
        known = [t for t in best.terms if entry(t) == self.entry] if best else spellings(self.bare)
        if not known or (not self.key.istitle() and not self.key.islower()):
            return self.key
        return (
            self.key.lower() if known[0].islower() else ASIDE.sub("", self.text[slice(*self.gap)])
        )


def is_name(term: str) -> bool:
    return term[:1].isupper() and head_of(term)[:1].isupper()
