"""The cells of an OpenDocument spreadsheet, as LibreOffice and Moodle save it."""

import zipfile
from collections.abc import Iterator
from typing import IO

from lxml import etree

Element = etree._Element
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_SPACES = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}
_MOST_COLUMNS = 16_384


def is_ods(file: IO[bytes]) -> bool:
    try:
        return "content.xml" in zipfile.ZipFile(file).namelist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        return False


def ods_sheets(file: IO[bytes]) -> dict[str, Iterator[tuple[int, list[str]]]]:
    """By each sheet's name, the rows that are not empty, with their numbers."""
    with zipfile.ZipFile(file) as archive:
        root = etree.fromstring(archive.read("content.xml"))
    return {table.get(f"{_TABLE}name", ""): _rows(table) for table in root.iter(f"{_TABLE}table")}


def _rows(table: Element) -> Iterator[tuple[int, list[str]]]:
    number = 1
    for row in table.iter(f"{_TABLE}table-row"):
        repeats = int(row.get(f"{_TABLE}number-rows-repeated", "1"))
        if cells := _cells(row):
            yield from ((number + n, [*cells]) for n in range(repeats))
        number += repeats


def _cells(row: Element) -> list[str]:
    """Without the empty ones at the end, which fill the sheet's whole width."""
    cells: list[str] = []
    for cell in row:
        repeats = int(cell.get(f"{_TABLE}number-columns-repeated", "1"))
        text = "\n".join(map(_text, cell.findall(f"{_TEXT}p")))
        cells += [text] * min(repeats, _MOST_COLUMNS - len(cells))
    return cells[: max((at + 1 for at, text in enumerate(cells) if text), default=0)]


def _text(element: Element) -> str:
    inner = (_SPACES.get(str(child.tag), _text(child)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
