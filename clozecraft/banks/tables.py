"""Banks in CSV and Excel: finds each table's header, or what its columns must be without one."""

import re
from collections.abc import Sequence
from dataclasses import replace

from clozecraft.banks import columns
from clozecraft.banks.answers import Answer, is_label
from clozecraft.banks.bank import Bank, NotCarriedError
from clozecraft.banks.blanks import has_blank
from clozecraft.banks.columns import Layout
from clozecraft.banks.labels import LETTERS
from clozecraft.banks.lettered import unticked
from clozecraft.banks.records import Record, add_records
from clozecraft.documents.tables import Bold, Row

_ROWS_ABOVE_HEADER = 20
_FEWEST_OPTIONS = 2
_TICKED = "answer (the ticked option)"
"""The heading of a column that we add."""
_TICKED_NOTE = "The option in bold, or with * or ✓, is read as the key."
_TOO_WIDE = "it has more cells than the header. Put a text with a comma in quotes"


def read_rows(tables: Sequence[Sequence[Row]], said: Layout) -> Bank:
    bank = Bank()
    for rows in tables:
        try:
            header, body = _headed(rows, said) or _ticked(rows, said) or _unheaded(rows, said)
            records = [
                Record(place, cells, _TOO_WIDE * bool("".join(cells[len(header) :]).strip()))
                for place, cells in body
                if cells != header  # pasted tables bring their headers along
            ]
            if (is_ticked := header[0] == _TICKED) and _TICKED_NOTE not in bank.remarks:
                bank.remarks.append(_TICKED_NOTE)
            add_records(bank, header, records, replace(said, answers="text") if is_ticked else said)
        except NotCarriedError as error:
            bank.skipped.append((f"the table from {rows[0].place} on", str(error)))
    return bank


def holds_questions(rows: Sequence[Row]) -> bool:
    """Whether a table inside a text is headed as questions with their options and keys."""
    found = _headed(rows, Layout()) or _ticked(rows, Layout())
    return bool(found and {"option", "distractor"} & {*Layout().roles(found[0])})


def _headed(rows: Sequence[Row], said: Layout) -> tuple[list[str], Sequence[Row]] | None:
    # Above the header there may be a title, or a template's instructions.
    for at, (_, cells) in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        if not said.missing(cells) and {"stem", "answer"} <= set(said.roles(cells)):
            return cells, rows[at + 1 :]
    if said.columns and not _ticked(rows, said):
        missing = min((said.missing(row.cells) for row in rows[:_ROWS_ABOVE_HEADER]), key=len)
        raise NotCarriedError(
            f"no column is headed “{missing[0]}”"
            if missing
            else "--column must also name the stem and the answer"
        )
    return None


def _ticked(rows: Sequence[Row], said: Layout) -> tuple[list[str], Sequence[Row]] | None:
    """A headed table with no answers, in which one option in each row is bold or starred."""
    for at, (_, header) in enumerate(rows[:_ROWS_ABOVE_HEADER]):
        roles = said.roles(header)
        options = [n for n, role in enumerate(roles) if role == "option"]
        if "stem" in roles and (body := _with_ticked_first(rows[at + 1 :], options)):
            return [_TICKED, *header], body
    return None


def _with_ticked_first(rows: Sequence[Row], options: Sequence[int]) -> list[Row]:
    """The rows, each after a new cell with its ticked option. Empty, unless most have one."""
    found = []
    for place, cells in rows:
        own = {at: cells[at].strip() for at in options if at < len(cells) and cells[at].strip()}
        starred = [at for at, text in own.items() if unticked(text) != text]
        ticked = starred or [at for at in own if isinstance(cells[at], Bold)]
        key = unticked(own[ticked[0]]) if len(ticked) == 1 < len(own) else ""
        found.append(
            Row(place, [key, *(key if key and [n] == ticked else c for n, c in enumerate(cells))])
        )
    return found if 2 * sum(bool(row.cells[0]) for row in found) > len(found) else []


def _unheaded(rows: Sequence[Row], said: Layout) -> tuple[list[str], Sequence[Row]]:
    """The stem comes first. Then come the key and distractors, or the options and the answer."""
    if all(re.fullmatch(r"\d*\.?", row.cells[0].strip()) for row in rows):
        rows = [Row(place, cells[1:] or [""]) for place, cells in rows]
    if not (has_blank(stem := rows[0].cells[0]) or stem.rstrip().endswith("?")):
        raise NotCarriedError(f"no header names the columns stem and answer. {columns.HINT}")
    filled = [[cell.strip() for cell in row.cells[1:] if cell.strip()] or [""] for row in rows]
    width = max(len(row.cells) for row in rows)
    if _are_answers([Answer(cells[0], cells[1:]) for cells in filled], said):
        return ["stem", "answer", *["option"] * width], rows
    if _are_answers([Answer(cells[-1], cells[:-1]) for cells in filled], said):
        return ["stem", "answer", *["option"] * width], [_last_to_second(row) for row in rows]
    for at in range(1 + _FEWEST_OPTIONS, min(width, 2 + len(LETTERS))):
        if _is_between(rows, at):
            return ["stem", *["option"] * (at - 1), "answer", *[""] * (width - at)], rows
    if ticked := _with_ticked_first(rows, range(1, width)):
        return [_TICKED, "stem", *["option"] * width], ticked
    return ["stem", "answer", *["distractor"] * width], rows


def _is_between(rows: Sequence[Row], at: int) -> bool:
    """Whether the column names the options before it, though a topic or the like follows."""
    answers = (Answer(cells[at].strip(), cells[1:at]) for _, cells in rows if at < len(cells))
    named = [a for a in answers if a.names_a_place and not any(map(is_label, a.options))]
    return 2 * sum(not answer.may_be_a_word for answer in named) > len(rows)


def _are_answers(answers: Sequence[Answer], said: Layout) -> bool:
    """Whether a column mostly repeats or names one of the other cells in its row."""
    named = [answer for answer in answers if _names_one(answer)]
    # Options that only ever differ in case are a test of capitals.
    is_repeated = any(answer.typed in answer.options for answer in answers)
    repeats = [is_repeated and answer.place("text") is not None for answer in answers]
    telling = [a for a, repeat in zip(answers, repeats, strict=True) if repeat or _names_one(a)]
    is_half_repeated = 2 * sum(repeats) == len(answers)
    if 2 * len(telling) <= len(answers) and not is_half_repeated:
        return False
    is_doubtful = all(answer.may_be_a_word for answer in named)
    if is_doubtful and 2 * sum(repeats) <= len(answers) and not said.answers:
        raise NotCarriedError(
            f"it has no header, and “{(named or telling)[0].typed}” may be an option or may name "
            "one. Add a first row that names the columns, such as stem, answer, distractor 1"
        )
    return True


def _names_one(answer: Answer) -> bool:
    return len(answer.options) > 1 and answer.names_a_place


def _last_to_second(row: Row) -> Row:
    last = max((at for at, cell in enumerate(row.cells) if cell.strip()), default=0)
    answer = [row.cells[last]] if last else []
    return Row(row.place, [row.cells[0], *answer, *row.cells[1:last]])
