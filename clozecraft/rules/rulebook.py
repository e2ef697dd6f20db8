"""Applies the rules. Selection minimises what they find, and `check` prints it.

A rule is a function in `placement`, `words` or `sets`, listed in the table under it.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

from clozecraft.rules.context import GapContext
from clozecraft.rules.finding import Finding
from clozecraft.rules.placement import PLACEMENT_RULES
from clozecraft.rules.second_answer import risk, second_answer
from clozecraft.rules.sets import PAIR_RULES, SET_RULES
from clozecraft.rules.terms import is_usual_for_terms
from clozecraft.rules.tuning import MOST_COMPARED
from clozecraft.rules.words import WORD_RULES

Findings = tuple[Finding, ...]
_REMEMBERED = 8192
"""The editor checks every gap after every edit, and selection meets a word several times."""


@lru_cache(maxsize=_REMEMBERED)
def placement_findings(gap: GapContext) -> Findings:
    return tuple(finding for rule in PLACEMENT_RULES for finding in rule(gap))


@lru_cache(maxsize=_REMEMBERED)
def word_findings(gap: GapContext, word: str) -> Findings:
    """Return what is wrong with a distractor beside the key, whatever the others are."""
    own = [finding for rule in WORD_RULES for finding in rule(gap, word)]
    if gap.is_term:
        own = [finding for finding in own if not is_usual_for_terms(gap, finding, word)]
    return (*own, *pair_findings(gap, gap.key, word))


def pair_findings(gap: GapContext, one: str, other: str) -> Findings:
    return tuple(finding for rule in PAIR_RULES for finding in rule(gap, one, other))


@lru_cache(maxsize=_REMEMBERED)
def set_findings(gap: GapContext, wrong: tuple[str, ...]) -> Findings:
    """Return what is wrong with distractors side by side."""
    pairs = [finding for pair in combinations(wrong, 2) for finding in pair_findings(gap, *pair)]
    return (*pairs, *(finding for rule in SET_RULES if wrong for finding in rule(gap, wrong)))


def option_findings(gap: GapContext, wrong: Sequence[str], risks: Mapping[str, float]) -> Findings:
    """Return all that is wrong with the distractors. `risks` has those that were judged."""
    words = tuple(word for word in wrong[:MOST_COMPARED] if word.strip())
    return (
        *(second_answer(gap, w, risks[w] if w in risks else risk(gap, w)) for w in words),
        *set_findings(gap, words),
        *(finding for word in words for finding in word_findings(gap, word)),
    )


def penalty(findings: Iterable[Finding]) -> float:
    return sum(finding.penalty for finding in findings)


def shown(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.is_shown]
