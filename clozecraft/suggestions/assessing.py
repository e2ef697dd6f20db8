"""Weighs how tempting a word is against how unfair it would be."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import exp

from backends.english.articles import article_before, takes_an
from backends.english.sentences import dictionary_form
from backends.english.spelling import fold, folded_words
from backends.english.words import lemmas, root, tags, zipf
from backends.interface import Candidate, Span
from clozecraft.wording.forms import FUNCTION_WORD, agree, form_in_place
from clozecraft.wording.grammar import CLOSED
from clozecraft.wording.non_words import is_unknown
from clozecraft.wording.numbers import other_numbers, same_series
from clozecraft.wording.phrases import same_meaning
from clozecraft.wording.variants import same_word

_DOUBTFUL_FIT, _DOUBTFUL_RISK = 0.45, 0.2
"""From either on, a word is marked, and chosen only if nothing else is left."""
_RISK_PENALTY = 9.0
_GIVE_AWAY, _ODD = 1e-4, 0.05
_NOUN_OR_VERB = ({"N"}, {"V"}, {"N", "V"})
_NEAR = 45
"""Characters on each side of a gap."""


@dataclass(frozen=True)
class Suggestion:
    text: str
    tempting: float
    """The ranker's score."""
    also_fits: float
    blends_in: float = 1
    """Lower if a student could rule it out by its shape alone."""
    trust: float = 1
    """Teachers seldom offer a right word, so the judge counts less against their favourites."""

    @property
    def risk(self) -> float:
        return self.also_fits / self.trust

    def warily(self) -> "Suggestion":
        """Teachers set near-synonyms side by side where they have seen that the context parts
        them. In a gap that no teacher chose, the judge counts for more, and against every word."""
        return replace(self, trust=0.6)

    @property
    def score(self) -> float:
        return self.tempting * self.blends_in * exp(-_RISK_PENALTY * self.risk)

    @property
    def might_be_right(self) -> bool:
        return self.also_fits >= _DOUBTFUL_FIT or self.risk >= _DOUBTFUL_RISK


def assess(
    text: str,
    gap: Span,
    words: Sequence[Candidate],
    fits: Sequence[float],
    grammar: bool = False,
    calibrated: bool = False,
) -> list[Suggestion]:
    """`calibrated` means that a score is the chance that a teacher would choose the word."""
    key = dictionary_form(text, gap)
    article, form = article_before(text, gap), form_in_place(text, gap)
    around = f"{text[max(0, gap.start - _NEAR) : gap.start]} {text[gap.end : gap.end + _NEAR]}"
    # "In" or "the" may well come twice in a line.
    neighbours = {root(near) for near in folded_words(around) if near not in CLOSED}
    suggestions = []
    for word, fit in zip(words, fits, strict=True):
        blends_in = 1 if grammar else _likeness(key, form, word.text)
        if article and takes_an(word.text) != (article == "an"):
            blends_in *= _GIVE_AWAY
        if not grammar and root(fold(word.text)) in neighbours:
            blends_in *= _ODD
        if is_unknown(word.text) and zipf(fold(key)) > 2.5 and word.text not in text:
            blends_in *= _ODD / 5
        if _are_facts(key, word.text):
            fit /= 4
        if same_word(word.text) == same_word(key) or same_meaning(fold(key), fold(word.text)):
            fit = 1
        trust = min(5, max(1, word.score / 0.08)) if calibrated else 1
        suggestions.append(Suggestion(word.text, word.score, fit, blends_in, trust))
    return suggestions


def _are_facts(key: str, word: str) -> bool:
    """Any year, day or city reads well in the place of another. The gap tests which is true."""
    own, other = fold(key), fold(word)
    if other_numbers(key):
        return bool(other_numbers(word))
    return other in same_series(own) or (_is_name(key) and _is_name(word))


def _is_name(word: str) -> bool:
    return word[:1].isupper() and not tags(fold(word)) and zipf(fold(word)) < FUNCTION_WORD


def _likeness(key: str, form: frozenset[str], word: str) -> float:
    own, other = fold(key), fold(word)
    if (" " in own) != (" " in other):
        return _GIVE_AWAY if " " in own else _ODD / 5
    if _is_name(key):
        # An ordinary word among names, or anything long among acronyms.
        is_ordinary = tags(other) or other in CLOSED or zipf(other) > FUNCTION_WORD
        return _GIVE_AWAY if is_ordinary or (key.isupper() and len(word) > len(key) + 2) else 1
    if ("'" in own) != ("'" in other):
        return _ODD
    if own in CLOSED and other in CLOSED:
        return 1
    # "None" and "both" have no form to disagree with a noun's or a verb's.
    if other in CLOSED and not tags(other) and {tag[0] for tag in form} in _NOUN_OR_VERB:
        return _ODD
    if not lemmas(own).isdisjoint(lemmas(other)):
        return _ODD
    return 1 if agree(form, other) else _ODD / 5
