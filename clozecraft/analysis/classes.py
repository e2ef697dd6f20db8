"""Keeps each class's anonymous answers in the exam."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, count

from backends.errors import ClozecraftError
from backends.language.spelling import fold
from clozecraft.analysis.answers import Attempt, Choice, choices
from clozecraft.analysis.counts import recounted
from clozecraft.analysis.reading import Reading
from clozecraft.analysis.statistics import analyse
from clozecraft.exam.handouts import as_asked
from clozecraft.exam.model import Exam
from clozecraft.exam.records import Sitting

EARLIER = "earlier"
"""The name of the class whose counts an exam of format 2 holds."""
_CORRECTED = 0.2
"""The share of a class's rows that may change in a file that is only corrected."""
_TELLING_ROWS, _TELLING_GAPS = 5, 8
"""Two classes never share this many different rows of answers, to this many gaps, by chance."""


def classes_of(exam: Exam) -> tuple[Sitting, ...]:
    """The exam's classes or, if it has only counts from format 2, those as one class."""
    if exam.classes or not any(gap.results for _, gap in exam.gaps()):
        return exam.classes
    both = zip(as_asked(exam), exam.gaps(), strict=True)
    kept = [(asked, gap.results) for asked, (_, gap) in both if gap.results]
    gaps, counts = zip(*kept, strict=True)
    return (Sitting(EARLIER, gaps, (), counts=counts),)


def class_named(exam: Exam, name: str) -> Sitting:
    classes = classes_of(exam)
    if found := [sitting for sitting in classes if fold(sitting.name) == fold(name)]:
        return found[0]
    names = ", ".join(f"“{sitting.name}”" for sitting in classes) or "none"
    raise ClozecraftError(f"The exam has no class “{name}”. It has {names}.")


def keep(exam: Exam, readings: Iterable[Reading]) -> tuple[Exam, list[Sitting], list[str]]:
    """The exam with these classes too, those classes, and a note on each that it already had."""
    kept, new, notes = list(classes_of(exam)), {}, []
    for reading in readings:
        sitting = _anonymous(reading)
        old = next((other for other in kept if _is_again(exam, reading, sitting, other)), None)
        if old:
            sitting = replace(sitting, name=old.name if old.students else _free(sitting.name, kept))
            kept[kept.index(old)] = sitting
            notes.append(f"These are the answers of “{old.name}” again, and they count once.")
        else:
            kept.append(sitting := replace(sitting, name=_free(sitting.name, kept)))
        new[sitting.name] = sitting
    return recounted(replace(exam, classes=tuple(kept))), list(new.values()), notes


def notes_on(readings: Sequence[Reading]) -> list[str]:
    """What was left out or assumed in reading them."""
    return [
        f"{reading.name}: " * (len(readings) > 1) + note
        for reading in readings
        for note in reading.responses.notes
    ]


def forget(exam: Exam, name: str) -> Exam:
    gone = class_named(exam, name)
    return recounted(replace(exam, classes=tuple(c for c in classes_of(exam) if c != gone)))


def _anonymous(reading: Reading) -> Sitting:
    gaps, attempts = reading.responses.gaps, reading.responses.attempts
    students = sorted((a.anonymous() for a in attempts), key=lambda s: (s.answers, s.grade or 0))
    return Sitting(reading.name, gaps, tuple(students), _roster(attempts), source=reading.source)


def _roster(attempts: Sequence[Attempt]) -> str:
    everyone = sorted([*map(fold, attempt.who)] for attempt in attempts)
    return hashlib.sha256(repr(everyone).encode()).hexdigest()[:8]


def _free(name: str, classes: Sequence[Sitting]) -> str:
    taken = {fold(sitting.name) for sitting in classes}
    names = chain([name], (f"{name} ({number})" for number in count(2)))
    return next(candidate for candidate in names if fold(candidate) not in taken)


def _is_again(exam: Exam, reading: Reading, new: Sitting, old: Sitting) -> bool:
    """Whether `new` is the class `old` once more: the same, corrected, or with late students."""
    if old.counts:
        now = {gap.id: gap.results for gap in analyse(exam, [new]).gaps}
        return all(
            gap.id in now
            and [t.students for t in now[gap.id].tallies] == [t.students for t in counts.tallies]
            for gap, counts in zip(old.gaps, old.counts, strict=True)
        )
    if new.source == old.source:
        return True
    before, after = _rows(old), _rows(new)
    changed = (before - after).total()
    if new.roster == old.roster:
        is_corrected = changed < before.total() and changed <= max(1, _CORRECTED * before.total())
        return not changed or (is_corrected and new.name == old.name)
    if changed:
        return False
    attempts = reading.responses.attempts
    shared = [a for a in attempts if choices(new.gaps, a.anonymous()) in before]
    is_telling = len(before) >= _TELLING_ROWS and len(old.gaps) >= _TELLING_GAPS
    return is_telling or old.roster in (_roster(shared), _roster(attempts[: before.total()]))


def _rows(sitting: Sitting) -> Counter[tuple[Choice, ...]]:
    return Counter(choices(sitting.gaps, student) for student in sitting.students)
