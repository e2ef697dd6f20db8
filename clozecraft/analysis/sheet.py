"""A sheet of answers with a row for each student: typed in, scanned, or from an online form."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import compress

from clozecraft.analysis.answers import (
    Attempt,
    MismatchError,
    NoAnswersError,
    Pick,
    Responses,
    Who,
    share_right,
    who_is,
)
from clozecraft.analysis.sheet_cells import (
    Notation,
    notation_of,
    option_named,
    pick_of,
    places,
    written_in,
)
from clozecraft.analysis.sheet_columns import Columns, find_columns
from clozecraft.analysis.versions import is_version_heading, versions_of
from clozecraft.analysis.written import Written, is_open
from clozecraft.documents.tables import Row
from clozecraft.exam.handouts import printed_orders
from clozecraft.exam.records import Asked, Handout
from clozecraft.text import count, listed, one_line

_ABSENT = re.compile(
    r"|abs\.?|absente?|ausente|assente|abwesend|fehlt|krank|ill|sick|away|excused|n/a",
    re.IGNORECASE,
)
_SUMMARY = re.compile(r"(?:class )?(?:totals?|average|mean|sum|% correct)|summe|durchschnitt")
_KEY_NAMES = ("key", "answer key", "answers", "correct answers", "correct", "solution")
_OTHER_KEY_NAMES = re.compile(
    r"(?:(?:model|right|correct|master) )?(?:(?:answer )?key|answers?|master|solutions?"
    r"|lösung(?:en)?|corrigé|clave|respuestas)(?: \(?(?:version )?\w\)?)?:?"
)
"""A row named so is the key if all its answers are right."""
_NAME = re.compile(r"name|first|last|student|pupil")
_NOT_WHO = re.compile(
    r"point|score|percent|total|marks?\b|grade|correct|%|quiz|time|(?<!candi)date"
)
_PRESUMED = (
    "An older clozecraft saved this exam, and kept no record of what it printed. The letters are "
    "marked as if the exam has not been changed or regenerated since."
)


def read_sheet(handout: Handout, table: Sequence[Row], sure: bool = False) -> Responses:
    """With `sure`, the teacher has vouched for the handout, and scores are no test of it."""
    gaps, columns = handout.gaps, find_columns(table, handout.gaps)
    sums = [row for row in columns.rows if _is_summary(row, columns)]
    columns = columns._replace(rows=[row for row in columns.rows if not _is_summary(row, columns)])
    present = {row.place for row in columns.rows if _is_present(row, columns, gaps)}
    rows = [row for row in columns.rows if row.place in present]
    if not rows:
        raise NoAnswersError("The sheet has no student's answers.")
    answers = [_answers(row, columns, len(gaps)) for row in rows]
    notation = notation_of(answers, gaps)
    if notation != "words" and not (handout.versions or handout.presumed):
        raise MismatchError(
            "The exam has never been printed, so letters cannot be marked. Use the exam file "
            "from which the sheets were exported."
        )
    unshuffled = [list(range(len(gap.options))) for gap in gaps]
    orders, written = cache(partial(printed_orders, handout)), Written(gaps)

    @cache
    def picks(student: int, version: int) -> list[Pick]:
        place, cells = answers[student]
        asked = zip(
            cells, gaps, unshuffled if notation == "words" else orders(version), strict=True
        )
        return [
            written.pick(number - 1, written_in(cell, gap))
            if is_open(gap)
            else pick_of(cell, notation, gap, order, f"{place}, gap {number}")
            for number, (cell, gap, order) in enumerate(asked, start=1)
        ]

    def score(student: int, version: int) -> float:
        return share_right(gaps, [picks(student, version)])

    versions = [0] * len(rows)
    if notation != "words":
        versions = versions_of(rows, columns.others, handout, score, sure)
    responses, everyone = Responses(gaps, []), _everyone(columns)
    for student, (row, version) in enumerate(zip(rows, versions, strict=True)):
        if not _is_the_key(row, columns, score(student, version), student == 0, responses.notes):
            who = tuple(row.cells[at] for at in _name_columns(columns))
            printed = None if notation == "words" else version
            attempt = Attempt(picks(student, version), None, who, printed, everyone[row.place])
            responses.attempts.append(attempt)
    if not responses.attempts:
        raise NoAnswersError("The sheet has no student's answers.")
    if absent := [row.place for row in columns.rows if row.place not in present]:
        responses.notes.append(f"Left out as absent, with no answers: {listed(absent)}.")
        responses.absent = [everyone[place] for place in absent if everyone[place].name]
    if sums:
        responses.notes.append(f"Left out as totals: {listed([row.place for row in sums])}.")
    responses.notes += _repeated(rows, everyone)
    if notation != "words":
        if handout.presumed and not (handout.versions or sure):
            responses.notes.append(_PRESUMED)
        closed = [not is_open(gap) for gap in gaps]
        lettered = [Row(place, [*compress(cells, closed)]) for place, cells in answers]
        responses.notes += _remarks(lettered, notation, columns, orders(0))
    return written.listed_in(responses)


def _is_summary(row: Row, columns: Columns) -> bool:
    has_figures = any(row.cells[at][:1].isdigit() for at in columns.answers)
    return has_figures and bool(_SUMMARY.fullmatch(_name(row, columns).lower()))


def _is_present(row: Row, columns: Columns, gaps: Sequence[Asked]) -> bool:
    cells = zip((row.cells[at] for at in columns.answers), gaps, strict=False)
    return any(not _ABSENT.fullmatch(c) or (c and option_named(c, gap)) for c, gap in cells)


def _repeated(rows: Sequence[Row], everyone: Mapping[str, Who]) -> list[str]:
    """A paper is easily typed or scanned twice, but two students may also share a name."""
    named = defaultdict(list)
    for row in rows:
        named[everyone[row.place].name].append(row.place)
    return [
        f"{listed(own).capitalize()} have the same name, and each counts as a student."
        for name, own in named.items()
        if name and len(own) == 2 and len(named) > 1
    ]


def _answers(row: Row, columns: Columns, gaps: int) -> Row:
    cells = [row.cells[at] for at in columns.answers]
    if len(cells) < gaps:  # all in one cell, as "ABDC-A"
        cells = list(re.sub(r"[\s,;]", "", cells[0]))
    if len(cells) != gaps:
        raise MismatchError(f"In {row.place} there are {len(cells)} answers, for {gaps} gaps.")
    return Row(row.place, cells)


def _name_columns(columns: Columns) -> list[int]:
    named = [at for at, heading in columns.others.items() if _NAME.search(heading)]
    return named or list(columns.others)


def _everyone(columns: Columns) -> dict[str, Who]:
    """By their rows' places. A scanner's own scores would only confuse a list of marks."""
    kept = {
        at: one_line(name).capitalize()
        for at, name in columns.others.items()
        if not (is_version_heading(name) or _NOT_WHO.search(name))
        and any(row.cells[at] for row in columns.rows)
    }
    names = [at for at in kept if _NAME.search(columns.others[at])]
    rows = enumerate(columns.rows)
    return {row.place: who_is(order, row, kept, names or [*kept]) for order, row in rows}


def _name(row: Row, columns: Columns) -> str:
    cells = [row.cells[at] for at in _name_columns(columns)]
    # A lone letter is the row's version, unless its column is headed as a name.
    shortest = 1 if any(map(_NAME.search, columns.others.values())) else 2
    return " ".join(cell for cell in cells if len(cell) >= shortest)


def _is_the_key(row: Row, columns: Columns, score: float, is_first: bool, notes: list[str]) -> bool:
    """Whether the row is the teacher's key. One that is named so gets a note either way."""
    name = _name(row, columns)
    if name.lower() not in _KEY_NAMES and not (
        score == 1 and _OTHER_KEY_NAMES.fullmatch(name.lower())
    ):
        return False
    if score == 1:
        notes.append(f"Left out the answer key in {row.place}.")
        return True
    if is_first or name != "Key":
        raise MismatchError(
            f"The key in {row.place} is not this exam's key. If it is a student, add a first name."
        )
    notes.append(f"Counted {row.place} as a student, because it is not this exam's key.")
    return False


def _remarks(
    answers: Sequence[Row], notation: Notation, columns: Columns, first_version: list[list[int]]
) -> list[str]:
    notes = []
    marks = (places(cell, notation, 26) or () for row in answers for cell in row.cells)
    if spoilt := sum(len(marked) > 1 for marked in marks):
        notes.append(f"{count(spoilt, 'answer')} with several {notation} counted as blank.")
    keys = [places(columns.rows[0].cells[at], "letters", 26) for at in columns.keys]
    if any(
        key and order.index(0) not in key for key, order in zip(keys, first_version, strict=False)
    ):
        notes.append("The scanner's key is not that of version A. The exam's own key was used.")
    return notes
