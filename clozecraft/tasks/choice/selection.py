"""Picks the set of distractors in which the rules find least."""

from collections.abc import Sequence
from math import fsum, inf, log
from typing import NamedTuple

from clozecraft.exam.model import Difficulty
from clozecraft.rules import tuning
from clozecraft.rules.context import GapContext
from clozecraft.rules.finding import Finding
from clozecraft.rules.hardness import hardness
from clozecraft.rules.rulebook import pair_findings, penalty, set_findings, shown, word_findings
from clozecraft.rules.second_answer import second_answer
from clozecraft.tasks.task import Selection, Suggestion

_LEAST_SCORE = 1e-12
_UNAVOIDABLE = 1000.0
"""The cost of a warning on the set, which is more than any choice of words can make up for."""


class Places(NamedTuple):
    """The places to fill."""

    room: int
    kept: tuple[str, ...] = ()
    """The distractors that stay beside them."""
    barred: tuple[str, ...] = ()
    safe_only: bool = False
    """A place stays empty rather than take a word above the safe risk."""


class _Offer(NamedTuple):
    cost: float
    word: Suggestion


def is_usable(gap: GapContext, word: Suggestion) -> bool:
    """Return whether no rule bars the word itself."""
    return all(_is_waived(gap, word, one) for one in word_findings(gap, word.text) if one.bars)


def select(
    gap: GapContext,
    suggestions: Sequence[Suggestion],
    places: Places,
    difficulty: Difficulty = "normal",
) -> Selection:
    """Fill the places with safe words, and what is left with the safest of the unlikely ones."""
    offers = _offers(gap, suggestions, places)
    safe = [offer for offer in offers if offer.word.also_fits < tuning.SAFE_RISK]
    chosen = _improved(gap, places, _extended(gap, places, [], safe), safe)
    if difficulty != "normal":
        chosen = _at_difficulty(gap, places, chosen, safe, difficulty)
    if not places.safe_only:
        risky = [offer for offer in offers if offer.word.also_fits >= tuning.SAFE_RISK]
        chosen = _extended(gap, places, chosen, sorted(risky, key=lambda o: o.word.also_fits))
    # A warning that names a word is met by leaving a place empty.
    while any(finding.word for finding in _new_warnings(gap, places, chosen)):
        chosen.pop()
    words = sorted(
        (offer.word for offer in chosen),
        key=lambda word: penalty(word_findings(gap, word.text)) - _log_score(word),
    )
    doubts = [
        second_answer(gap, word.text, word.also_fits)._replace(severity="warning")
        for word in words
        if word.also_fits >= tuning.SAFE_RISK
    ]
    return Selection(
        tuple(word.text for word in words),
        _value(gap, places, chosen),
        len(words) == places.room,
        (*doubts, *_new_warnings(gap, places, chosen)),
        tuple(one.name for word in words for one in shown(word_findings(gap, word.text))),
    )


def _is_waived(gap: GapContext, word: Suggestion, warning: Finding) -> bool:
    """A glossary may hold rare terms, and the keys of other gaps."""
    is_rare = warning.rule == "rare-word" and not gap.level
    return word.from_glossary and (is_rare or warning.rule in ("non-word", "key-offered"))


def _offers(gap: GapContext, suggestions: Sequence[Suggestion], places: Places) -> list[_Offer]:
    """Return the words that may be chosen, cheapest first."""
    taken = {
        s for word in (gap.key, *places.kept, *places.barred) for s in gap.language.spellings(word)
    }
    offers = []
    for word in suggestions:
        spellings = gap.language.spellings(word.text)
        if word.also_fits < tuning.LIKELY_RISK and not taken & spellings and is_usable(gap, word):
            taken |= spellings
            found = (*word_findings(gap, word.text), second_answer(gap, word.text, word.also_fits))
            cost = penalty(found) - _log_score(word)
            cost += tuning.CAUTION * word.also_fits * places.safe_only
            if gap.focus == "collocation":
                cost -= tuning.COLLOCATION_BONUS * gap.language.closeness(gap.key, word.text)
            offers.append(_Offer(cost, word))
    return sorted(offers, key=lambda offer: offer.cost)


def _at_difficulty(
    gap: GapContext,
    places: Places,
    normal: Sequence[_Offer],
    offers: Sequence[_Offer],
    difficulty: Difficulty,
) -> list[_Offer]:
    """Swap words of the normal set for easier or harder ones, and never add to its risk."""

    def repriced(offer: _Offer) -> _Offer:
        cost = offer.cost - tuning.HARDNESS_BONUS[difficulty] * hardness(gap, offer.word.text)
        if difficulty == "easier":
            cost += tuning.NEAR_FIT_PENALTY * log(offer.word.also_fits + tuning.NEGLIGIBLE_RISK)
        return offer._replace(cost=cost)

    others = sorted(map(repriced, offers), key=lambda offer: offer.cost)
    found = _improved(gap, places, list(map(repriced, normal)), others, _risk(normal))
    # They go back to their own costs, so that gaps are compared alike at every difficulty.
    return [offer for offer in offers if any(offer.word is one.word for one in found)]


def _risk(chosen: Sequence[_Offer]) -> float:
    return fsum(offer.word.also_fits for offer in chosen)


def _log_score(word: Suggestion) -> float:
    return log(max(word.tempting, _LEAST_SCORE))


def _texts(places: Places, chosen: Sequence[_Offer]) -> tuple[str, ...]:
    return (*places.kept, *(offer.word.text for offer in chosen))


def _goes_with(gap: GapContext, offer: _Offer, others: Sequence[str]) -> bool:
    return not any(shown(pair_findings(gap, other, offer.word.text)) for other in others)


def _extended(
    gap: GapContext, places: Places, chosen: Sequence[_Offer], offers: Sequence[_Offer]
) -> list[_Offer]:
    """Add the first offers that clash with no option, until the places are full."""
    chosen = list(chosen)
    for offer in offers:
        if len(chosen) < places.room and _goes_with(gap, offer, _texts(places, chosen)):
            chosen.append(offer)
    return chosen


def _improved(
    gap: GapContext,
    places: Places,
    chosen: list[_Offer],
    offers: Sequence[_Offer],
    most_risk: float = inf,
) -> list[_Offer]:
    """Make the swap that lowers the set's cost most, until none does. `offers` are sorted."""
    best, lowest = chosen, _cost(gap, places, chosen)
    for leaving in chosen:
        rest = [offer for offer in chosen if offer is not leaving]
        for offer in offers:
            if offer.cost + sum(other.cost for other in rest) >= lowest:
                break
            if offer in chosen or _risk([*rest, offer]) > most_risk:
                continue
            can_join = _goes_with(gap, offer, _texts(places, rest))
            if can_join and (cost := _cost(gap, places, [*rest, offer])) < lowest:
                best, lowest = [*rest, offer], cost
    return chosen if best is chosen else _improved(gap, places, best, offers, most_risk)


def _cost(gap: GapContext, places: Places, chosen: Sequence[_Offer]) -> float:
    together = set_findings(gap, _texts(places, chosen))
    own = sum(offer.cost for offer in chosen)
    return own + penalty(together) + _UNAVOIDABLE * len(shown(together))


def _new_warnings(gap: GapContext, places: Places, chosen: Sequence[_Offer]) -> list[Finding]:
    """Return the warnings on the set, less those that the kept words have among themselves."""
    before = set_findings(gap, places.kept)
    return [one for one in shown(set_findings(gap, _texts(places, chosen))) if one not in before]


def _value(gap: GapContext, places: Places, chosen: Sequence[_Offer]) -> float:
    if not chosen:
        return -inf
    worth = -_cost(gap, places, chosen) / len(chosen)
    return tuning.SET_WEIGHT * worth - tuning.SET_RISK_PENALTY * _risk(chosen)
