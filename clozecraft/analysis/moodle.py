"""Moodle's Responses download."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from typing import Literal, NamedTuple

from backends.english.spelling import fold
from backends.errors import ClozecraftError
from clozecraft.analysis.answers import Attempt, MismatchError, Pick, Responses
from clozecraft.analysis.moodle_cells import Layout, Question, picks
from clozecraft.documents.tables import Row
from clozecraft.exam.model import Exam
from clozecraft.exam.stems import gaps_within
from clozecraft.exports.moodle import gapselect_parts
from clozecraft.text import count, one_line

Counted = Literal["highest", "first", "last"]
_GRADE = re.compile(r"\D+/ ?(\d+(?:[.,]\d+)?)")
_WHO = re.compile(r"name|mail|id number")
_FINISHED: dict[str | None, bool] = {
    **dict.fromkeys(["finished", "submitted"], True),
    **dict.fromkeys(["in progress", "overdue", "never submitted", "not started", "-", ""], False),
}
_DATES = ("%d %B %Y %I:%M %p", "%B %d %Y %I:%M %p", "%Y-%m-%d %H:%M:%S")


class Columns(NamedTuple):
    responses: list[int]
    right_answers: list[int]
    grade: int | None
    state: int | None
    started: int | None
    identity: list[int]
    """Those that say who the student is."""


def columns_of(header: Sequence[str]) -> Columns | None:
    names = [name.strip().lower() for name in header]
    numbered = defaultdict(list)
    for at, name in enumerate(names):
        if found := re.fullmatch(r"(\D+) \d+", name):
            numbered[found[1]].append(at)

    def column(pattern: str | re.Pattern[str]) -> int | None:
        return next((at for at, name in enumerate(names) if re.fullmatch(pattern, name)), None)

    grade, state = column(_GRADE), column("state|status")
    # In another language the responses are the only numbered columns, or the middle of three.
    groups = list(numbered.values())
    translated = groups[len(groups) // 2] if grade and len(groups) % 2 and not state else []
    if not (responses := numbered.get("response", translated)):
        return None
    started = column("started(?: on)?")
    others = [at for at in (state, started, grade, column("question 1")) if at is not None]
    first = grade - 4 if grade and "response" not in numbered else min(responses[:1] + others)
    identity = [at for at, name in enumerate(names) if _WHO.search(name)] or [*range(first)]
    return Columns(responses, numbered.get("right answer", []), grade, state, started, identity)


def read_moodle(exam: Exam, rows: Sequence[Row], columns: Columns, counted: Counted) -> Responses:
    header, *body = rows
    body = [Row(place, cells + [""] * (len(header.cells) - len(cells))) for place, cells in body]
    body = [row for row in body if row.cells != header.cells]
    finished = [row for row in body if _is_finished(row.cells, columns)]
    if not finished:
        raise ClozecraftError("The download has no finished attempt.")
    matched = _match(exam, finished, columns)
    maximum = (
        None if columns.grade is None else _GRADE.fullmatch(header.cells[columns.grade].strip())
    )
    keys = [[o.right for o in passage.options(gap)] for passage, gap in exam.gaps()]
    students: dict[object, list[tuple[object, Attempt]]] = defaultdict(list)
    for row in finished:
        chosen: list[Pick] = []
        for question, column in matched:
            chosen += picks(question, row.cells[column]) or ()
        grade = None if columns.grade is None else _decimal(row.cells[columns.grade])
        share = grade / (_decimal(maximum[1]) or 1) if maximum and grade is not None else None
        right = sum(all(n >= 0 and k[n] for n in p) for p, k in zip(chosen, keys, strict=True))
        rank = (
            (share or 0, right * (share is None)) if counted == "highest" else _start(row, columns)
        )
        # Who they are is used to find their other attempts, and then forgotten.
        who = tuple(fold(row.cells[at]) for at in columns.identity)
        students[who if any(who) else row.place].append((rank, Attempt(chosen, share)))
    best = min if counted == "first" else max
    attempts = [best(own, key=lambda pair: pair[0])[1] for own in students.values()]  # type: ignore[arg-type,return-value]
    notes = []
    if repeats := len(finished) - len(attempts):
        notes.append(f"Left out {count(repeats, 'repeated attempt')}: the {counted} one counts.")
    states = [row.cells[columns.state].strip("- ") for row in body if columns.state is not None]
    if unfinished := max(0, sum(map(bool, states)) - len(finished)):
        notes.append(f"Left out {count(unfinished, 'unfinished attempt')}.")
    return Responses(attempts, notes)


def _is_finished(cells: list[str], columns: Columns) -> bool:
    state = fold(cells[columns.state]) if columns.state is not None else None
    if state in _FINISHED:
        return _FINISHED[state]
    answers = [cells[at].strip() for at in columns.responses]
    if columns.grade is not None:  # the last row may be the class's average, with no responses
        return _decimal(cells[columns.grade]) is not None and any(answers)
    return any(answer.strip("-") for answer in answers)


def _decimal(text: str) -> float | None:
    text = text.strip().replace(",", ".")
    return float(text) if re.fullmatch(r"-?\d+(?:\.\d+)?", text) else None


def _start(row: Row, columns: Columns) -> datetime:
    for layout in _DATES if columns.started is not None else ():
        with suppress(ValueError):
            return datetime.strptime(" ".join(row.cells[columns.started or 0].split()), layout)
    raise ClozecraftError(f"Cannot read when the attempt in {row.place} started, to order them.")


def _questions(exam: Exam, layout: Layout) -> Iterator[Question]:
    for passage in exam.passages:
        groups = [passage.gaps] if passage.gaps else []
        if layout == "multichoice":
            groups = [(gap,) for gap in passage.gaps]
        elif layout == "gapselect" and passage.gaps:
            groups = [tuple(gaps_within(passage, part)) for part in gapselect_parts(passage)]
        for gaps in groups:
            texts = (tuple(one_line(option.text) for option in passage.options(g)) for g in gaps)
            yield Question(layout, tuple(texts))


def _match(exam: Exam, rows: Sequence[Row], columns: Columns) -> list[tuple[Question, int]]:
    """Each of the exam's questions, and its column. A quiz may have them in any order."""
    cells = {column: {row.cells[column] for row in rows} for column in columns.responses}
    starts = Counter(_layout(cell) for own in cells.values() for cell in own if cell.strip("- "))
    layout: Layout = max(starts, key=starts.__getitem__) if starts else "multichoice"
    questions = list(_questions(exam, layout))
    if len(questions) != len(cells):
        raise MismatchError(
            f"The download has {count(len(cells), 'question')}, and this exam has "
            f"{len(questions)} in the {layout} layout. They are not the same exam."
        )
    keys = dict(zip(columns.responses, columns.right_answers, strict=False))

    def fits(question: Question, column: int) -> bool:
        key = picks(question, rows[0].cells[keys[column]]) if column in keys else None
        agrees = not key or all(0 in pick or -1 in pick for pick in key)
        return agrees and all(picks(question, cell) for cell in cells[column])

    in_order = list(zip(questions, cells, strict=True))
    if all(fits(*pair) for pair in in_order):
        return in_order
    possible = {}
    for number, (expected, column) in enumerate(in_order, start=1):
        possible[column] = {n for n, question in enumerate(questions) if fits(question, column)}
        if not possible[column]:
            odd = next((row for row in rows if not picks(expected, row.cells[column])), rows[0])
            raise MismatchError(
                f"Response {number} in {odd.place} is not made of this exam's options. The "
                "download is of another exam, or the options were changed after the export."
            )
    found: dict[int, int] = {}
    while possible:
        column = min(possible, key=lambda at: len(possible[at] - found.keys()))
        if len(left := possible.pop(column) - found.keys()) != 1:
            raise MismatchError(
                "The quiz has its questions in another order, and some cannot be told apart. "
                "Download the responses again with “right answer” ticked."
            )
        found[left.pop()] = column
    return [(question, found[number]) for number, question in enumerate(questions)]


def _layout(cell: str) -> Layout:
    if re.match(r"\s*\D+ 1:", cell):
        return "cloze"
    return "gapselect" if cell.lstrip().startswith("{") else "multichoice"
