"""Finds well-spread words that are worth a gap. It needs no read of the passage."""

import random
from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Sequence
from math import inf, log
from typing import NamedTuple

from backends.interface import GapRater, Level, Span
from backends.language.interface import Testable
from backends.language.sentences import sentences
from clozecraft.authoring.aim import Aim, GapRequest
from clozecraft.authoring.listed import find_listed
from clozecraft.exam.formatting import testable_in
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules import tuning
from clozecraft.rules.context import context_of, language_of
from clozecraft.rules.hardness import rarity
from clozecraft.rules.rulebook import penalty, placement_findings
from clozecraft.text import count, words


class Spot(NamedTuple):
    """Words that may become a gap."""

    first: int
    last: int
    """Their places among the passage's words."""
    span: Span
    lemmas: frozenset[str]
    worth: float
    """On a log scale."""
    kind: str = ""


def wanted_count(passage: Passage, request: GapRequest) -> int:
    usual = round(len(words(passage.text)) / tuning.WORDS_PER_GAP)
    return request.count or max(1, min(tuning.MOST_BY_DEFAULT, usual))


def place_gaps(
    exam: Exam, passage: Passage, request: GapRequest, rater: GapRater | None = None
) -> list[Span]:
    """Return new gaps, with no thought for whether fair options exist for them."""
    found = spots(exam, passage, request, rater)
    if request.aim.every:
        chosen = _every_nth(passage, found, request.aim.every)[: request.count]
    elif request.aim.words:  # the teacher asked for these very words, so they may stand close
        chosen = spread(passage, found, request.count or len(found), least=1)
    else:
        chosen = spread(passage, found, wanted_count(passage, request))
    return [spot.span for spot in chosen]


def spots(exam: Exam, passage: Passage, request: GapRequest, rater: GapRater | None) -> list[Spot]:
    """Rate every word that suits the aim. Unless the teacher named it, no rule may warn of it."""
    text, aim, language = passage.text, request.aim, language_of(passage)
    spans, found = words(text), _testable(passage, aim, exam.level)
    chances = rater.rate(text, [spans[one.first] for one in found]) if rater and found else []
    offered = {s for g in passage.gaps for o in g.distractors for s in language.spellings(o.text)}
    is_testable = testable_in(passage)
    noise, result = random.Random(request.seed), []
    for number, (first, last, worth, kind) in enumerate(found):
        span = Span(spans[first].start, spans[last].end)
        if not is_testable(span):
            continue
        key = text[span.start : span.end]
        findings = placement_findings(context_of(exam, passage, Gap("", *span, focus=aim.focus)))
        is_barred = any(finding.bars for finding in findings)
        if not aim.names_words and (is_barred or offered & language.spellings(key)):
            continue
        if chances:
            worth += log(chances[number] + tuning.LEAST_CHANCE)
        else:
            distance = (language.commonness(key) or tuning.BEST_COMMONNESS) - tuning.BEST_COMMONNESS
            worth += tuning.UNRATED - tuning.COMMONNESS_WEIGHT * abs(distance)
        worth += tuning.HARDNESS_BONUS[exam.difficulty] * tuning.HARD_KEY * rarity(language, key)
        worth += noise.random() * (tuning.SEED_NOISE if request.seed else tuning.TIE_BREAK)
        result.append(
            Spot(first, last, span, language.lemmas(key), worth - penalty(findings), kind)
        )
    return result


def spread(
    passage: Passage,
    found: Sequence[Spot],
    wanted: int,
    beside: Sequence[Spot] = (),
    least: int = tuning.MIN_DISTANCE,
) -> list[Spot]:
    """Pick spots at least `least` words from each other, the passage's gaps and those `beside`.

    The best spots with plenty of room come first, and then less of both is accepted.
    """
    taken, used = _taken(passage)
    taken = sorted([*taken, *(place for spot in beside for place in (spot.first, spot.last))])
    used = used.union(*(spot.lemmas for spot in beside))
    even = len(words(passage.text)) / (wanted + len(passage.gaps) + len(beside) or 1)
    ranked = _ranked(found)
    opening = sentences(passage.text)[0].end
    later = [spot for spot in ranked if spot.span.start >= opening]
    passes = [(share * even, later[: round(reach * wanted)]) for share, reach in tuning.SPREADING]
    chosen: list[Spot] = []
    for room, considered in [*passes, (0, ranked)]:
        for spot in considered:
            if len(chosen) == wanted:
                break
            if _room(taken, spot) >= max(least, room) and used.isdisjoint(spot.lemmas):
                chosen.append(spot)
                insort(taken, spot.first)
                insort(taken, spot.last)
                used |= spot.lemmas
    return sorted(chosen)


def shortfall(made: int, wanted: int, request: GapRequest) -> str:
    aim = request.aim
    if request.wants_key_terms:
        return f"Found {count(made, 'key term')} that the text explains. For more, name a number."
    kind = "worth testing" if aim == Aim() else "of the kind asked for"
    fair = f"can be asked fairly, are {tuning.MIN_DISTANCE} words apart and "
    return (
        f"Made {made} of the {count(wanted, 'gap')} asked for: there are no more words {kind} "
        f"that {'' if aim.names_words else fair}are not already tested."
    )


def unmatched(passage: Passage, aim: Aim) -> list[str]:
    """Return the entries of the aim's word list that the passage does not hold in any form."""
    found = find_listed(passage.text, language_of(passage), aim.words) if aim.words else {}
    return [entry for entry, places in found.items() if not places]


def _ranked(found: Sequence[Spot]) -> list[Spot]:
    """Return the best first, with the kinds mixed."""
    better: Counter[str] = Counter()
    places = []
    for spot in sorted(found, key=lambda spot: -spot.worth):
        places.append((tuning.SAME_KIND * better[spot.kind] - spot.worth, spot))
        better[spot.kind] += bool(spot.kind)
    return [spot for _, spot in sorted(places, key=lambda place: place[0])]


def _testable(passage: Passage, aim: Aim, level: Level | None) -> list[Testable]:
    text, language, spans = passage.text, language_of(passage), words(passage.text)
    if not aim.words:
        return language.testable(text, spans, aim.focus, aim.word_class, bool(aim.every), level)
    return sorted(
        one
        for places in find_listed(text, language, aim.words).values()
        for one in places
        if not aim.word_class or language.word_class(text, spans[one.last]) == aim.word_class
    )


def _taken(passage: Passage) -> tuple[list[int], set[str]]:
    """Return the places of the words in the passage's gaps, and their lemmas."""
    spans, lemmas = words(passage.text), language_of(passage).lemmas
    places = [
        place
        for gap in passage.gaps
        for place in range(
            bisect_left(spans, gap.start + 1, key=lambda span: span.end),
            bisect_left(spans, gap.end, key=lambda span: span.start),
        )
    ]
    return places, {lemma for gap in passage.gaps for lemma in lemmas(passage.key(gap))}


def _room(taken: Sequence[int], spot: Spot) -> float:
    """Return the distance in words to the nearest place that is taken."""
    at = bisect_left(taken, spot.first)
    near = taken[max(0, at - 1) : at + 1]
    return min((max(spot.first - n, n - spot.last) for n in near), default=inf)


def _every_nth(passage: Passage, found: Sequence[Spot], step: int) -> list[Spot]:
    """Count from the end of the opening sentence. A name or a word used before moves a gap on."""
    taken, used = _taken(passage)
    opening = sentences(passage.text)[0].end
    later = [spot for spot in found if spot.span.start >= opening] or found
    due = later[0].first + step - 1 if later else 0
    chosen = []
    for spot in later:
        if spot.first >= due and _room(taken, spot) > 1 and used.isdisjoint(spot.lemmas):
            chosen.append(spot)
            used |= spot.lemmas
            due = spot.first + step
    return chosen
