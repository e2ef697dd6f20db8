"""Candidates that no generator is good at: numbers, phrases, grammar and a teacher's glossary."""

from collections.abc import Sequence
from typing import NamedTuple

from backends.english.spelling import fold
from backends.interface import Candidate, Span
from clozecraft.suggestions.pipeline import Ranking
from clozecraft.wording.grammar import grammar_options
from clozecraft.wording.numbers import other_numbers, same_series
from clozecraft.wording.phrases import other_phrases

_BEST = 0.3
"""The score of the best proposal: about that of a generator's best word."""


class Proposals(NamedTuple):
    worth: dict[str, float]
    """From 0 to 1, before any model has seen them."""
    others: float = 1
    """What the generators' own words are worth beside them."""
    scored: bool = True

    @property
    def words(self) -> list[str]:
        """Those that the models should score."""
        return list(self.worth) if self.scored else []


def proposals(text: str, gap: Span, grammar: bool, glossary: Sequence[str]) -> Proposals:
    key = text[gap.start : gap.end]
    if numbers := other_numbers(key):
        return Proposals({number.text: number.score for number in numbers}, 0, scored=False)
    if (grammar or fold(key).endswith("n't")) and (forms := grammar_options(fold(key))):
        return Proposals(forms, others=0.01)
    if not glossary and (fellows := same_series(fold(key))):
        return Proposals(dict.fromkeys(fellows, 1), others=0.001)
    if glossary:
        return Proposals(dict.fromkeys(glossary, 1), others=0.001)
    if " " in key and (phrases := other_phrases(fold(key))):
        return Proposals(phrases, others=0.1)
    return Proposals({})


def mixed(ranking: Ranking, proposed: Proposals) -> Sequence[Candidate]:
    """Best first."""
    ranked, scores = ranking
    if not proposed.worth:
        return ranked
    # The models have seen few such options, so their scores count for less than usual.
    worth = {
        word: prior * (scores[fold(word)] ** 0.5 if proposed.scored else 1)
        for word, prior in proposed.worth.items()
    }
    scale = _BEST / (max(worth.values()) or 1)
    own = set(map(fold, worth))
    candidates = [Candidate(word, value * scale) for word, value in worth.items()]
    if proposed.others:
        others = (candidate for candidate in ranked if fold(candidate.text) not in own)
        candidates += [Candidate(other.text, other.score * proposed.others) for other in others]
    return sorted(candidates, key=lambda candidate: -candidate.score)
