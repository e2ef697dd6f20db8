"""Text files and CSV tables as people save them."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.documents.reading import plain_text
from clozecraft.files import read_file

MAX_BYTES = 200 * 10**6


def read_text(path: Path) -> str:
    data = read_file(path, MAX_BYTES)
    return re.sub("\r\n?", "\n", plain_text(data, path)) if data else ""


def rows(path: Path) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """Each row's place, for messages, and its cells with their columns' names."""
    text = read_text(path)
    # Spreadsheets save with semicolons where the comma is the decimal sign.
    first = re.search(r"([,;\t]).*\1.*", text)
    delimiter = max(";\t,", key=(first[0] if first else "").count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    header: list[str] = []
    try:
        for row in reader:
            place = f"{path}, line {reader.line_num}"
            # Above the header there may be a title, or a note such as "Year, 9".
            if sum(bool(cell.strip()) for cell in row) < (1 if header else 3):
                continue
            if not header:
                header = row
            elif "".join(row[len(header) :]).strip():
                raise ClozecraftError(
                    f"{place}: it has more cells than the header. "
                    f"Put a text that holds “{delimiter}” in double quotes."
                )
            else:
                yield place, list(zip(header, row, strict=False))
    except csv.Error as error:
        raise ClozecraftError(f"{path}, line {reader.line_num}: bad CSV ({error}).") from None
