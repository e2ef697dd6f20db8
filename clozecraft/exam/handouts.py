"""Records an exam as students get it, and finds the recorded gaps in the exam as it is now."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from datetime import datetime
from string import ascii_lowercase, digits

from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.exam.parts import gapselect_parts
from clozecraft.exam.records import Asked, Handout
from clozecraft.exam.shuffling import balanced_orders, orders
from clozecraft.exam.stems import gaps_within
from clozecraft.text import one_line

Orders = list[list[int]]
"""For each gap, its options as printed: 0 is the key, and 1 the first distractor."""
BASE_36 = digits + ascii_lowercase
_AROUND = 20
_MOST_PRESUMED = 2000
"""Gaps. A larger exam is a bank that nobody printed, and a record of it would only slow saving."""


def as_asked(exam: Exam) -> tuple[Asked, ...]:
    return tuple(
        Asked(
            gap.id,
            tuple(option.text for option in passage.options(gap)),
            _around(passage, gap),
            index,
            part,
            gap.marks,
            tuple(n for n, option in enumerate(gap.distractors, start=1) if option.right),
            passage.task,
        )
        for index, passage in enumerate(exam.passages)
        for part, span in enumerate(gapselect_parts(passage))
        for gap in gaps_within(passage, span)
    )


def with_presumed(exam: Exam) -> Exam:
    """An exam of format 1 or 2 with a record of itself, so that its sheets outlast later edits."""
    gaps = [gap for _, gap in exam.gaps()]
    if exam.handouts or not 0 < len(gaps) <= _MOST_PRESUMED:
        return exam
    if not all(gap.distractors for gap in gaps):  # it could not have been exported
        return exam
    return replace(exam, handouts=(Handout(as_asked(exam), presumed=True),))


def new_handout(exam: Exam, versions: int = 0) -> Handout:
    """A record of the exam as it is: on paper in so many versions, or with none for a platform."""
    written = (
        " ".join("".join(BASE_36[n] for n in gap) for gap in orders(exam, version))
        for version in range(versions)
    )
    return Handout(as_asked(exam), f"{datetime.now():%Y-%m-%d %H:%M}", tuple(written))


def with_handout(exam: Exam, handout: Handout) -> Exam:
    """Records it, unless students could not tell it from one that is recorded already."""
    for at, old in enumerate(exam.handouts):
        if _is_repeat(handout, old):
            merged = replace(old, versions=max(old.versions, handout.versions, key=len))
            return replace(exam, handouts=(*exam.handouts[:at], merged, *exam.handouts[at + 1 :]))
    return replace(exam, handouts=(*exam.handouts, handout))


def with_exports_of(exam: Exam, other: Exam) -> Exam:
    """`exam` with the records of what was exported from `other`, another state of it."""
    return replace(exam, handouts=other.handouts, exported=other.exported)


def printed_orders(handout: Handout, version: int) -> Orders:
    if version < len(handout.versions):
        return [[*map(BASE_36.index, gap)] for gap in handout.versions[version].split()]
    assert handout.presumed
    return balanced_orders([(gap.id, len(gap.options)) for gap in handout.gaps], version)


def printings(exam: Exam) -> list[Handout]:
    """The handouts that were, or may have been, on paper. They are numbered from 1."""
    return [handout for handout in exam.handouts if handout.versions or handout.presumed]


def printing_number(exam: Exam, handout: Handout) -> int:
    """The number that the paper handout has, or would get."""
    earlier = printings(exam)
    return 1 + next((n for n, old in enumerate(earlier) if _is_repeat(handout, old)), len(earlier))


def find_again(exam: Exam, asked: Sequence[Asked]) -> list[Gap | None]:
    """For each recorded gap, the exam's gap on the same word, if it still has one."""
    found: list[Gap | None] = [None] * len(asked)
    signs: list[Callable[[Asked], Hashable]] = [
        lambda gap: (gap.id, gap.options[0]),
        lambda gap: (gap.around, gap.options[0]),
        lambda gap: gap.options[0],
    ]
    gaps, free = {gap.id: gap for _, gap in exam.gaps()}, as_asked(exam)
    for sign in signs:
        now, then = defaultdict(list), defaultdict(list)
        for gap in free:
            now[sign(gap)].append(gap.id)
        for at, gap in enumerate(asked):
            if not found[at]:
                then[sign(gap)].append(at)
        for value, places in then.items():
            if len(places) == len(now[value]):
                for at, name in zip(places, now[value], strict=True):
                    found[at] = gaps.pop(name)
        free = tuple(gap for gap in free if gap.id in gaps)
    return found


def _is_repeat(new: Handout, old: Handout) -> bool:
    def seen(handout: Handout) -> list[object]:
        return [replace(gap, around="") for gap in handout.gaps]

    if seen(new) != seen(old):
        return False
    if not old.presumed and bool(new.versions) != bool(old.versions):
        return False
    shared = len(new.versions) if old.presumed else min(len(new.versions), len(old.versions))
    return all(printed_orders(new, n) == printed_orders(old, n) for n in range(shared))


def _around(passage: Passage, gap: Gap) -> str:
    before = passage.text[max(0, gap.start - _AROUND) : gap.start]
    return one_line(f"{before}_{passage.text[gap.end : gap.end + _AROUND]}")
