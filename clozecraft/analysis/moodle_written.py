"""Finds the questions without options in Moodle's Responses download, and reads their cells."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import groupby
from statistics import fmean

from clozecraft.analysis.answers import BLANK, MismatchError
from clozecraft.analysis.moodle_cells import PART, Layout, Question, picks
from clozecraft.analysis.moodle_columns import Columns
from clozecraft.analysis.written import is_open, is_right
from clozecraft.documents.tables import Row
from clozecraft.exam.records import Asked
from clozecraft.text import count, one_line

Answers = tuple[str | None, ...]
"""For each gap of a question. None is lost."""
_CLEARLY = 0.25
"""The share of right answers by which another order of the questions must beat the exam's."""


def open_columns(
    gaps: Sequence[Asked], rows: Sequence[Row], columns: Columns
) -> dict[int, list[int]]:
    """Return, for each such column, the places of its gaps among all the exam's."""
    if not any(map(is_open, gaps)):
        return {}
    questions = _questions(gaps, len(columns.responses))
    asked = {n: tuple(gaps[at] for at in own) for n, own in enumerate(questions)}
    asked = {n: own for n, own in asked.items() if is_open(own[0])}
    keys = dict(zip(columns.responses, columns.right_answers, strict=False))

    @cache
    def score(question: int, column: int) -> float:
        own = asked[question]
        key = _share_right(own, rows[0].cells[keys[column]]) if column in keys else 0
        return 2 * key + fmean(_share_right(own, row.cells[column]) for row in rows)

    in_order = {question: columns.responses[question] for question in asked}
    best: dict[int, int] = {}
    pairs = ((-score(n, at), at != in_order[n], n, at) for n in asked for at in columns.responses)
    for _, _, question, column in sorted(pairs):
        if question not in best and column not in best.values():
            best[question] = column
    gains = [score(n, at) - score(n, in_order[n]) for n, at in best.items() if at != in_order[n]]
    found = best if gains and fmean(gains) >= _CLEARLY else in_order
    if all(score(question, column) <= 0 for question, column in found.items()):
        raise MismatchError("No student gave any of its answers. The download is of another exam.")
    return {column: questions[question] for question, column in found.items()}


@lru_cache(maxsize=100_000)
def answers_in(gaps: tuple[Asked, ...], cell: str) -> Answers:
    cell = " ".join(cell.split())
    if cell in ("", "-") and not is_right(gaps[0], cell):
        return ("",) * len(gaps)
    layout, parts = _split(cell, len(gaps))
    # Moodle neither escapes its delimiters nor keeps what looks like a tag.
    at_risk = r"[<{}]|&#?\w+;|; |^[=+\-@]" + "|'" * (layout == "gapselect")
    if any(re.search(at_risk, text) for gap in gaps for text in gap.options):
        question = Question(layout, tuple(tuple(map(one_line, gap.options)) for gap in gaps))
        if found := picks(question, cell):
            return tuple(
                None if len(pick) > 1 else "" if BLANK in pick else gap.options[min(pick)]
                for gap, pick in zip(gaps, found, strict=True)
            )
    whole = parts if len(parts) == len(gaps) else parts[: min(len(parts), len(gaps)) - 1]
    return (*whole, *[None] * (len(gaps) - len(whole)))


def _questions(gaps: Sequence[Asked], wanted: int) -> list[list[int]]:
    """Return the places of each question's gaps, in the layout that has so many questions."""
    layouts: list[Sequence[object]] = [
        [gap.passage for gap in gaps],
        [(gap.passage, gap.part * (not is_open(gap))) for gap in gaps],
        [gap.id for gap in gaps],
    ]
    for owners in layouts:
        found = [[*own] for _, own in groupby(range(len(gaps)), owners.__getitem__)]
        if len(found) == wanted:
            return found
    raise MismatchError(
        f"The download has {count(wanted, 'question')}, and this exam has "
        f"{count(len(set(layouts[0])), 'passage')}. They are not the same exam."
    )


def _split(cell: str, gaps: int) -> tuple[Layout, list[str]]:
    if cell.startswith("{") and (gaps > 1 or cell.endswith("}")):
        return "gapselect", cell[1:].removesuffix("}").split("} {")
    if not (first := PART.match(cell)):
        return "multichoice", [re.sub(r"^'(?=[=+\-@])", "", cell)]
    parts, rest = [], cell[first.end() :]
    for number in range(2, gaps + 2):
        part, found, rest = rest.partition(f"; {first[1]}{number}{first[2]}")
        parts.append(part.strip())
        if not found:
            return "cloze", parts
    return "cloze", [*parts, rest]


def _share_right(gaps: tuple[Asked, ...], cell: str) -> float:
    pairs = zip(gaps, answers_in(gaps, cell), strict=True)
    return fmean(answer is not None and is_right(gap, answer) for gap, answer in pairs)
