"""Which rows of Moodle's Responses download are finished attempts, and in what order they came."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime

from backends.errors import ClozecraftError
from backends.language.spelling import fold
from clozecraft.analysis.moodle_columns import Columns
from clozecraft.documents.tables import Row

_FINISHED = {
    **dict.fromkeys(["finished", "submitted"], True),
    **dict.fromkeys(["in progress", "overdue", "never submitted", "not started", "-"], False),
}
_DATES = ("%d %B %Y %I:%M %p", "%B %d %Y %I:%M %p", "%d %B %Y %H:%M", "%Y-%m-%d %H:%M:%S")
_TIME = re.compile(r"(\d\d?):(\d\d)(?::\d\d)?")
_AFTERNOON = re.compile(r"p\.? ?m\b\.?|下午|午後|오후")
_HALF_DAY = re.compile(r"\b[ap]\.? ?m\b\.?|[上下]午|午[前後]|오[전후]")


def is_finished(cells: Sequence[str], columns: Columns) -> bool:
    state = None if columns.state is None else fold(cells[columns.state])
    if state in _FINISHED:
        return _FINISHED[state]
    answers = [cells[at].strip() for at in columns.responses]
    completed = "" if columns.completed is None else cells[columns.completed].strip()
    if completed:
        return completed != "-"
    # A try that was followed by another has neither a state nor a grade.
    if columns.grade is not None and (grade := cells[columns.grade].strip()):
        return decimal(grade) is not None and any(answers)
    return any(answer.strip("-") for answer in answers)


def is_average(cells: Sequence[str], columns: Columns) -> bool:
    """Whether it is a row of averages that Moodle adds, and not a student."""
    details = (columns.state, columns.started, *columns.responses)
    has_grade = columns.grade is not None and decimal(cells[columns.grade]) is not None
    return has_grade and not any(cells[at].strip() for at in details if at is not None)


def decimal(text: str) -> float | None:
    text = text.strip().replace(",", ".").replace("٫", ".")
    return float(text) if re.fullmatch(r"-?\d+(?:\.\d+)?", text) else None


def start_times(rows: Sequence[Row], columns: Columns) -> Sequence[tuple[int, ...]]:
    """Values that sort one student's attempts by when they started."""
    if len(rows) == 1:
        return [()]
    texts = [" ".join(row.cells[columns.started or 0].split()) for row in rows]
    if columns.started is not None:
        for layout in _DATES:
            with suppress(ValueError):
                return [datetime.strptime(text, layout).timetuple()[:6] for text in texts]
        if times := _within_a_month([text.lower() for text in texts]):
            return times
    raise ClozecraftError(
        f"Cannot read when the attempt in {rows[0].place} started, to order them."
    )


def _within_a_month(texts: Sequence[str]) -> list[tuple[int, ...]]:
    """Dates in any language can be put in order if they differ in one number at most."""
    dates, numbers, times = set(), [], []
    for text in texts:
        if not (clock := _TIME.search(text)):
            return []
        hour = int(clock[1])
        if _HALF_DAY.search(text):
            hour = hour % 12 + 12 * bool(_AFTERNOON.search(text))
        date = _HALF_DAY.sub("", text.replace(clock[0], ""))
        dates.add(re.sub(r"\d+", "#", date))
        numbers.append([int(number) for number in re.findall(r"\d+", date)])
        times.append((*numbers[-1], hour, int(clock[2])))
    is_alike = len(dates) == 1 and sum(len(set(n)) > 1 for n in zip(*numbers, strict=True)) <= 1
    return times if is_alike else []
