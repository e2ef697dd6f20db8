"""Collects what students wrote into gaps that have no options, so that it can be counted too."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from backends.language.spelling import fold
from clozecraft.analysis.answers import BLANK, Pick, Responses
from clozecraft.exam.records import Asked
from clozecraft.tasks.registry import TASKS
from clozecraft.text import one_line

UNKNOWN: Pick = frozenset([BLANK, 0])
_LONGEST = 60
"""Characters of a wrong answer that are kept."""


def is_open(gap: Asked) -> bool:
    return gap.task not in TASKS or TASKS[gap.task].response != "option"


def is_right(gap: Asked, written: str) -> bool:
    return any(fold(gap.options[n]) == fold(written) for n in (0, *gap.also_right))


class Written:
    """Gives each new answer the next free index among its gap's options."""

    def __init__(self, gaps: Sequence[Asked]) -> None:
        self._gaps = gaps
        self._texts = [list(gap.options) for gap in gaps]
        self._places = [
            {fold(text): n for n, text in reversed([*enumerate(gap.options)])} for gap in gaps
        ]

    def pick(self, at: int, written: str | None) -> Pick:
        """None is an answer that the file has lost. Case and the kind of apostrophe never count."""
        if written is None:
            return UNKNOWN
        places, text = self._places[at], fold(one_line(written))
        if text and text not in places and (text := text[:_LONGEST]) not in places:
            places[text] = len(self._texts[at])
            self._texts[at].append(text)
        return frozenset([places[text] if text else BLANK])

    def listed_in(self, responses: Responses) -> Responses:
        """Give each gap its right answers, and then the wrong ones from the commonest down."""
        gaps, moves = list(self._gaps), {}
        for at, gap in enumerate(gaps):
            if not is_open(gap):
                continue
            texts, given = self._texts[at], (one.picks[at] for one in responses.attempts)
            votes = Counter(n for pick in given for n in pick if n != BLANK)
            right = [n for n in (0, *gap.also_right) if self._places[at][fold(texts[n])] == n]
            wrong = sorted((-votes[n], texts[n], n) for n in votes.keys() - right)
            kept = [*right, *(n for _, _, n in wrong)]
            options = tuple(texts[n] for n in kept)
            gaps[at] = replace(gap, options=options, also_right=tuple(range(1, len(right))))
            moves[at] = {BLANK: BLANK} | {old: new for new, old in enumerate(kept)}

        def moved(at: int, pick: Pick) -> Pick:
            return frozenset(map(moves[at].__getitem__, pick)) if at in moves else pick

        attempts = [
            replace(one, picks=[moved(at, pick) for at, pick in enumerate(one.picks)])
            for one in responses.attempts
        ]
        return replace(responses, gaps=tuple(gaps), attempts=attempts)
