"""Moodle's Responses download."""

from collections import Counter, defaultdict
from collections.abc import Container, Sequence
from itertools import groupby
from typing import Literal

from backends.language.spelling import fold
from clozecraft.analysis.answers import (
    BLANK,
    Attempt,
    MismatchError,
    NoAnswersError,
    Responses,
    share_right,
    who_is,
)
from clozecraft.analysis.moodle_attempts import decimal, is_average, is_finished, start_times
from clozecraft.analysis.moodle_cells import PART, Layout, Question, picks, without_apostrophes
from clozecraft.analysis.moodle_columns import GRADE, Columns
from clozecraft.analysis.moodle_written import answers_in, open_columns
from clozecraft.analysis.written import Written, is_open
from clozecraft.documents.tables import Row
from clozecraft.exam.records import Asked, Handout
from clozecraft.text import count, one_line

Counted = Literal["highest", "first", "last"]


def read_moodle(
    handout: Handout, rows: Sequence[Row], columns: Columns, counted: Counted
) -> Responses:
    header, *body = rows
    body = [Row(place, cells + [""] * (len(header.cells) - len(cells))) for place, cells in body]
    body = [r for r in body if r.cells != header.cells and not is_average(r.cells, columns)]
    finished = [row for row in body if is_finished(row.cells, columns)]
    if not finished:
        raise NoAnswersError("The download has no finished attempt.")
    gaps, written = handout.gaps, Written(handout.gaps)
    opened = open_columns(gaps, finished, columns)
    closed = [at for at, gap in enumerate(gaps) if not is_open(gap)]
    matched = _match([gaps[at] for at in closed], finished, _without(columns, opened))
    out_of = None if columns.grade is None else GRADE.fullmatch(header.cells[columns.grade].strip())
    maximum = decimal(out_of[1]) if out_of else None
    headings = {at: header.cells[at].strip() for at in columns.identity}

    def attempt(row: Row) -> Attempt:
        chosen = [p for question, at in matched for p in picks(question, row.cells[at]) or ()]
        found = dict(zip(closed, chosen, strict=True))
        for column, places in opened.items():
            answers = answers_in(tuple(gaps[at] for at in places), row.cells[column])
            found |= {at: written.pick(at, one) for at, one in zip(places, answers, strict=True)}
        chosen = [found[at] for at in range(len(gaps))]
        grade = None if columns.grade is None else decimal(row.cells[columns.grade])
        share = grade / maximum if maximum and grade is not None else None
        # Certainty-based marking goes beyond these bounds, and then says little of the answers.
        share = share if share is not None and 0 <= share <= 1 else None
        who = tuple(row.cells[at] for at in columns.identity)
        return Attempt(chosen, share, who, row=who_is(0, row, headings, columns.identity[:2]))

    def counting(own: list[Row]) -> Attempt:
        made = [*map(attempt, own)]
        ranks: Sequence[tuple[float, ...]]
        if counted != "highest":
            ranks = start_times(own, columns)
        elif all(one.grade is not None for one in made):
            ranks = [(one.grade or 0,) for one in made]
        else:
            ranks = [(share_right(handout.gaps, [one.picks]),) for one in made]
        best = min if counted == "first" else max
        return made[best(range(len(made)), key=ranks.__getitem__)]

    students, retries = _by_student(finished, columns)
    notes = []
    if retries:
        notes.append(f"Left out {count(retries, 'row')} of later tries: the first try counts.")
    if repeats := len(finished) - retries - len(students):
        notes.append(f"Left out {count(repeats, 'repeated attempt')}: the {counted} one counts.")
    untried = sum(columns.state is not None and row.cells[columns.state] == "-" for row in body)
    if unfinished := len(body) - len(finished) - untried:
        notes.append(f"Left out {count(unfinished, 'unfinished attempt')}.")
    if untried:
        notes.append(f"Left out {count(untried, 'student')} with no attempt.")
    return written.listed_in(Responses(gaps, [*map(counting, students)], notes))


def _without(columns: Columns, taken: Container[int]) -> Columns:
    keys = zip(columns.responses, columns.right_answers, strict=False)
    return columns._replace(
        responses=[at for at in columns.responses if at not in taken],
        right_answers=[key for at, key in keys if at not in taken],
    )


def _by_student(rows: Sequence[Row], columns: Columns) -> tuple[list[list[Row]], int]:
    """Each student's attempts, and how many rows were only further tries within an attempt."""
    students: dict[object, list[Row]] = defaultdict(list)
    retries, goes_on, last = 0, False, None
    for row in rows:
        who = tuple(fold(row.cells[at]) for at in columns.identity)
        started = None if columns.started is None else row.cells[columns.started]
        if goes_on and columns.identity and ((who, started) == last or not (any(who) or started)):
            retries += 1
        else:
            students[who if any(who) else row.place].append(row)
            last = who, started
        # Only the last try of an attempt has a state.
        goes_on = columns.state is not None and not row.cells[columns.state].strip()
    return list(students.values()), retries


def _questions(gaps: Sequence[Asked], layout: Layout) -> list[Question]:
    def question(gap: Asked) -> object:
        groups = {"cloze": gap.passage, "gapselect": (gap.passage, gap.part), "multichoice": gap.id}
        return groups[layout]

    def asked(own: Sequence[Asked]) -> Question:
        options = tuple(tuple(map(one_line, gap.options)) for gap in own)
        return Question(layout, options, tuple(gap.also_right for gap in own))

    return [asked([*own]) for _, own in groupby(gaps, question)]


def _match(
    gaps: Sequence[Asked], rows: Sequence[Row], columns: Columns
) -> list[tuple[Question, int]]:
    """Each of the exam's questions, and its column. A quiz may have them in any order."""
    cells = {column: {row.cells[column] for row in rows} for column in columns.responses}
    options = {one_line(text) for gap in gaps for text in gap.options}
    starts = Counter(
        "multichoice" if cell in options else _layout(cell)
        for own in cells.values()
        for cell in own
        if cell.strip("- ")
    )
    layout: Layout = max(starts, key=starts.__getitem__) if starts else "multichoice"
    questions = _questions(gaps, layout)
    if layout == "gapselect" and not any("'" in cell for own in cells.values() for cell in own):
        # They may have been dropped, and then {its} does not tell which was chosen.
        questions = [*map(without_apostrophes, questions)]
    if len(questions) != len(cells):
        raise MismatchError(
            f"The download has {count(len(cells), 'question')}, and this exam has "
            f"{len(questions)} in the {layout} layout. They are not the same exam."
        )
    keys = dict(zip(columns.responses, columns.right_answers, strict=False))

    def fits(question: Question, column: int) -> bool:
        key = picks(question, rows[0].cells[keys[column]]) if column in keys else None
        # Of several right options, Moodle names the one that the student's shuffle put first.
        pairs = zip(key or (), question.also_right, strict=False)
        agrees = all(pick & {BLANK, 0, *also_right} for pick, also_right in pairs)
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
                "download is of another exam, or the options were changed in Moodle."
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
    if cell.lstrip().startswith("{"):
        return "gapselect"
    return "cloze" if PART.match(cell) else "multichoice"
