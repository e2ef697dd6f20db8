"""Reads the cells of a sheet of answers: letters, the numbers of places, or the options' words."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal

from backends.language.spelling import fold
from clozecraft.analysis.answers import BLANK, MismatchError, NoAnswersError, Pick
from clozecraft.analysis.moodle_cells import after_a_spreadsheet
from clozecraft.analysis.written import is_open, is_right
from clozecraft.documents.tables import Row
from clozecraft.exam.records import Asked
from clozecraft.exam.shuffling import LETTERS
from clozecraft.text import one_line

Notation = Literal["letters", "digits", "words"]
_SIGNS = {"letters": LETTERS, "digits": "123456789"}
_LABEL = re.compile(r"\(?[A-Za-z][.)]\s+")
_EMPTY, _UNREADABLE = ("", "-", "–", "—", "_"), "?"
_SCANNERS_BLANKS = ("blank", "mult", "multi", "*")
"""What scanners write for no mark, and for several."""


def notation_of(rows: Sequence[Row], gaps: Sequence[Asked]) -> Notation:
    """How the whole sheet gives its answers. Each row has a cell for each gap."""
    given = {
        (cell, gap)
        for row in rows
        for cell, gap in zip(row.cells, gaps, strict=True)
        if cell not in (*_EMPTY, _UNREADABLE) and not is_open(gap)
    }
    if all(map(is_open, gaps)):
        return "words"
    fits: dict[Notation, int] = {
        kind: sum(places(cell, kind, len(gap.options)) is not None for cell, gap in given)
        for kind in ("letters", "digits")
    }
    fits["words"] = sum(bool(option_named(cell, gap)) for cell, gap in given)
    if given and fits["words"] == len(given):
        if fits["digits"] == len(given):
            raise MismatchError(
                "Its numbers could be the options themselves or their places. Give the letters."
            )
        if any(len(cell) > 1 for cell, _ in given) or fits["letters"] < len(given):
            return "words"
    cells = {cell for cell, _ in given}
    if "0" in cells and cells <= {"0", "1"}:
        raise NoAnswersError("It has each student's points, but not their answers.")
    return max(fits, key=fits.__getitem__)


def places(cell: str, notation: Notation, options: int) -> list[int] | None:
    """The places that are marked, from 0. None if the cell holds anything else."""
    marked = re.sub(r"[\s,;/+&.()]", "", unicodedata.normalize("NFKC", cell).upper())
    signs = _SIGNS[notation][:options]
    if not marked or len(set(marked)) < len(marked) or not set(marked) <= set(signs):
        return None
    return [signs.index(sign) for sign in marked]


@lru_cache(maxsize=50_000)
def option_named(cell: str, gap: Asked) -> Pick:
    """The options that have these words. It is empty if none has."""
    texts = [one_line(text) for text in gap.options]
    for typed in (cell, cell.removeprefix("'"), _LABEL.sub("", cell, count=1)):
        for plain in (one_line, fold, _loosely):
            if same := [n for n, text in enumerate(texts) if plain(text) == plain(typed)]:
                return frozenset(same)
    return after_a_spreadsheet(texts, cell)


def _loosely(text: str) -> str:
    return fold(unicodedata.normalize("NFKC", text)).removesuffix(".")


def written_in(cell: str, gap: Asked) -> str | None:
    """Return the answer to a gap without options, or None if it could not be read."""
    if is_right(gap, cell):
        return cell
    if cell in (*_EMPTY, _UNREADABLE):
        return None if cell == _UNREADABLE else ""
    if named := option_named(cell, gap):
        return gap.options[min(named)]
    # Of a word that the student completed, the teacher may type the whole.
    stem = re.search(r"([^\W\d_]+)_", gap.around)
    return (fold(cell).removeprefix(fold(stem[1])) or cell) if stem else cell


def pick_of(cell: str, notation: Notation, gap: Asked, order: list[int], place: str) -> Pick:
    """`order` is that of the gap's options on the student's sheet. Several marks are a blank."""
    if notation == "words" and (named := option_named(cell, gap)):
        return named
    if cell in _EMPTY or (notation != "words" and cell.lower() in _SCANNERS_BLANKS):
        return frozenset([BLANK])
    if cell == _UNREADABLE:
        return frozenset([BLANK, *order])
    if notation == "words":
        raise MismatchError(f"In {place} the answer is none of the gap's options.")
    if (marked := places(cell, notation, len(order))) is None:
        kind, signs = (
            "letter" if notation == "letters" else "number",
            _SIGNS[notation][: len(order)],
        )
        raise MismatchError(
            f"In {place} the answer is not a {kind} from {signs[0]} to {signs[-1]}."
        )
    return frozenset([order[marked[0]] if len(marked) == 1 else BLANK])
