"""Turns a teacher's file, or pasted text, into a passage."""

import re
from dataclasses import replace
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.documents.dressing import dressed, without_marks
from clozecraft.documents.layout import title_and_body
from clozecraft.documents.marks import parse_marks
from clozecraft.documents.pictures import beside
from clozecraft.documents.plain import PDF, ZIP, plain_text
from clozecraft.documents.rendered import Rendered, TooDeepError
from clozecraft.documents.word import Emphasis, word_text
from clozecraft.exam.model import MAX_PASSAGE, Passage
from clozecraft.exam.sections import with_instruction_lifted
from clozecraft.files import STANDARD_INPUT, read_file
from clozecraft.text import normalised, printable

EXAMPLE = Path(__file__).with_name("example.txt")
MAX_BYTES = 20 * 10**6
_MARKDOWN, _HTML = (".md", ".markdown"), (".html", ".htm", ".xhtml")
SUFFIXES = (".txt", ".docx", ".pdf", *_MARKDOWN, *_HTML)


def read_passage(path: Path, gaps_from: Emphasis | None = None) -> Passage:
    """The file as one passage. `banks.reading.read_any` also finds the questions that it has."""
    name = name_of(path)
    document = document_text(read_file(path, MAX_BYTES), name, gaps_from)
    passage = with_instruction_lifted(parse_passage(document.text, str(name)))
    (passage,) = dressed([passage], without_marks(document))
    return replace(passage, title=passage.title or default_title(path))


def name_of(path: Path) -> Path:
    return Path("Standard input") if path == STANDARD_INPUT else path


def default_title(path: Path) -> str:
    return "" if path == STANDARD_INPUT else printable(path.stem)


def parse_passage(text: str, source: str) -> Passage:
    check_length(text, source)
    text = normalised(text)
    if not text.strip():
        raise ClozecraftError(f"{source} is empty. Put the passage in it first.")
    parse_marks(text, source)  # before lines are rejoined, so that errors give the right line
    title, body = title_and_body(text)
    return replace(parse_marks(body, source), title=title)


def document_text(data: bytes, path: Path, gaps_from: Emphasis | None = None) -> Rendered:
    try:
        document = _rendered(data, path, gaps_from)
    except TooDeepError as error:
        raise ClozecraftError(f"{path}: {error}. Paste its text into a plain file.") from None
    if gaps_from and "[[" not in document.text:
        style = "bold" if gaps_from == "bold" else "underlined"
        raise ClozecraftError(f"{path} has no {style} words. Only a Word document can have them.")
    return document


def _rendered(data: bytes, path: Path, gaps_from: Emphasis | None) -> Rendered:
    """What a file holds counts for more than its name."""
    if data.startswith(PDF):
        from clozecraft.documents.pdf import pdf_text

        return pdf_text(data, path)
    if data.startswith(ZIP):
        return word_text(data, path, gaps_from)
    text = plain_text(data, path)
    is_page = re.match(r"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)\b", text[:500], re.I)
    if is_page or path.suffix.lower() in _HTML:
        from clozecraft.documents.markup import page_text

        return page_text(text, beside(path))
    if path.suffix.lower() in _MARKDOWN:
        from clozecraft.documents.markdown import markdown_text

        check_length(re.sub(r";base64,[\w+/=]+", "", text), str(path))
        return markdown_text(text, beside(path))
    return Rendered(text)


def check_length(text: str, source: str) -> None:
    if len(text) > MAX_PASSAGE:
        raise ClozecraftError(
            f"{source} has more than {MAX_PASSAGE:,} characters. Split it into shorter passages."
        )
