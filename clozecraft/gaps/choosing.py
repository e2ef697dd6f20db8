"""Picks well-spread words that are worth testing, and whose context settles the answer."""

import random
from bisect import bisect_left, insort
from collections.abc import Sequence
from math import log

from backends.english.spelling import fold
from backends.english.words import lemmas
from backends.interface import Cloze, Span
from clozecraft.exam.model import Passage
from clozecraft.gaps.aim import MIN_DISTANCE, Aim
from clozecraft.gaps.eligible import Word, eligible
from clozecraft.suggestions.choosing import choose
from clozecraft.suggestions.engine import Advice, Engine
from clozecraft.text import count, words

WORDS_PER_GAP = 20
"""About what teachers choose in CLOTH."""
MOST_BY_DEFAULT = 20
_AUDITIONED = 3
"""This many words are tried for each gap that is wanted."""
_CONSIDERED = 16
_UNTRIED = -14.0
_ANY = Aim()


def default_count(text: str) -> int:
    return max(1, min(MOST_BY_DEFAULT, round(len(words(text)) / WORDS_PER_GAP)))


def choose_gaps(
    passage: Passage,
    wanted: int | None,
    seed: int = 0,
    aim: Aim = _ANY,
    engine: Engine | None = None,
) -> list[Span]:
    """Up to `wanted` new gaps, or all that the aim names. Without an engine, rules alone decide."""
    chance = random.Random(seed)
    found = [
        word._replace(worth=word.worth + chance.random() * (1.5 if seed else 0.01))
        for word in eligible(passage.text, aim, engine.rater if engine and not aim.every else None)
    ]
    if aim.every:
        return _every_nth(passage, found, aim.every)[:wanted]
    if aim.words:  # the teacher asked for these very words, so they may stand close together
        return [word.span for word in _spread(passage, found, wanted or len(found), least=1)]
    wanted = wanted or default_count(passage.text)
    if engine and found:
        tried = _spread(passage, found, _AUDITIONED * wanted + 2, MIN_DISTANCE - 1)
        cloze = Cloze(passage.text, tuple(sorted([*passage.cloze.gaps, *(w.span for w in tried)])))
        advice = engine.advise(cloze, grammar=[aim.focus == "grammar"] * len(cloze.gaps))
        fairness = dict(zip(cloze.gaps, map(_fairness, cloze.keys, advice), strict=True))
        found = [w._replace(worth=w.worth + fairness.get(w.span, _UNTRIED)) for w in found]
    return [word.span for word in _spread(passage, found, wanted, MIN_DISTANCE)]


def shortfall(made: int, wanted: int, aim: Aim = _ANY) -> str:
    kind = "worth testing" if aim == _ANY else "of the kind asked for"
    apart = "" if aim.takes_all else f"{MIN_DISTANCE} words apart and "
    return (
        f"Made {made} of the {count(wanted, 'gap')} asked for: there are no more words {kind} "
        f"that are {apart}not already tested."
    )


def _fairness(key: str, advice: Advice) -> float:
    """On a log scale: the context points to the key, and three safe distractors tempt."""
    three = choose(advice.candidates[:_CONSIDERED], 3, key, automatic=True)
    best = [word for word in advice.candidates if word.text in three]
    if len(best) < 3:
        return _UNTRIED
    risk = sum(word.also_fits for word in best)
    return (
        log(advice.settled + 0.01) + 0.4 * log(best[-1].score + 1e-4) - 1.8 * log(1 + risk / 0.05)
    )


def _taken(passage: Passage) -> tuple[list[int], set[str]]:
    """The places of the words in the passage's gaps, and their lemmas."""
    spans = words(passage.text)
    places = [
        place
        for gap in passage.gaps
        for place in range(
            bisect_left(spans, gap.start + 1, key=lambda span: span.end),
            bisect_left(spans, gap.end, key=lambda span: span.start),
        )
    ]
    return places, {lemma for gap in passage.gaps for lemma in lemmas(fold(passage.key(gap)))}


def _room(taken: Sequence[int], word: Word) -> float:
    at = bisect_left(taken, word.first)
    near = taken[max(0, at - 1) : at + 1]
    return min((max(word.first - n, n - word.last) for n in near), default=1e9)


def _spread(passage: Passage, found: Sequence[Word], wanted: int, least: int) -> list[Word]:
    taken, used = _taken(passage)
    ideal = len(words(passage.text)) / (wanted + len(passage.gaps) or 1)
    ranked = sorted(found, key=lambda word: -word.worth)
    chosen: list[Word] = []
    # The best words with plenty of room come first; then less of both is accepted.
    for share, reach in ((0.6, 1), (0.45, 1.4), (0.3, 1.8), (0, 2.2), (0, len(ranked))):
        for word in ranked[: round(reach * wanted)]:
            is_free = _room(taken, word) >= max(least, share * ideal) and used.isdisjoint(
                word.lemmas
            )
            last_resort = word.opens and reach != len(ranked)
            if len(chosen) < wanted and is_free and not last_resort:
                chosen.append(word)
                insort(taken, word.first)
                insort(taken, word.last)
                used |= word.lemmas
    return sorted(chosen)


def _every_nth(passage: Passage, found: Sequence[Word], step: int) -> list[Span]:
    """Counted from the end of the opening sentence. A name or a word used before moves it on."""
    taken, used = _taken(passage)
    later = [word for word in found if not word.opens] or found
    due = later[0].first + step - 1 if later else 0
    chosen = []
    for word in later:
        if word.first >= due and _room(taken, word) > 1 and used.isdisjoint(word.lemmas):
            chosen.append(word.span)
            used |= word.lemmas
            due = word.first + step
    return chosen
