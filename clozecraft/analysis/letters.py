"""A sheet of the letters that students circled on paper, a row for each student."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, partial

from clozecraft.analysis.answers import BLANK, Attempt, MismatchError, Pick, Responses
from clozecraft.documents.tables import Row
from clozecraft.exam.model import Exam
from clozecraft.exports.shuffling import LETTERS, orders
from clozecraft.text import count

_NUMBERED = re.compile(r"(?:q|g|gap|question|item)?[ .(]*(\d{1,5})[.)]?")
_VERSIONS_TRIED = 6


def read_letters(exam: Exam, rows: Sequence[Row]) -> Responses:
    gaps = sum(1 for _ in exam.gaps())
    shuffles = cache(partial(orders, exam))
    columns, version_at, rows = _columns(rows, gaps)
    sheets, spoilt = [], 0
    for place, cells in rows:
        cells = [cell.strip().upper() for cell in cells]
        cells += [""] * (1 + max(*columns, version_at or 0) - len(cells))
        letters = [cells[column].strip(".()") for column in columns]
        if len(columns) < gaps:  # all in one cell, as "ABDC-A"
            letters = list(re.sub(r"[\s,]", "", letters[0]))
        if not any(letters):
            continue  # absent
        if len(letters) != gaps:
            raise MismatchError(f"In {place} there are {len(letters)} answers, for {gaps} gaps.")
        version = 0 if version_at is None else _version(cells[version_at], place)
        asked = zip(letters, shuffles(version), strict=True)
        chosen = [_pick(*pair, f"{place}, gap {n}") for n, pair in enumerate(asked, start=1)]
        if not {"KEY", "ANSWER KEY"}.isdisjoint(cells):
            if any(pick != {0} for pick in chosen):
                raise MismatchError(f"The key in {place} is not this exam's key.")
            continue
        spoilt += sum(len(re.findall("[A-Z]", letter)) > 1 for letter in letters)
        sheets.append((letters, chosen))
    if not sheets:
        raise MismatchError("The sheet has no student's answers.")
    if version_at is None and gaps >= 8:
        _check_one_version(
            [letters for letters, _ in sheets], map(shuffles, range(_VERSIONS_TRIED))
        )
    notes = [f"{count(spoilt, 'answer')} with several letters counted as blank."] * bool(spoilt)
    return Responses([Attempt(chosen) for _, chosen in sheets], notes)


def _columns(rows: Sequence[Row], gaps: int) -> tuple[list[int], int | None, Sequence[Row]]:
    """Those of the gaps in order, that of the version, and the rows below the header."""
    for at, row in enumerate(rows[:10]):
        names = [cell.strip().lower() for cell in row.cells]
        version = next((n for n, name in enumerate(names) if name in ("version", "form")), None)
        found = [(int(m[1]), n) for n, name in enumerate(names) if (m := _NUMBERED.fullmatch(name))]
        if len(found) > 1 or (found and gaps == 1):
            if sorted(number for number, _ in found) != list(range(1, gaps + 1)):
                raise MismatchError(
                    f"The sheet has {count(len(found), 'numbered column')}. This exam needs one "
                    f"for each gap, from 1 to {gaps}."
                )
            return [column for _, column in sorted(found)], version, rows[at + 1 :]
        if "answers" in names:
            return [names.index("answers")], version, rows[at + 1 :]
    width = max(len(row.cells) for row in rows)
    lettered = [
        column
        for column in range(width)
        if all(len("".join(row.cells[column : column + 1]).strip()) < 2 for row in rows)
        and any("".join(row.cells[column : column + 1]).strip().isalpha() for row in rows)
    ]
    if len(lettered) != gaps:
        raise MismatchError(
            "This is neither Moodle's Responses download nor a sheet of letters for this exam. "
            f"A sheet has a header with the columns 1 to {gaps}, and Version if there were several."
        )
    return lettered, None, rows


def _version(cell: str, place: str) -> int:
    name = cell.removeprefix("VERSION").strip()
    numbers = {str(number + 1): number for number in range(len(LETTERS))}
    if (number := (numbers | dict(zip(LETTERS, numbers.values(), strict=True))).get(name)) is None:
        raise MismatchError(f"In {place} the version is missing, or is not a letter.")
    return number


def _pick(letter: str, order: list[int], place: str) -> Pick:
    marked = re.sub(r"[\s,/+&\-–_]", "", letter)
    if marked == "?":
        return frozenset([BLANK, *order])
    if not set(marked) <= set(LETTERS[: len(order)]):
        raise MismatchError(
            f"In {place} the answer is not a letter from A to {LETTERS[len(order) - 1]}."
        )
    return frozenset([order[LETTERS.index(marked)] if len(marked) == 1 else BLANK])


def _check_one_version(sheets: list[list[str]], versions: Iterable[list[list[int]]]) -> None:
    """Marked with the wrong key, a good class would look as if it had guessed."""
    keys = [[LETTERS[order.index(0)] for order in version] for version in versions]
    scores = [[sum(map(str.__eq__, letters, key)) for key in keys] for letters in sheets]
    strays = sum(max(own) - own[0] >= 0.5 * len(keys[0]) for own in scores)
    if strays > len(sheets) / 5:
        raise MismatchError(
            "Some students seem to have had another version than A. Add a Version column."
        )
