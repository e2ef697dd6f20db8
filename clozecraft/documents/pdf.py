"""The text of a PDF. It has only lines on pages, so paragraphs are found from where those lie."""

import ctypes
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from statistics import median_low
from typing import Any, NamedTuple

from backends.errors import ClozecraftError
from clozecraft.documents.layout import LIST_ITEM, SENTENCE_END, rejoined
from clozecraft.documents.rendered import EMPHASIS, PICTURES, Rendered
from clozecraft.exam.model import MAX_PASSAGE

MAX_PAGES = 200
_PAGE_NUMBER = re.compile(r"[-–— ]*(?:page|p\.)? ?\d{1,3}(?: ?(?:of|/) ?\d{1,3})?[-–— ]*", re.I)
_LINE_END_HYPHEN = "\x02\ufffe"
"""What PDFium puts for a hyphen and the line break after it."""


class Line(NamedTuple):
    text: str
    left: float
    right: float
    bottom: float
    height: float
    page: int
    emphasised: bool


def pdf_text(data: bytes, path: Path) -> Rendered:
    lost: list[str] = []
    lines = _without_margins(_read(data, path, lost))
    if not lines:
        return Rendered("")
    height = median_low(line.height for line in lines for _ in line.text)
    title: list[Line] = []
    while len(lines) > 1 and len(title) < 3 and lines[0].height > 1.1 * height:
        if title and lines[0].height != title[0].height:
            break
        title.append(lines.pop(0))
    steps = sorted(
        drop for a, b in pairwise(lines) if (drop := a.bottom - b.bottom) > 0.5 * height
    ) or [height]
    spacing = steps[len(steps) // 5]
    widths = sorted(line.right - line.left for line in lines)
    parts = [f"# {' '.join(line.text for line in title)}\n\n"] if title else []
    parts.append(lines[0].text)
    for line, following in pairwise(lines):
        between = _between(line, following, spacing, widths[len(widths) * 9 // 10])
        new = [parts[-1], between, following.text]
        parts[-1:] = new if between else rejoined(parts[-1], following.text)
    lost += [EMPHASIS] * any(line.emphasised for line in lines)
    return Rendered("".join(parts), list(dict.fromkeys(lost)))


def _between(line: Line, following: Line, spacing: float, width: float) -> str:
    """Empty where the line ended only because it was full."""
    ends = bool(SENTENCE_END.search(line.text))
    if following.text[0].islower() and not ends and line.right - line.left > 0.6 * width:
        return ""
    same_column = line.page == following.page and line.bottom > following.bottom
    if same_column and line.bottom - following.bottom > 1.25 * spacing:
        return "\n\n"
    if LIST_ITEM.match(following.text) and (ends or following.text[0] == "•"):
        return "\n"
    indented = same_column and following.left - line.left > 0.6 * line.height
    letter = (following.right - following.left) / len(following.text)
    room = width - (line.right - line.left) - 1.3 * letter * len(following.text.split()[0])
    if ends:
        return "\n\n" if indented or room > 0.08 * width else ""
    return "\n" if room > 0.3 * width else ""


def _read(data: bytes, path: Path, lost: list[str]) -> list[Line]:
    import pypdfium2

    lines: list[Line] = []
    scanned = []
    try:
        with pypdfium2.PdfDocument(data) as document:
            size = 0
            for number in range(len(document)):
                text = (page := document[number]).get_textpage()
                if (size := size + text.count_chars()) > 2 * MAX_PASSAGE or len(
                    document
                ) > MAX_PAGES:
                    raise ClozecraftError(
                        f"{path} has over {MAX_PAGES} pages or {MAX_PASSAGE:,} characters. "
                        "Split it into shorter passages."
                    )
                lines += (own := list(_lines(text, number)))
                pictures = list(page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))
                lost += [PICTURES] * bool(pictures)
                if sum(len(line.text) for line in own) < 40 and any(
                    (box := picture.get_bounds())[3] - box[1] > 0.85 * page.get_height()
                    for picture in pictures
                ):
                    scanned.append(number + 1)
    except pypdfium2.PdfiumError as error:
        cause = "has a password" if "password" in str(error).lower() else "is damaged"
        raise ClozecraftError(f"{path} {cause}. Save it again, or paste its text.") from error
    if scanned or not lines:
        where = f"Page {scanned[0]} of {path}" if lines and scanned else path
        raise ClozecraftError(
            f"{where} has no text layer: it is scanned, or only a picture. "
            "Run text recognition (OCR) on it first."
        )
    return lines


def _lines(text: Any, page: int) -> Iterator[Line]:
    from pypdfium2.raw import FPDFText_GetFontSize, FPDFText_GetUnicode

    codes = (FPDFText_GetUnicode(text, index) for index in range(text.count_chars()))
    characters = "".join(chr(min(code, 0x10FFFF)) for code in codes)
    for found in re.finditer(f"[^\\s][^\r\n{_LINE_END_HYPHEN}]*[{_LINE_END_HYPHEN}]?", characters):
        words = re.sub(f"[{_LINE_END_HYPHEN}\xad]$", "-", found[0].rstrip())
        first, middle, last = (
            text.get_charbox(found.start() + at, loose=True)
            for at in (0, len(words.split()[0]) - 1, len(words) - 1)
        )
        words = words.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        words = re.sub("[ﬀ-ﬆ]", lambda joined: unicodedata.normalize("NFKC", joined[0]), words)
        # Some programs write every font at size 1, and scale the page instead.
        size = FPDFText_GetFontSize(text, found.start())
        box = middle[3] - middle[1]
        height = size if 0.5 * box < size < 2 * box else round(box)
        starts = (found.start() + word.start() for word in re.finditer(r"\w+", found[0]))
        emphasised = any(_is_emphasised(text, start) for start in starts)
        yield Line(words, first[0], last[2], middle[1], height, page, emphasised)


def _is_emphasised(text: Any, index: int) -> bool:
    from pypdfium2.raw import FPDFText_GetFontInfo

    font = ctypes.create_string_buffer(200)
    FPDFText_GetFontInfo(text, index, font, len(font), None)
    return bool(re.search(b"(?i)bold|italic|oblique", font.value))


def _without_margins(lines: list[Line]) -> list[Line]:
    """Drops page numbers, and headers and footers that come back on most pages."""
    pages: dict[int, list[Line]] = {}
    for line in lines:
        pages.setdefault(line.page, []).append(line)
    outer = {
        line
        for own in pages.values()
        for edge in (min(line.bottom for line in own), max(line.bottom for line in own))
        for line in own
        if abs(line.bottom - edge) < 2
    }

    def likeness(line: Line) -> tuple[str, int]:
        return re.sub(r"\d+", "0", line.text), round(line.bottom / 4)

    repeats = Counter(map(likeness, outer))
    return [
        line
        for line in lines
        if line not in outer
        or not (
            _PAGE_NUMBER.fullmatch(line.text) or repeats[likeness(line)] > max(1, len(pages) / 2)
        )
    ]
