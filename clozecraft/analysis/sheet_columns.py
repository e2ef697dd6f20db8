"""Finds the columns of a sheet of answers, as teachers type it or scanners and forms save it."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from clozecraft.analysis.answers import MismatchError, NoAnswersError
from clozecraft.analysis.sheet_cells import option_named
from clozecraft.documents.tables import Row
from clozecraft.exam.records import Asked
from clozecraft.text import count

_HEADER_ROWS = 10
_NUMBERED = re.compile(r"(\D{0,20}?)(\d{1,5})(?!\d)(.*)", re.DOTALL)
_QUESTION = re.compile(r"(?:q|g|gap|question|item)?")
_CHOSEN = re.compile(r"stu|student.*|.*response.*|answer|choice")
_KEY = re.compile(r".*key.*|.*(?:primary|right|correct) answer")
_ABOUT_A_GAP = re.compile(r"points?|pts|marks?|score|correct|feedback")
_FORMS_EXTRA = re.compile(r".* \[[^\[\]]+\]", re.DOTALL)


class Columns(NamedTuple):
    answers: list[int]
    """One for each gap, or a single one that holds all the letters."""
    others: dict[int, str]
    """The headings of the columns that are about the student, in lower case."""
    keys: list[int]
    """Where a scanner wrote the key that it was given."""
    rows: list[Row]
    """Those below the header, all of one width."""


def find_columns(rows: Sequence[Row], gaps: Sequence[Asked]) -> Columns:
    width = max(len(row.cells) for row in rows)
    rows = [Row(p, [c.strip() for c in cells] + [""] * (width - len(cells))) for p, cells in rows]
    for at, header in enumerate(rows[:_HEADER_ROWS]):
        body = [row for row in rows[at + 1 :] if row.cells != header.cells]
        names = [cell.lower() for cell in header.cells]
        if found := _numbered(names, body, len(gaps)):
            _check_is_header(header, rows[:at], found)
            return found
        if "answers" in names:
            return _with_others([names.index("answers")], names, body)
    columns = [[row.cells[at] for row in rows] for at in range(width)]
    lettered = [
        at
        for at, own in enumerate(columns)
        if max(map(len, own)) == 1 and any(map(str.isalpha, own))
    ]
    if len(lettered) == len(gaps):
        return _with_others(lettered, [""] * width, rows)
    if worded := _by_their_words(columns, gaps):
        has_header = not any(_named(rows[0].cells[at], gaps) for at in worded)
        names = [cell.lower() * has_header for cell in rows[0].cells]
        return _with_others(worded, names, rows[has_header:])
    raise MismatchError(
        "This is neither Moodle's Responses download nor a sheet of answers to this exam. A sheet "
        f"has a header with the columns 1 to {len(gaps)}, and Version if there were several."
    )


def _numbered(names: list[str], body: list[Row], gaps: int) -> Columns | None:
    """The columns under a header such as 1, 2, 3 or Q1, Q2, Q3. None if `names` is no header."""
    groups = {label: own for label, own in _groups(names).items() if _counts_up(own, gaps)}
    if not groups:
        return None
    keys = next((own for label, own in groups.items() if _KEY.fullmatch(label)), {})
    labels = [name for name in groups if not (_KEY.fullmatch(name) or _ABOUT_A_GAP.fullmatch(name))]
    if not labels:
        if not any(map(_ABOUT_A_GAP.fullmatch, groups)):
            return None
        raise NoAnswersError("It has each student's points, but not their answers.")
    label = max(
        labels,
        key=lambda name: (
            len(groups[name]) >= gaps,
            bool(_CHOSEN.fullmatch(name)),
            bool(_QUESTION.fullmatch(name)),
        ),
    )
    answers = [column for _, column in sorted(groups[label].items())]
    # A scanner's form may have more rows of bubbles than the exam has gaps.
    if len(answers) < gaps or any(row.cells[at] for row in body for at in answers[gaps:]):
        raise MismatchError(
            f"The sheet has {count(len(answers), 'numbered column')}. This exam needs one for "
            f"each gap, from 1 to {gaps}."
        )
    taken = {column for own in groups.values() for column in own.values()}
    others = {at: name for at, name in enumerate(names) if at not in taken}
    return Columns(answers[:gaps], others, [at for _, at in sorted(keys.items())][:gaps], body)


def _check_is_header(header: Row, above: Sequence[Row], columns: Columns) -> None:
    """Among answers in digits, 1, 2, 3 may be a student's, and those above it would be lost."""
    in_digits = [
        all(row.cells[at].isdecimal() for at in columns.answers)
        for row in (header, *columns.rows[:1])
    ]
    if all(in_digits) and any(all(row.cells[at] for at in columns.answers) for row in above):
        raise MismatchError(
            f"Is {header.place} the header or a student? Head the columns Q1, Q2 and so on."
        )


def _groups(names: list[str]) -> dict[str, dict[int, int]]:
    """The column of each number, for each label such as "stu" in Stu1, Stu2."""
    groups: dict[str, dict[int, int]] = defaultdict(dict)
    for at, name in enumerate(names):
        # Google Forms follows each question with "… [Score]" and "… [Feedback]".
        if _FORMS_EXTRA.fullmatch(name) and name.rpartition(" [")[0] in names:
            continue
        if found := _NUMBERED.fullmatch(name):
            before, after = found[1].strip(" .(#_-"), found[3].strip()
            is_question_text = re.match(r"[.):]\s*\D", after)
            label = before if is_question_text else f"{before} {after.strip('.):_ ')}".strip()
            number = int(found[2])
            groups[label][-at if number in groups[label] else number] = at
    return groups


def _counts_up(columns: dict[int, int], gaps: int) -> bool:
    return len(columns) >= min(2, gaps) and sorted(columns) == list(range(1, len(columns) + 1))


def _by_their_words(columns: list[list[str]], gaps: Sequence[Asked]) -> list[int]:
    """For each gap, the column that holds its options' words, as a form saves them."""
    cells = [{cell for cell in own[1:] if cell} for own in columns]
    found: list[int] = []
    for gap in gaps:
        fitting = [
            at
            for at, own in enumerate(cells)
            if own and at not in found and all(option_named(cell, gap) for cell in own)
        ]
        after = found[-1] + 1 if found else len(cells)
        if not fitting and after < len(cells) and not cells[after]:
            fitting = [after]  # nobody answered it
        if not fitting:
            return []
        found.append(fitting[0])
    # Out of the exam's order, columns can be told apart only if the gaps share no word.
    is_clear = found == sorted(found) or all(
        sum(all(option_named(cell, gap) for cell in cells[at]) for gap in gaps) == 1 for at in found
    )
    return found if is_clear else []


def _named(cell: str, gaps: Sequence[Asked]) -> bool:
    return any(option_named(cell, gap) for gap in gaps)


def _with_others(answers: list[int], names: list[str], body: list[Row]) -> Columns:
    others = {at: name for at, name in enumerate(names) if at not in answers}
    return Columns(answers, others, [], body)
