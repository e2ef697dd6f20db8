"""A blind sheet on which a teacher rates distractors, as in Table 6 of Wang et al. (2023)."""

import csv
import io
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from backends.errors import ClozecraftError
from backends.language.sentences import context
from backends.language.spelling import fold
from clozecraft.documents.tables import read_tables
from clozecraft.files import check_folder, read_file, write_file
from clozecraft.text import one_line
from training.data.files import reading
from training.data.items import Item, listed_words

_MAX_BYTES = 50 * 10**6
TEACHERS = "teachers"
WRONG, PLAUSIBLE = "wrong here? (1 yes, 0 no)", "plausible? (0 no, 1 somewhat, 2 yes)"


class Rating(NamedTuple):
    rated: int
    reliability: float
    """The percentage of options that are really wrong."""
    plausibility: float
    """The mean, over those that are."""
    deviation: float


def key_path(sheet: Path) -> Path:
    return sheet.with_suffix(".key.json")


def check_new_sheet(sheet: Path) -> None:
    check_folder(sheet)
    for path in (sheet, key_path(sheet)):
        if path.exists():
            raise ClozecraftError(f"{path} already exists and may hold ratings. Use a new name.")


def write_sheet(
    sheet: Path, items: Sequence[Item], systems: Mapping[str, Sequence[Sequence[str]]], seed: int
) -> None:
    """`systems` has a ranked list for each gap. A word that several offer is rated once."""
    lists = {TEACHERS: listed_words(items), **systems}
    random = Random(seed)
    table = [["row", "text", "answer", "option", WRONG, PLAUSIBLE]]
    sources = {}
    gaps = [(item.cloze.text, gap) for item in items for gap in item.cloze.gaps]
    for number, (text, gap) in enumerate(gaps):
        start, end = context(text, gap, neighbours=1)
        stem = f"{text[start : gap.start]}_____{text[gap.end : end]}"
        offered = defaultdict(list)
        for system, ranked in lists.items():
            for word in ranked[number][:3]:
                offered[fold(word)].append(system)  # a capital could betray its source
        for word in random.sample(sorted(offered), len(offered)):
            sources[str(len(table))] = offered[word]
            # In quotation marks, no text is taken for a formula, a number or a date.
            cells = [f"“{one_line(cell)}”" for cell in (stem, text[gap.start : gap.end], word)]
            table.append([str(len(table)), *cells, "", ""])
    content = io.StringIO()
    csv.writer(content).writerows(table)
    write_file(key_path(sheet), json.dumps(sources).encode())
    write_file(sheet, content.getvalue().encode("utf-8-sig"))


def score_sheet(sheet: Path) -> dict[str, Rating]:
    """Rows that are left empty do not count."""
    with reading(key_path(sheet)):
        sources = dict(json.loads(key_path(sheet).read_bytes()))
    points: dict[str, list[int | None]] = defaultdict(list)
    rows = [row for table in read_tables(read_file(sheet, _MAX_BYTES), sheet) for row in table]
    header = next((row.cells for row in rows if WRONG in map(str.strip, row.cells)), [])
    for line, values in (row for row in rows if row.cells is not header):
        place = f"{sheet}, {line}"
        cells = {name.strip(): cell.strip() for name, cell in zip(header, values, strict=False)}
        wrong, plausible = cells.get(WRONG, ""), cells.get(PLAUSIBLE, "")
        if not wrong and not plausible:
            continue
        if wrong != "0" and (wrong != "1" or plausible not in ("0", "1", "2")):
            raise ClozecraftError(
                f"{place}: “wrong here?” takes 1 or 0, and after a 1 “plausible?” takes 0, 1 or 2."
            )
        if (systems := sources.pop(cells.get("row"), None)) is None:
            raise ClozecraftError(f"{place}: its row number is repeated, or not of this sheet.")
        for system in systems:
            points[system].append(int(plausible) if wrong == "1" else None)
    if not points:
        raise ClozecraftError(f"{sheet} has no ratings in the column “{WRONG}”.")
    return {system: _rating(points[system]) for system in sorted(points)}


def _rating(points: Sequence[int | None]) -> Rating:
    wrong = [point for point in points if point is not None]
    share = 100 * len(wrong) / len(points)
    return Rating(len(points), share, fmean(wrong or [0]), pstdev(wrong or [0]))
