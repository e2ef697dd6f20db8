"""Turns a teacher's file, or pasted text, into a passage."""

import re
from dataclasses import replace
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.documents.layout import title_and_body
from clozecraft.documents.marks import parse_marks
from clozecraft.documents.markup import markdown_text, page_text
from clozecraft.documents.pdf import pdf_text
from clozecraft.documents.plain import PDF, ZIP, plain_text
from clozecraft.documents.word import Emphasis, word_text
from clozecraft.exam.model import MAX_PASSAGE, Passage
from clozecraft.files import STANDARD_INPUT, read_file
from clozecraft.text import normalised, printable

EXAMPLE = Path(__file__).with_name("example.txt")
MAX_BYTES = 20 * 10**6
_MARKDOWN, _HTML = (".md", ".markdown"), (".html", ".htm", ".xhtml")
SUFFIXES = (".txt", ".docx", ".pdf", *_MARKDOWN, *_HTML)


def read_passage(path: Path, gaps_from: Emphasis | None = None) -> Passage:
    """Without a title line, the passage is named after its file."""
    piped = path == STANDARD_INPUT
    name = Path("Standard input") if piped else path
    passage = parse_passage(_text(read_file(path, MAX_BYTES), name, gaps_from), str(name))
    if gaps_from and not passage.gaps:
        style = "bold" if gaps_from == "bold" else "underlined"
        raise ClozecraftError(f"{name} has no {style} words. Only a Word document can have them.")
    return replace(passage, title=passage.title or ("" if piped else printable(path.stem)))


def parse_passage(text: str, source: str) -> Passage:
    _check_length(text, source)
    text = normalised(text)
    if not text.strip():
        raise ClozecraftError(f"{source} is empty. Put the passage in it first.")
    parse_marks(text, source)  # before lines are rejoined, so that errors give the right line
    title, body = title_and_body(text)
    return replace(parse_marks(body, source), title=title)


def _text(data: bytes, path: Path, gaps_from: Emphasis | None) -> str:
    """What a file holds counts for more than its name."""
    if data.startswith(PDF):
        return pdf_text(data, path)
    if data.startswith(ZIP):
        return word_text(data, path, gaps_from)
    text = plain_text(data, path)
    is_page = re.match(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", text[:500], re.I)
    if is_page or path.suffix.lower() in _HTML:
        return page_text(text)
    if path.suffix.lower() in _MARKDOWN:
        _check_length(text, str(path))
        return markdown_text(text)
    return text


def _check_length(text: str, source: str) -> None:
    if len(text) > MAX_PASSAGE:
        raise ClozecraftError(
            f"{source} has more than {MAX_PASSAGE:,} characters. Split it into shorter passages."
        )
