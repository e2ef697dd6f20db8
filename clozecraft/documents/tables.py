"""Tables as people save them, in CSV, Excel or ODS, and CSV that is safe to open in them."""

import csv
import datetime
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from backends.errors import ClozecraftError
from clozecraft.documents.office import office_file
from clozecraft.documents.plain import ZIP, plain_text

MAX_ROWS, _MAX_CELLS = 100_000, 3_000_000


class Row(NamedTuple):
    place: str
    """For messages, such as "line 3"."""
    cells: list[str]


class Bold(str):
    """A cell in bold, which is how many teachers mark a key."""


def read_tables(data: bytes, path: Path) -> list[list[Row]]:
    """The rows that are not empty, of each sheet that has some."""
    from clozecraft.documents.ods import is_ods

    if not data.startswith(ZIP):
        sheets = [_limited(_csv(data, path), path)]
    else:
        sheets = (_open_document if is_ods(io.BytesIO(data)) else _workbook)(data, path)
    return [rows for rows in sheets if rows]


def csv_bytes(rows: Iterable[Sequence[object]]) -> bytes:
    """An apostrophe keeps a spreadsheet from running a text as a formula."""
    content = io.StringIO()
    csv.writer(content, quoting=csv.QUOTE_NONNUMERIC).writerows(
        # After a semicolon too, where some countries' spreadsheets start a new cell.
        [
            re.sub(r"(?:^|(?<=[;\t\n]))(?=\s*[=+\-@])", "'", c) if isinstance(c, str) else c
            for c in row
        ]
        for row in rows
    )
    return content.getvalue().encode("utf-8-sig")


def _csv(data: bytes, path: Path) -> Iterator[Row]:
    text = plain_text(data, path)
    # Spreadsheets save with semicolons where the comma is the decimal sign.
    sample = re.sub(r'"[^"]*"', "", text[:50_000]).split("\n")[:30]
    delimiter = max("\t;,", key=lambda sign: _regularity([line.count(sign) for line in sample]))
    lines = io.StringIO(text).readlines()
    done = int(text.startswith("sep="))
    while done < len(lines):
        rest = (lines[number] for number in range(done, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        start = done
        try:
            for cells in reader:
                yield Row(f"line {done + 1}", cells)
                done = start + reader.line_num
        except csv.Error as error:
            if lines[done].count('"') % 2 or len(lines[done]) > csv.field_size_limit():
                raise ClozecraftError(f"{path}, line {done + 1}: bad CSV ({error}).") from None
            yield Row(f"line {done + 1}", _typed_cells(lines[done], delimiter))
            done += 1


def _typed_cells(line: str, delimiter: str) -> list[str]:
    """The cells of a line typed by hand, where one only begins with a quotation: "Hi", she said."""
    cell = rf'{delimiter} *(?:"((?:[^"]|"")*)" *(?={delimiter}|$)|([^{delimiter}]*))'
    found = re.findall(cell, delimiter + line.rstrip("\n"))
    return [quoted.replace('""', '"') or bare for quoted, bare in found]


def _regularity(counts: list[int]) -> tuple[int, int]:
    """A delimiter is on the most lines, and there the most often."""
    used = [number for number in counts if number]
    return len(used), sum(used[:1]) + min(used, default=0)


def _workbook(data: bytes, path: Path) -> list[list[Row]]:
    import openpyxl

    with (
        office_file(data, path, "xl/", "an Excel workbook (.xlsx)") as file,
        warnings.catch_warnings(action="ignore"),
    ):
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets
        tables = []
        for sheet in sheets:
            sheet.reset_dimensions()
            name = f"sheet “{sheet.title}”, " if len(sheets) > 1 else ""
            rows = enumerate(sheet.iter_rows(), start=1)
            tables.append(
                _limited((Row(f"{name}row {n}", [*map(_cell, r)]) for n, r in rows), path)
            )
        return tables


def _open_document(data: bytes, path: Path) -> list[list[Row]]:
    from clozecraft.documents.ods import ods_sheets

    with office_file(data, path, "content.xml", "a spreadsheet (.ods)") as file:
        sheets, tables = ods_sheets(file), []
        for title, rows in sheets.items():
            name = f"sheet “{title}”, " if len(sheets) > 1 else ""
            tables.append(_limited((Row(f"{name}row {n}", cells) for n, cells in rows), path))
        return tables


def _cell(cell: Any) -> str:
    return Bold(text) if (text := _shown(cell)) and cell.font.b else text


def _shown(cell: Any) -> str:
    """About as the spreadsheet shows it."""
    match cell.value:
        case None:
            return ""
        case bool(value):
            return str(value).upper()
        case int(value) | float(value):
            percent = "%" in cell.number_format
            places = re.search(r"0\.(0+)", cell.number_format)
            grouped = "," * ("#,#" in cell.number_format)
            style = f"{grouped}.{len(places[1])}f" if places else f"{grouped}.15g"
            return f"{value * (100 if percent else 1):{style}}{'%' * percent}"
        case datetime.datetime() as value:
            return value.isoformat(" ").removesuffix(" 00:00:00")
    return str(cell.value)


def _limited(rows: Iterable[Row], path: Path) -> list[Row]:
    kept: list[Row] = []
    cells = 0
    for row in rows:
        if (cells := cells + 1 + len(row.cells)) > _MAX_CELLS or len(kept) > MAX_ROWS:
            raise ClozecraftError(
                f"{path} has over {MAX_ROWS:,} rows or {_MAX_CELLS:,} cells. Split it into parts."
            )
        if any(cell.strip() for cell in row.cells):
            kept.append(row)
    return kept
