"""Excel workbooks in which a text is never a formula."""

import io
from collections.abc import Sequence
from datetime import datetime
from zipfile import ZipFile

from rich.cells import cell_len

from clozecraft.exports.archive import zipped
from clozecraft.text import printable

_NARROWEST, _WIDEST, _NAMES = 5, 40, 24


def workbook(title: str, rows: Sequence[Sequence[object]], to_fill: bool = False) -> bytes:
    """The first row is the header. In a sheet `to_fill`, Excel leaves what is typed as it is."""
    import openpyxl
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter
    from openpyxl.writer.excel import ExcelWriter

    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title, sheet.freeze_panes = title, "B2"
    for number, row in enumerate(rows, start=1):
        for column, value in enumerate(row, start=1):
            cell = sheet.cell(number, column, printable(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type, cell.quotePrefix = "s", value.startswith(("=", "+", "-", "@"))
            if number == 1:
                cell.font = Font(bold=True)
    for column, values in enumerate(zip(*rows, strict=False), start=1):
        least = _NAMES if to_fill and column == 1 else _NARROWEST
        look = sheet.column_dimensions[get_column_letter(column)]
        look.width = min(_WIDEST, max(least, *(cell_len(str(value)) + 2 for value in values)))
        if to_fill:
            look.number_format = "@"
    # Saving in the usual way would stamp the time, and the bytes would never be the same twice.
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    ExcelWriter(book, ZipFile(file := io.BytesIO(), "w")).save()
    with ZipFile(file) as saved:
        return zipped({name: saved.read(name) for name in saved.namelist()})
