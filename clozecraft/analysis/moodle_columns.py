"""Finds the columns of Moodle's Responses download. In another language their order tells."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from clozecraft.documents.tables import Row

GRADE = re.compile(r"\D+/ ?(\d+(?:[.,]\d+)?)")
_QUESTION_GRADE = re.compile(r"\D*\d+\D*/ ?\d+(?:[.,]\d+)?")
_NUMBERED = re.compile(r"(\D*)(\d+)(\D*)")
_DETAILS = 4
"""State, started, completed and duration, which follow the columns that say who the student is."""


class Columns(NamedTuple):
    responses: list[int]
    right_answers: list[int]
    grade: int | None
    state: int | None
    started: int | None
    completed: int | None
    identity: list[int]
    """Those that say who the student is."""


def has_marks_only(header: Sequence[str]) -> bool:
    """Whether it heads Moodle's Grades or Statistics download."""
    names = [name.strip() for name in header]
    is_grades = any(map(GRADE.fullmatch, names)) and _QUESTION_GRADE.fullmatch(names[-1])
    return bool(is_grades) or "Facility index" in names


def columns_of(rows: Sequence[Row]) -> Columns | None:
    """None unless the first row is the download's header."""
    names = [name.strip().lower() for name in rows[0].cells]

    def column(pattern: str | re.Pattern[str]) -> int | None:
        return next((at for at, name in enumerate(names) if re.fullmatch(pattern, name)), None)

    grade, groups = column(GRADE), defaultdict(list)
    for at, name in enumerate(names):
        if (found := _NUMBERED.fullmatch(name)) and at > (grade or -1):
            groups[(found[1] + found[3]).strip()].append(at)
    if not groups:
        return None
    first = min(own[0] for own in groups.values()) if grade is None else grade
    details = [column(n) for n in ("state|status", "started(?: on)?", "completed")]
    has_details = grade is not None or any(at is not None for at in details)
    has_words = any(len(cell) > 1 for row in rows[1:] for cell in row.cells[first:])
    if "response" in groups and (has_details or has_words):
        responses, keys = groups["response"], groups.get("right answer", [])
    elif first >= _DETAILS and len(groups) <= 3 and _has_times(rows[1:], first - 3):
        responses, keys = _translated(list(groups.values()), rows[1:])
    else:
        return None
    if details[1] is None and first >= _DETAILS and _has_times(rows[1:], first - 3):
        details = [*range(first - _DETAILS, first - 1)]
    state, started, completed = details
    identity = range(min([first, *(at for at in details if at is not None)]))
    return Columns(responses, keys, grade, state, started, completed, list(identity))


def _has_times(rows: Sequence[Row], started: int) -> bool:
    """Whether this column and the next hold times of day, as when attempts start and end."""
    return any(
        len(cells) == 2 and all(re.search(r"\d\s?[:.h時时]\s?\d\d", cell) for cell in cells)
        for row in rows
        if (cells := row.cells[started : started + 2])
    )


def _translated(groups: list[list[int]], rows: Sequence[Row]) -> tuple[list[int], list[int]]:
    """The responses and the right answers, of up to three groups: question, response and right."""
    if len(groups) == 1:
        return groups[0], []
    cells = ({"".join(row.cells[at : at + 1]) for row in rows} - {"", "-"} for at in groups[-1])
    if len(groups) == 3 or all(len(own) <= 1 for own in cells):
        return groups[-2], groups[-1]
    return groups[-1], []
