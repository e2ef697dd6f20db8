"""Finds which form of which word a key is, and moves other words into and out of that form."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from backends.examiner.pairs import UNKNOWN, Column, Vocabulary
from backends.language.english.forms import form_tags
from backends.language.english.grammar import CLOSED
from backends.language.english.words import inflected, is_phrasal_verb, readings, tags, zipf

_UNINFLECTED = ("", "NN", "VB", "VBP", "JJ", "RB")
_FULL_VERBS_TOO = frozenset("have has had having do does did doing done".split())
_MUCH_RARER = 2.0
"""On the Zipf scale. It keeps out "informations"."""


class Form(NamedTuple):
    lemma: str
    tag: str
    """A Penn tag, or nothing for a word that has one form."""

    @property
    def column(self) -> Column:
        columns = {"N": Column.NOUN, "V": Column.VERB, "J": Column.ADJECTIVE}
        return columns.get(self.tag[:1], Column.OTHER)


def form_of_key(
    key: str, possible: frozenset[str], votes: Counter[str], vocabulary: Vocabulary
) -> Form:
    """Among a folded key's `possible` tags, `votes` decide on the class and then on the tag."""
    first, space, rest = key.partition(" ")
    if space:
        verbs = [
            Form(f"{lemma} {rest}", tag)
            for lemma, tag in readings(first)
            if tag[0] == "V"
            and (is_phrasal_verb(key) or vocabulary.number(f"{lemma} {rest}") != UNKNOWN)
        ]
        if verbs and (first not in CLOSED or first in _FULL_VERBS_TOO):
            return max(sorted(verbs), key=lambda form: votes[form.tag])
    if key in CLOSED and key not in _FULL_VERBS_TOO:
        return Form(key, "")
    forms = [Form(lemma, tag) for lemma, tag in _readings(key) if tag in possible]

    def likelihood(form: Form) -> tuple[float, float, bool, float]:
        # Where verbs fit in another tense, "left" is still a verb.
        of_class = sum(share for tag, share in votes.items() if tag[0] == form.tag[0])
        # "Leaves" and "lives" are hardly ever the plurals of "leave" and "live".
        is_usual_plural = form.tag == "NNS" and form.lemma + "s" != key
        return of_class, votes[form.tag], is_usual_plural, zipf(form.lemma)

    return max(forms, key=likelihood, default=Form(key, ""))


def tag_votes(words: list[str], weights: list[float]) -> Counter[str]:
    """How far the words that fit a gap point to each tag. The shares add up to 1 at most."""
    votes: Counter[str] = Counter()
    total = sum(weights)
    for word, weight in zip(words, weights, strict=True):
        own = () if word in CLOSED else tags(word)
        # "Took" says more than "put", which could be five things.
        votes.update({tag: weight / total / len(own) for tag in own})
    return votes


@lru_cache(maxsize=100_000)
def in_form(lemma: str, tag: str) -> str | None:
    """None if the word has no such form in use."""
    if tag in _UNINFLECTED:
        return lemma
    parts = lemma.split()
    head = 0 if tag[0] == "V" else len(parts) - 1
    form = inflected(parts[head], tag) if parts[head] != "be" else None
    if not form and tag == "NNS" and not tags(parts[head]) and not lemma.endswith(("s", "um", "a")):
        form = parts[head] + "s"
    if not form or zipf(form) < zipf(parts[head]) - _MUCH_RARER:
        return None
    return " ".join([*parts[:head], form, *parts[head + 1 :]])


@lru_cache(maxsize=100_000)
def lemma_as(word: str, tag: str) -> str:
    """The dictionary form of a folded word that stands where `tag` is wanted."""
    first, space, rest = word.partition(" ")
    if space and tag[:1] == "V":
        return f"{lemma_as(first, tag)} {rest}"
    alike = [(own == tag, zipf(base), base) for base, own in _readings(word) if own[0] == tag[:1]]
    return max(alike)[2] if alike else word


def _readings(word: str) -> list[tuple[str, str]]:
    """With a guess for a term that the dictionary lacks."""
    guesses = [(word.removesuffix("s") if tag == "NNS" else word, tag) for tag in form_tags(word)]
    return sorted(readings(word) or guesses)
