"""Exam sheets and their keys as Word documents."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any

import docx
from docx.enum.section import WD_SECTION
from docx.shared import Pt, RGBColor

from clozecraft.exports.archive import zipped
from clozecraft.exports.names import SIGNATURE
from clozecraft.exports.sheets import INSTRUCTION, Row, Section, Sheet

# In points: A4, and the room for a question's number and for its marks.
_PAGE, _MARGIN, _NUMBER, _MARKS = (595, 842), 60, 30, 48
_WIDTH = _PAGE[0] - 2 * _MARGIN


def word(sheets: Sequence[Sheet], key: bool) -> bytes:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = sheets[0].title[:255], "", SIGNATURE
    _set_styles(document)
    for number, sheet in enumerate(sheets):
        page = document.add_section(WD_SECTION.NEW_PAGE) if number else document.sections[0]
        page.page_width, page.page_height = map(Pt, _PAGE)
        page.left_margin = page.right_margin = Pt(_MARGIN)
        page.top_margin = page.bottom_margin = Pt(_MARGIN)
        page.footer.is_linked_to_previous = False
        page.footer.paragraphs[0].text = sheet.version
        document.add_heading("Answer key: " * key + sheet.title, 0)
        if sheet.version:
            document.add_paragraph().add_run(sheet.version).bold = True
        (_key if key else _exam)(document, sheet)
    data = io.BytesIO()
    document.save(data)
    with zipfile.ZipFile(data) as saved:
        return zipped({name: saved.read(name) for name in saved.namelist()})


def _set_styles(document: Any) -> None:
    for name, size in (("Normal", 11), ("Title", 20), ("Heading 1", 13)):
        font = document.styles[name].font
        font.size, font.color.rgb = Pt(size), RGBColor(0, 0, 0)
    document.styles["Normal"].font.name = "Calibri"
    document.styles["Normal"].paragraph_format.space_after = Pt(7)


def _exam(document: Any, sheet: Sheet) -> None:
    blanks = {"Name": 28, "Class": 7, "Date": 10, "Score": 4}
    fields = "   ".join(f"{label}: {'_' * length}" for label, length in blanks.items())
    document.add_paragraph(f"{fields} / {sheet.marks}").paragraph_format.space_before = Pt(6)
    document.add_paragraph().add_run(INSTRUCTION).italic = True
    for section in sheet.sections:
        if section.title:
            document.add_heading(section.title, 1)
        for parts in section.paragraphs:
            paragraph = document.add_paragraph()
            paragraph.paragraph_format.keep_with_next = len(section.rows) == 1
            for part in parts:
                if isinstance(part, int):
                    paragraph.add_run(f"({part})").bold = True
                paragraph.add_run("\u00a0________" if isinstance(part, int) else part)
        for row in section.rows:
            _options(document.add_paragraph(), section, row)


def _options(paragraph: Any, section: Section, row: Row) -> None:
    """Tab stops keep the options in columns, and are easier to edit than a table."""
    layout = paragraph.paragraph_format
    layout.left_indent, layout.first_line_indent = Pt(_NUMBER), Pt(-_NUMBER)
    layout.space_after, layout.keep_together = Pt(10 if row is section.rows[-1] else 3), True
    width = (_WIDTH - _NUMBER - _MARKS * bool(row.marks)) / section.columns
    for column in range(section.columns + bool(row.marks)):
        layout.tab_stops.add_tab_stop(Pt(_NUMBER + column * width))
    paragraph.add_run(f"({row.number})").bold = True
    starts = range(0, len(row.options), section.columns)
    paragraph.add_run(
        "\t" + "\n".join("\t".join(row.options[at:][: section.columns]) for at in starts)
    )
    if row.marks:
        paragraph.add_run(
            "\t" * (1 + -len(row.options) % section.columns) + row.marks
        ).italic = True


def _key(document: Any, sheet: Sheet) -> None:
    for number, letters, words in sheet.key:
        paragraph = document.add_paragraph(f"{number}.\t")
        paragraph.paragraph_format.space_after = Pt(2)
        for stop in (_NUMBER, 3 * _NUMBER):
            paragraph.paragraph_format.tab_stops.add_tab_stop(Pt(stop))
        paragraph.add_run(letters).bold = True
        paragraph.add_run(f"\t{words}")
