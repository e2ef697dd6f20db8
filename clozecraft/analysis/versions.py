"""Works out which version of a printed sheet each student had."""

import re
from collections.abc import Callable, Mapping, Sequence

from clozecraft.analysis.answers import MismatchError
from clozecraft.documents.tables import Row
from clozecraft.exam.records import Handout
from clozecraft.exam.shuffling import LETTERS

Score = Callable[[int, int], float]
"""The share of right answers in the row with this index, if it is of that version."""

_VERSION = re.compile(
    r"(?<!uni)versi|versã|fassung|variant|wersja|вариант|booklet|\b(?:test|exam) form"
)
_PREFIX = re.compile(r"^[^\W\d]{3,}[ .:]+")
_LIKELY_VERSIONS = 6
"""How many are tried where nothing records the number printed."""
_CLEARLY, _FAR = 0.15, 0.35
"""Differences in the share of right answers that settle a doubt, and that overrule the sheet."""
_ENOUGH_ANSWERS = 12
_ADD_A_COLUMN = "Add a Version column, or give the one that it has that name."


def versions_of(
    rows: Sequence[Row], headings: Mapping[int, str], handout: Handout, score: Score, sure: bool
) -> list[int]:
    """Each row's version. With `sure`, a stated one is believed whatever its scores."""
    named = [at for at, heading in headings.items() if is_version_heading(heading)]
    if len(named) == 1:
        versions = [_stated(row, named[0], handout) for row in rows]
    elif not (versions := _by_the_scores(rows, named or list(headings), handout, score, headings)):
        versions = [0] * len(rows)
        _check_all_had_the_first(len(rows), handout, score)
    if handout.presumed and not sure:
        _check_unrecorded(versions, handout, score)
    return versions


def is_version_heading(heading: str) -> bool:
    return bool(_VERSION.search(heading))


def _number(cell: str) -> int | None:
    """Of a version written as B, 2 or Version B."""
    name = _PREFIX.sub("", cell).upper()
    if name.isdecimal():
        return int(name) - 1 if len(name) < 3 and 0 < int(name) <= len(LETTERS) else None
    return LETTERS.index(name) if len(name) == 1 and name in LETTERS else None


def _printed(handout: Handout) -> int:
    return max(len(handout.versions), _LIKELY_VERSIONS * handout.presumed)


def _stated(row: Row, column: int, handout: Handout) -> int:
    if not row.cells[column] and len(handout.versions) == 1 and not handout.presumed:
        return 0
    if (version := _number(row.cells[column])) is None:
        raise MismatchError(f"In {row.place} the version is missing, or is not a letter.")
    if version >= len(handout.versions) and not handout.presumed:
        raise MismatchError(
            f"In {row.place} the version is {LETTERS[version]}, which was never printed. The last "
            f"is {LETTERS[len(handout.versions) - 1]}."
        )
    return version


def _by_the_scores(
    rows: Sequence[Row],
    columns: Sequence[int],
    handout: Handout,
    score: Score,
    headings: Mapping[int, str],
) -> list[int]:
    """The versions in a column such as Form or Group, if marking by it clearly fits best."""

    def mean(versions: Sequence[int]) -> float:
        return sum(map(score, range(len(rows)), versions)) / len(rows)

    readings = {}
    for at in columns:
        numbers = [_number(row.cells[at]) for row in rows]
        versions = [n for n in numbers if n is not None and n < _printed(handout)]
        if len(versions) == len(rows) and any(versions):
            readings[at] = versions
    if not readings:
        return []
    best = max(readings, key=lambda at: mean(readings[at]))
    gain = mean(readings[best]) - mean([0] * len(rows))
    # Digits may as well be school years or the students' numbers.
    is_lettered = not rows[0].cells[best][-1].isdigit()
    has_enough = len(rows) * len(handout.gaps) >= 2 * _ENOUGH_ANSWERS
    if gain >= _CLEARLY and (is_lettered or has_enough):
        return readings[best]
    if is_lettered and headings[best] == "form" and gain > -_CLEARLY:
        return readings[best]
    if is_lettered and gain > 0:
        raise MismatchError(
            f"Column {best + 1} may hold the versions. Call it Version if it does, or remove it."
        )
    return []


def _check_all_had_the_first(students: int, handout: Handout, score: Score) -> None:
    """Marked with the wrong key, a good class would look as if it had guessed."""

    def gain(student: int, versions: int) -> float:
        return max(score(student, version) for version in range(versions)) - score(student, 0)

    if (printed := len(handout.versions)) > 1 and any(gain(n, printed) for n in range(students)):
        raise MismatchError(f"It was printed in {printed} versions. {_ADD_A_COLUMN}")
    if handout.presumed and len(handout.gaps) >= 8:
        strays = sum(gain(n, _LIKELY_VERSIONS) >= _FAR + 0.05 for n in range(students))
        if strays > students / 5:
            raise MismatchError(
                f"Some students seem to have had another version than A. {_ADD_A_COLUMN}"
            )


def _check_unrecorded(versions: Sequence[int], handout: Handout, score: Score) -> None:
    """Refuses a version that no record backs, if its students' answers fit another far better."""
    for version in sorted(set(versions) - set(range(len(handout.versions) or 1))):
        students = [n for n, own in enumerate(versions) if own == version]
        means = {
            other: sum(score(n, other) for n in students) / len(students)
            for other in (*range(_LIKELY_VERSIONS), version)
        }
        best = max(means, key=means.__getitem__)
        has_enough = len(students) * len(handout.gaps) >= _ENOUGH_ANSWERS
        if has_enough and means[best] >= max(0.6, means[version] + _FAR):
            raise MismatchError(
                f"The answers given as version {LETTERS[version]} fit version {LETTERS[best]}, "
                f"and nothing records that {LETTERS[version]} was printed. Mend the Version column."
            )
        # Fewer versions are on record, so only answers that fit this one can speak for it.
        if handout.versions and means[version] < max(0.5, means[best]):
            raise MismatchError(
                f"Nothing records that version {LETTERS[version]} was printed. Mend the Version "
                "column, or add --printing 1 if it is right."
            )
