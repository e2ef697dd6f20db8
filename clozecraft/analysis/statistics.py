"""Counts the answers of one class or of several, gap by gap."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import correlation, fmean, variance

from backends.language.spelling import fold
from clozecraft.analysis.answers import Choice, choices
from clozecraft.analysis.written import is_open
from clozecraft.exam.handouts import find_again
from clozecraft.exam.model import Exam
from clozecraft.exam.records import Results, Sitting, Tally
from clozecraft.tasks.registry import as_given

_GROUP = 0.27


@dataclass(frozen=True)
class GapAnalysis:
    id: str
    results: Results
    item_rest_correlation: float | None
    blank: int
    is_gone: bool
    """The exam no longer has the gap that the students were asked."""
    is_dropped: bool
    """It counts for nothing in the scores."""


@dataclass(frozen=True)
class Score:
    mark: float
    out_of: int
    unknown: int
    """How many of the answers that count were lost. With any, the mark is an estimate."""

    @property
    def share(self) -> float:
        return self.mark / max(1, self.out_of)


@dataclass(frozen=True)
class ClassScore:
    name: str
    students: int
    mean: float


@dataclass(frozen=True)
class Analysis:
    students: int
    mean: float
    reliability: float | None
    """Cronbach's alpha."""
    gaps: list[GapAnalysis]
    classes: list[ClassScore]
    scores: list[Score]
    """For each student whose answers are kept, in the classes' order."""

    @property
    def results(self) -> dict[str, Results]:
        return {gap.id: gap.results for gap in self.gaps if not gap.is_gone}


@dataclass
class _Item:
    """One gap, with the answers of every class that was asked it."""

    id: str
    is_gone: bool
    is_dropped: bool
    is_open: bool
    right: dict[str | None, bool] = field(default_factory=dict)
    """For each option that was ever offered."""
    chosen: dict[int, Choice] = field(default_factory=dict)
    shares: dict[int, float] = field(default_factory=dict)
    """What it added to each student's score, where that is known, or would if it counted."""
    counted: list[Results] = field(default_factory=list)
    """By classes whose answers were not kept."""


def analyse(exam: Exam, classes: Sequence[Sitting]) -> Analysis:
    """Marks the options that each class saw, with the second answers that `exam` now accepts."""
    pool: dict[tuple[str, str], _Item] = {}
    exam = as_given(exam)
    asked = [_items(exam, sitting, pool) for sitting in classes]
    marked: list[Score] = []
    summaries = []
    for sitting, items in zip(classes, asked, strict=True):
        if sitting.counts:
            summaries.append(_from_counts(sitting, items))
            continue
        own = list(_scores(sitting, items, first=len(marked)))
        summaries.append(ClassScore(sitting.name, len(own), fmean(score.share for score in own)))
        marked += own
    scores = [score.share for score in marked]
    top, bottom = _group(scores), _group([-score for score in scores])
    gaps = [_gap(item, scores, top, bottom) for item in pool.values()]
    sizes = [summary.students for summary in summaries]
    mean = fmean([summary.mean for summary in summaries], sizes)
    alpha = _alpha([item for item in pool.values() if not item.is_dropped], len(scores))
    return Analysis(sum(sizes), mean, alpha, gaps, summaries, marked)


def _scores(sitting: Sitting, items: Sequence[_Item], first: int) -> Iterator[Score]:
    """Marks each student, and notes their answers in the items, numbered from `first`."""
    counting = [at for at, item in enumerate(items) if not item.is_dropped]
    total = sum(marks := [sitting.gaps[at].marks for at in counting])
    for number, student in enumerate(sitting.students, start=first):
        earned = []
        answers = choices(sitting.gaps, student)
        for item, choice, gap in zip(items, answers, sitting.gaps, strict=True):
            item.chosen[number] = choice
            earned.append(mark := _earned(choice, item, gap.marks))
            if mark is not None:
                item.shares[number] = mark / max(1, total)
        row = [earned[at] for at in counting]
        # The platform's grade includes the gaps that were dropped here.
        grade = student.grade if len(counting) == len(items) else None
        yield Score(_total(row, marks, grade), total, row.count(None))


def _items(exam: Exam, sitting: Sitting, pool: dict[tuple[str, str], _Item]) -> list[_Item]:
    """The item of each of the class's gaps. New ones are added to `pool`."""
    items = []
    for at, gap in enumerate(find_again(exam, sitting.gaps)):
        asked = sitting.gaps[at]
        name = gap.id if gap else asked.id
        new = _Item(name, is_gone=not gap, is_dropped=name in exam.dropped, is_open=is_open(asked))
        item = pool.setdefault((name, asked.options[0]), new)
        offered = {text: n in (0, *asked.also_right) for n, text in enumerate(asked.options)}
        if sitting.counts:
            offered = {tally.text: tally.right for tally in sitting.counts[at].tallies}
            item.counted.append(sitting.counts[at])
        # A word that was accepted stays so for this class, even if it is then replaced.
        now = {t.text: True for t in gap.results.tallies if t.right} if gap and gap.results else {}
        now |= {option.text: option.right for option in gap.distractors} if gap else {}
        if gap and item.is_open:  # only the exam can say which of the students' own words are right
            accepted = {fold(option.text) for option in gap.distractors if option.right}
            now = {text: right or fold(text) in accepted for text, right in offered.items()}
        item.right |= {text: now.get(text, right) for text, right in offered.items()}
        items.append(item)
    return items


def _gap(item: _Item, scores: list[float], top: list[float], bottom: list[float]) -> GapAnalysis:
    def weight(students: Sequence[int], counted: Sequence[Tally | Results]) -> tuple[float, float]:
        return (
            round(sum(top[n] for n in students) + sum(c.top for c in counted), 6),
            round(sum(bottom[n] for n in students) + sum(c.bottom for c in counted), 6),
        )

    tallies = []
    for text, right in item.right.items():
        chose = [student for student, choice in item.chosen.items() if choice == {text}]
        counted = [t for results in item.counted for t in results.tallies if t.text == text]
        students = len(chose) + sum(tally.students for tally in counted)
        tallies.append(Tally(text or "", right, students, *weight(chose, counted)))
    known = item.shares
    results = Results(
        tuple(tallies),
        len(known) + sum(counts.students for counts in item.counted),
        sum(map(bool, known.values())) + sum(_right(counts, item) for counts in item.counted),
        *weight(list(known), item.counted),
        sum(len(c) > 1 for c in item.chosen.values()) + sum(c.unknown for c in item.counted),
        item.is_open,
    )
    related = None
    rest = [round(scores[n] - share * (not item.is_dropped), 9) for n, share in known.items()]
    if len(set(rest)) > 1 and len(set(known.values())) > 1:
        related = correlation([*known.values()], rest)
    blank = sum(choice == {None} for choice in item.chosen.values())
    return GapAnalysis(item.id, results, related, blank, item.is_gone, item.is_dropped)


def _right(counts: Results, item: _Item) -> int:
    """How many of the counted students were right, by the answers that are accepted now."""
    return counts.right + sum(t.students * (item.right[t.text] - t.right) for t in counts.tallies)


def _from_counts(sitting: Sitting, items: Sequence[_Item]) -> ClassScore:
    pairs = zip(sitting.counts, items, strict=True)
    shares = [_right(counts, item) / max(1, counts.students) for counts, item in pairs]
    students = max(1, *(counts.students for counts in sitting.counts))
    marks = [g.marks * (not item.is_dropped) for g, item in zip(sitting.gaps, items, strict=True)]
    return ClassScore(sitting.name, students, fmean(shares, marks) if any(marks) else 0)


def _earned(choice: Choice, item: _Item, marks: int) -> int | None:
    verdicts = {item.right.get(text, False) for text in choice}
    return marks * verdicts.pop() if len(verdicts) == 1 else None


def _total(row: Sequence[int | None], marks: Sequence[int], grade: float | None) -> float:
    """Where answers are lost, the platform's grade stands in, or else the rest of the attempt."""
    earned = sum(filter(None, row))
    if None not in row:
        return earned
    known = sum(worth for mark, worth in zip(row, marks, strict=True) if mark is not None)
    return round((earned / max(1, known) if grade is None else grade) * sum(marks), 1)


def _group(totals: Sequence[float]) -> list[float]:
    """For each student, how far they are in the top group. Ties share its last places."""
    room = max(1, int(_GROUP * len(totals) + 0.5)) if len(totals) > 1 else 0
    share = {}
    for total, students in sorted(Counter(totals).items(), reverse=True):
        share[total] = min(1, max(0, room) / students)
        room -= students
    return [share[total] for total in totals]


def _alpha(items: Sequence[_Item], students: int) -> float | None:
    """It is not given unless every answer is known, since answers are seldom lost at random."""
    if len(items) < 2 or students < 2 or any(i.counted or len(i.shares) < students for i in items):
        return None
    parts = sum(variance(item.shares.values()) for item in items)
    whole = variance(round(sum(item.shares[n] for item in items), 12) for n in range(students))
    return len(items) / (len(items) - 1) * (1 - parts / whole) if whole else None
