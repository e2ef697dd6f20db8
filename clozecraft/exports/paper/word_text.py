"""Formatted text in a Word paragraph, in either direction."""

import io
from collections.abc import Sequence
from typing import Any

import regex
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt

from backends.errors import ClozecraftError
from clozecraft.exam.formatting import Formula, Inline, Run, is_rtl
from clozecraft.exam.looks import Picture, StyleKind
from clozecraft.exports.paper.formulas import parsed
from clozecraft.exports.paper.model import Blank
from clozecraft.exports.paper.word_math import equation

_UNDERSCORE = 5.5
"""Points."""
_OTHER_WAY = {
    True: regex.compile(
        r"([\p{Latin}\p{Greek}\p{Cyrillic}](?:[\p{Latin}\d ,.'’-]*[\p{Latin}\d])?)"
    ),
    False: regex.compile(
        r"(\p{Bidi_Class=R}[\p{Bidi_Class=R}\p{M} ]*|\p{Arabic}[\p{Arabic}\p{M} ]*)"
    ),
}
"""For a paragraph that is right-to-left or not, the stretches that run against it."""


def new_paragraph(document: Any, rtl: bool, style: str | None = None) -> Any:
    paragraph = document.add_paragraph(style=style)
    if rtl:
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    return paragraph


def ruled(width: float) -> str:
    return "_" * round(width / _UNDERSCORE)


def add_pieces(
    paragraph: Any, pieces: Sequence[Inline | Blank], styles: tuple[StyleKind, ...] = ()
) -> None:
    for piece in pieces:
        if isinstance(piece, Run):
            _add_text(paragraph, piece.text, (*styles, *piece.styles))
        elif isinstance(piece, Picture):
            _add_picture(paragraph, piece)
        elif isinstance(piece, Formula):
            if node := parsed(piece.tex):
                paragraph._p.append(equation(node, piece.is_display and len(pieces) == 1))
            else:
                _add_text(paragraph, piece.typed, styles)
        else:
            _add_text(paragraph, f"({piece.number})", ("bold",))
            _add_text(
                paragraph, "\u00a0" + piece.stem + ruled(piece.width) * (not piece.filled), ()
            )
            add_pieces(paragraph, piece.filled, ("italic", "underline"))


def _add_picture(paragraph: Any, picture: Picture) -> None:
    size = Pt(picture.width), Pt(picture.height)
    try:
        shape = paragraph.add_run().add_picture(io.BytesIO(picture.content), *size)
    except Exception as error:  # python-docx has no common class for its readers' errors
        raise ClozecraftError(f"{picture.marker} is damaged. Delete it from the text.") from error
    shape._inline.docPr.set("descr", picture.description)


def _add_text(paragraph: Any, text: str, styles: Sequence[StyleKind]) -> None:
    """Word takes a run's direction from the run, and not from its letters."""
    rtl = paragraph._p.find(f"{qn('w:pPr')}/{qn('w:bidi')}") is not None
    stretches = _OTHER_WAY[rtl].split(text) if rtl or not text.isascii() else [text]
    for place, stretch in enumerate(stretches):
        if not stretch:
            continue
        font = paragraph.add_run(stretch).font
        for style in set(styles) - {"code"}:
            setattr(font, style, True)
        if "code" in styles:
            font.name, font.size = "Courier New", Pt(9.5)
        if is_rtl(stretch) if place % 2 else rtl:
            font.rtl, font.cs_bold, font.cs_italic = True, font.bold, font.italic
