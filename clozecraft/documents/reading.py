"""Turns a teacher's file, or pasted text, into a passage."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from charset_normalizer import from_bytes

from backends.errors import ClozecraftError
from clozecraft.documents.layout import title_and_body
from clozecraft.documents.marks import parse_marks
from clozecraft.exam import storage
from clozecraft.exam.model import MAX_PASSAGE, Passage
from clozecraft.files import read_file
from clozecraft.text import printable

EXAMPLE = Path(__file__).with_name("example.txt")
MAX_BYTES = 20 * 10**6
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]
_SAVE_AS_TEXT = "Save it as plain text (.txt, UTF-8), or paste its text into the editor."
_OTHER_FORMATS = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a Word document or another archive",
    b"\xd0\xcf\x11\xe0": "an old Word document",
    b"{\\rtf": "rich text",
    b"<!DOCTYPE html": "a web page",
    b"<!doctype html": "a web page",
    b"<html": "a web page",
}


def plain_text(data: bytes, path: Path) -> str:
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise ClozecraftError(f"{path} is {kind}, not plain text. {_SAVE_AS_TEXT}")
    if storage.looks_like_exam(data):
        raise ClozecraftError(f"{path} is already an exam. Export it, or open it in the editor.")
    # The threshold lets in passages full of formulas, which would count as noise.
    decoded = from_bytes(data, threshold=1, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    text = str(decoded.best()) if decoded else "\0"
    if "\0" in text or len(re.findall(r"[\x01-\x08\x0e-\x1a]", text)) > 2 + len(text) / 50:
        raise ClozecraftError(f"{path} is not a text file that can be read. {_SAVE_AS_TEXT}")
    return text


READERS: dict[str, Callable[[bytes, Path], str]] = {".txt": plain_text}
"""By file name ending. Any other ending is read as plain text."""


def read_passage(path: Path) -> Passage:
    """Without a title line, the passage is named after its file."""
    text = READERS.get(path.suffix.lower(), plain_text)(read_file(path, MAX_BYTES), path)
    passage = parse_passage(text, str(path))
    return replace(passage, title=passage.title or printable(path.stem))


def parse_passage(text: str, source: str) -> Passage:
    if len(text) > MAX_PASSAGE:
        raise ClozecraftError(
            f"{source} has more than {MAX_PASSAGE:,} characters. Split it into shorter passages."
        )
    text = unicodedata.normalize("NFC", printable(text))
    # Text copied from a web page may have only no-break spaces. A few, as in "5 kg", are meant.
    if text.count("\u00a0") > max(3, text.count(" ")):
        text = text.replace("\u00a0", " ")
    if not text.strip():
        raise ClozecraftError(f"{source} is empty. Put the passage in it first.")
    parse_marks(text, source)  # before lines are rejoined, so that errors give the right line
    title, body = title_and_body(text)
    return replace(parse_marks(body, source), title=title)
