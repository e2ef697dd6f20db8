"""Exam sheets and their keys as Word documents."""

import io
import zipfile
from collections.abc import Sequence
from typing import Any

import docx
from docx.enum.section import WD_SECTION
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_LINE_SPACING
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor

from clozecraft.exam.formatting import Run
from clozecraft.exam.looks import Picture, StyleKind
from clozecraft.exports.archive import zipped
from clozecraft.exports.names import SIGNATURE
from clozecraft.exports.paper.model import (
    LINE,
    MARGIN,
    MARKS_WIDTH,
    NUMBER_WIDTH,
    Block,
    Row,
    Section,
    Sheet,
)
from clozecraft.exports.paper.word_text import add_pieces, new_paragraph, ruled

_STYLES = {"heading": "Heading 2", "caption": "Caption"}
_SIZES = {"Normal": 11, "Title": 20, "Heading 1": 13, "Heading 2": 12, "Caption": 10}


def word(sheets: Sequence[Sheet], key: bool) -> bytes:
    document = docx.Document()
    properties = document.core_properties
    properties.title, properties.author, properties.comments = sheets[0].title[:255], "", SIGNATURE
    _set_styles(document)
    for number, sheet in enumerate(sheets):
        page = document.add_section(WD_SECTION.NEW_PAGE) if number else document.sections[0]
        page.page_width, page.page_height = map(Pt, sheet.page)
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(MARGIN)
        page.footer.is_linked_to_previous = False
        page.footer.paragraphs[0].text = f"{sheet.version}   {sheet.printing}".strip()
        title = "   ".join(filter(None, [sheet.key_title if key else sheet.title, sheet.version]))
        _add(document, Block([Run(title)], is_rtl=sheet.is_rtl), "Title")
        (_key if key else _exam)(document, sheet)
    data = io.BytesIO()
    document.save(data)
    with zipfile.ZipFile(data) as saved:
        return zipped({name: saved.read(name) for name in saved.namelist()})


def _set_styles(document: Any) -> None:
    for name, size in _SIZES.items():
        font = document.styles[name].font
        font.size, font.color.rgb = Pt(size), RGBColor(0, 0, 0)
    document.styles["Caption"].font.bold = False
    document.styles["Heading 1"].paragraph_format.space_before = Pt(14)
    document.styles["Heading 1"].paragraph_format.space_after = Pt(4)
    normal = document.styles["Normal"]
    normal.font.name = "Calibri"
    layout = normal.paragraph_format
    layout.space_after, layout.line_spacing = Pt(7), Pt(LINE)
    layout.line_spacing_rule = WD_LINE_SPACING.AT_LEAST


def _add(document: Any, block: Block, style: str | None = None, *styles: StyleKind) -> Any:
    paragraph = new_paragraph(document, block.is_rtl, style or _STYLES.get(block.kind))
    add_pieces(paragraph, block.pieces, ("code",) if block.kind == "listing" else styles)
    if block.kind == "caption" or all(isinstance(piece, Picture) for piece in block.pieces):
        paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    return paragraph


def _exam(document: Any, sheet: Sheet) -> None:
    fields = "   ".join(f"{label}: {ruled(width)}{after}" for label, width, after in sheet.fields)
    _add(document, Block([Run(fields)], is_rtl=sheet.is_rtl))
    for number, section in enumerate(sheet.sections):
        paragraphs = _section(document, section, sheet.page[0] - 2 * MARGIN)
        # The first would otherwise leave the title alone on its page if it ran over.
        for paragraph in paragraphs[:-1] if number else ():
            paragraph.paragraph_format.keep_with_next = True
            paragraph.paragraph_format.keep_together = True
        paragraphs[-1].paragraph_format.space_after = Pt(10)


def _section(document: Any, section: Section, width: int) -> list[Any]:
    return [
        *([_add(document, section.heading, "Heading 1")] if section.heading else []),
        *(_add(document, line, None, "italic") for line in section.instructions),
        *([_box(document, section.box)] if section.box else []),
        *(_add(document, block) for block in section.blocks),
        *(_options(document, row, width) for row in section.rows),
    ]


def _box(document: Any, words: Sequence[Block]) -> Any:
    paragraph = new_paragraph(document, words[0].is_rtl)
    border = OxmlElement("w:pBdr")
    for side in ("top", "left", "bottom", "right"):
        look = {qn("w:val"): "single", qn("w:sz"): "6", qn("w:space"): "6"}
        border.append(OxmlElement(f"w:{side}", look))
    paragraph._p.get_or_add_pPr().insert(0, border)
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
    paragraph.paragraph_format.space_after = Pt(12)
    for place, word in enumerate(words):
        add_pieces(paragraph, [Run("  •  " * bool(place)), *word.pieces])
    return paragraph


def _options(document: Any, row: Row, width: int) -> Any:
    """Tab stops keep the options in columns, and are easier to edit than a table."""
    column = (width - NUMBER_WIDTH - MARKS_WIDTH * bool(row.marks)) / row.columns
    stops = [NUMBER_WIDTH + n * column for n in range(row.columns + bool(row.marks))]
    paragraph = _tabbed(document, row.is_rtl, NUMBER_WIDTH, stops)
    add_pieces(paragraph, [Run(f"({row.number})", ("bold",))])
    for place, cell in enumerate(row.cells):
        paragraph.add_run("\n" if place and not place % row.columns else "\t")
        # The mark keeps a Latin letter from joining the option before it.
        letter = Run("\u200f" * row.is_rtl + f"{cell.letter}. ")
        add_pieces(paragraph, [letter, *cell.pieces], ("bold", "underline") * cell.is_chosen)
    if row.marks:
        tabs = "\t" * (1 + -len(row.cells) % row.columns)
        add_pieces(paragraph, [Run(tabs + row.marks, ("italic",))])
    return paragraph


def _key(document: Any, sheet: Sheet) -> None:
    for part in sheet.key:
        if part.heading:
            _add(document, Block([Run(part.heading)], is_rtl=sheet.is_rtl), "Heading 1")
        for line in part.lines:
            stops = [NUMBER_WIDTH, 3 * NUMBER_WIDTH]
            paragraph = _tabbed(document, sheet.is_rtl, stops[-1], stops)
            start = [Run(f"{line.number}.\t"), Run(line.letters, ("bold",)), Run("\t")]
            add_pieces(paragraph, [*start, *line.answer])
            for remark in line.feedback:
                add_pieces(paragraph, [Run("\n"), *remark], ("italic",))


def _tabbed(document: Any, is_rtl: bool, indent: int, stops: Sequence[float]) -> Any:
    paragraph = new_paragraph(document, is_rtl)
    layout = paragraph.paragraph_format
    layout.left_indent, layout.first_line_indent = Pt(indent), Pt(-indent)
    layout.space_after, layout.keep_together = Pt(2), True
    for stop in stops:
        layout.tab_stops.add_tab_stop(Pt(stop))
    return paragraph
