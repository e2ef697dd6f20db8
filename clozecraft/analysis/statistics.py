"""Counts a class's answers, gap by gap."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from statistics import StatisticsError, correlation, variance

from clozecraft.analysis.answers import BLANK, Attempt, Pick, Responses
from clozecraft.exam.model import Exam, Option, Results, Tally

_GROUP = 0.27


@dataclass(frozen=True)
class GapAnalysis:
    id: str
    results: Results
    item_rest_correlation: float | None
    blank: int


@dataclass(frozen=True)
class Analysis:
    students: int
    mean: float
    reliability: float | None
    """Cronbach's alpha."""
    gaps: list[GapAnalysis]
    notes: list[str]

    @property
    def results(self) -> dict[str, Results]:
        return {gap.id: gap.results for gap in self.gaps}


def analyse(exam: Exam, responses: Responses) -> Analysis:
    attempts = responses.attempts
    asked = [(gap, passage.options(gap)) for passage, gap in exam.gaps()]
    marks = [gap.marks for gap, _ in asked]
    earned = [
        [
            _earned(pick, options, gap.marks)
            for pick, (gap, options) in zip(a.picks, asked, strict=True)
        ]
        for a in attempts
    ]
    totals = [_total(row, marks, attempt) for row, attempt in zip(earned, attempts, strict=True)]
    top, bottom = _group(totals), _group([-total for total in totals])
    gaps = []
    for number, (gap, options) in enumerate(asked):
        picks = [attempt.picks[number] for attempt in attempts]
        known = {n: mark for n, row in enumerate(earned) if (mark := row[number]) is not None}
        tallies = []
        for at, option in enumerate(options):
            chose = [student for student, pick in enumerate(picks) if pick == {at}]
            groups = (round(sum(group[n] for n in chose), 6) for group in (top, bottom))
            tallies.append(Tally(option.text, option.right, len(chose), *groups))
        sizes = (round(sum(group[student] for student in known), 6) for group in (top, bottom))
        right, lost = sum(map(bool, known.values())), sum(len(pick) > 1 for pick in picks)
        results = Results(tuple(tallies), len(known), right, next(sizes), next(sizes), lost)
        related = None
        with suppress(StatisticsError):  # everyone, or nobody, was right
            related = correlation([*known.values()], [totals[n] - m for n, m in known.items()])
        gaps.append(GapAnalysis(gap.id, results, related, picks.count(frozenset([BLANK]))))
    mean = sum(totals) / len(totals) / sum(marks)
    return Analysis(len(attempts), mean, _alpha(earned), gaps, responses.notes)


def _earned(pick: Pick, options: Sequence[Option], marks: int) -> int | None:
    verdicts = {at != BLANK and options[at].right for at in pick}
    return marks * verdicts.pop() if len(verdicts) == 1 else None


def _total(row: Sequence[int | None], marks: Sequence[int], attempt: Attempt) -> float:
    """Where answers are lost, the platform's grade stands in, or else the rest of the attempt."""
    earned = sum(filter(None, row))
    if None not in row:
        return earned
    known = sum(worth for mark, worth in zip(row, marks, strict=True) if mark is not None)
    share = earned / max(1, known) if attempt.grade is None else attempt.grade
    return round(share * sum(marks), 1)


def _group(totals: Sequence[float]) -> list[float]:
    """For each student, how far they are in the top group. Ties share its last places."""
    room = max(1, int(_GROUP * len(totals) + 0.5)) if len(totals) > 1 else 0
    share = {}
    for total, students in sorted(Counter(totals).items(), reverse=True):
        share[total] = min(1, max(0, room) / students)
        room -= students
    return [share[total] for total in totals]


def _alpha(earned: Sequence[Sequence[int | None]]) -> float | None:
    """It is not given if answers were lost, since those are seldom lost at random."""
    rows = [[mark for mark in row if mark is not None] for row in earned]
    gaps = len(earned[0])
    if gaps < 2 or len(rows) < 2 or any(len(row) < gaps for row in rows):
        return None
    parts, whole = sum(map(variance, zip(*rows, strict=True))), variance(map(sum, rows))
    return gaps / (gaps - 1) * (1 - parts / whole) if whole else None
