"""The text of a Word document, as it reads with every tracked change accepted."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any, Literal, NamedTuple

from backends.errors import ClozecraftError
from clozecraft.documents import rendered
from clozecraft.documents.equations import delimited, from_word
from clozecraft.documents.office import office_file
from clozecraft.documents.rendered import (
    Rendered,
    scripted,
    styled,
    titled,
    unsigned,
    verbatim,
)
from clozecraft.documents.tables import Bold, Row
from clozecraft.documents.word_numbering import Numbering
from clozecraft.documents.word_pictures import WordPictures
from clozecraft.exam.formatting import PICTURE_MARKER, STYLE_BITS
from clozecraft.exam.model import MAX_PASSAGE
from clozecraft.exam.stems import BLANK

Emphasis = Literal["bold", "underline"]

_LONGEST_KEY = 6
"""Words. More than this in bold is a heading or an instruction."""
# A text box is saved twice, and holds paragraphs inside a paragraph.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name()='Fallback'])]"
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)] | .//*[local-name()='oMath']"
_LOST = {
    ".//c:chart | .//*[local-name()='relIds']": "charts and diagrams",
    ".//w:object": "embedded objects, such as equations of the old kind",
    ".//w:tbl": rendered.TABLES,
    ".//w:hyperlink": rendered.LINKS,
    ".//w:footnoteReference | .//w:endnoteReference": "footnotes",
    ".//w:sym": "symbols from a symbol font",
}
_PARAGRAPH_KINDS = {
    "heading": re.compile(r"(?:sub)?title|heading"),
    "caption": re.compile(r"(?:image )?caption"),
    "listing": re.compile(r"(?:source )?code|html preformatted|preformatted"),
}
_MONOSPACED = re.compile(r"courier|consolas|menlo|monaco|\bmono\b|console|\bcode\b", re.IGNORECASE)


class _Run(NamedTuple):
    text: str
    kinds: frozenset[str] = frozenset()


def word_text(data: bytes, path: Path, gaps_from: Emphasis | None = None) -> Rendered:
    """The text, with marks round the words in `gaps_from`."""
    import docx

    with office_file(data, path, "word/", "a Word document (.docx)") as file:
        return _Reader(docx.Document(file), gaps_from).read(path)


def word_tables(data: bytes, path: Path) -> list[list[Row]]:
    """The rows of each table, as plain text."""
    import docx

    with office_file(data, path, "word/", "a Word document (.docx)") as file:
        return _Reader(docx.Document(file), None).tables()


class _Reader:
    def __init__(self, document: Any, gaps_from: Emphasis | None) -> None:
        self._document, self._gaps_from = document, gaps_from
        self._styles = {style.style_id: style for style in document.styles}
        self._lost = [what for found, what in _LOST.items() if document.element.body.xpath(found)]
        self._pictures = WordPictures(document, self._lost)

    def read(self, path: Path) -> Rendered:
        paragraphs = [(p, self._runs(p)) for p in self._document.element.body.xpath(_PARAGRAPHS)]
        # A whole document in a typewriter's font is no code.
        has_code = any(
            r.text.strip() and "code" not in r.kinds
            for p, runs in paragraphs
            if not self._kind(p)
            for r in runs
        )
        numbering, title, size = Numbering(self._document), "", 0
        blocks: list[tuple[str, str]] = []
        for element, runs in paragraphs:
            label, kind = (
                numbering.label(element, self._styles.get(element.style)),
                self._kind(element),
            )
            runs = runs if has_code else [_Run(run.text, run.kinds - {"code"}) for run in runs]
            written = [run for run in runs if run.text.strip()]
            kind = kind or (
                "listing" if written and all("code" in r.kinds for r in written) else ""
            )
            text = self._text(runs, kind)
            if kind == "heading" and not title and text and _are_pictures(blocks):
                title = " ".join(text.split())
            elif kind == "caption" and self._is_orphan(text, blocks):
                self._lost.append(rendered.CAPTIONS)
            else:
                blocks.append((kind, f"{label} {text}" if label and text else text))
            if (size := size + len(unsigned(text)) + 2 * bool(text)) > MAX_PASSAGE + 2:
                raise ClozecraftError(
                    f"{path} has more than {MAX_PASSAGE:,} characters. Split it into parts."
                )
        return Rendered.of(titled(title, _joined(blocks)), self._lost, self._pictures.found)

    def tables(self) -> list[list[Row]]:
        return [
            [
                Row(f"table {number}, row {at}", [*map(self._cell, row.tc_lst)])
                for at, row in enumerate(table.tr_lst, start=1)
            ]
            for number, table in enumerate(self._document.element.body.tbl_lst, start=1)
        ]

    def _cell(self, cell: Any) -> str:
        paragraphs = [self._runs(paragraph) for paragraph in cell.p_lst]
        text = "\n".join("".join(run.text for run in runs) for runs in paragraphs)
        is_bold = all("bold" in r.kinds for runs in paragraphs for r in runs if r.text.strip())
        return Bold(text) if is_bold else text

    def _kind(self, paragraph: Any) -> str:
        name = self._styles[paragraph.style].name.lower() if paragraph.style in self._styles else ""
        return next((kind for kind, names in _PARAGRAPH_KINDS.items() if names.match(name)), "")

    def _is_orphan(self, caption: str, before: list[tuple[str, str]]) -> bool:
        """Whether its picture could not be carried."""
        last = next((text for _, text in reversed(before) if text), "")
        return self._pictures.has_failed and "[[" not in caption and "⟦" not in last

    def _runs(self, paragraph: Any) -> list[_Run]:
        runs = []
        for run in paragraph.xpath(_RUNS):
            if next(run.iterancestors(paragraph.tag)) is not paragraph:
                continue
            if run.tag.endswith("oMath"):
                runs.append(_Run(delimited(from_word(run), run.getparent().tag.endswith("Para"))))
            else:
                runs += self._run(run)
        return runs

    def _run(self, run: Any) -> Iterator[_Run]:
        from docx.text.font import Font

        font, text = Font(run), run.text
        if font.hidden:
            return
        if font.superscript or font.subscript:
            text = scripted(text, bool(font.superscript))
        fonts = [font, *([self._styles[run.style].font] if run.style in self._styles else [])]
        is_link = run.style == "Hyperlink"
        kinds = [] if is_link else [k for k in ("bold", "italic", "underline") if _has(fonts, k)]
        kinds += ["code"] * any(_MONOSPACED.search(one.name or "") for one in fonts)
        if "underline" in kinds and text.isspace() and text != " ":
            kinds, text = [], BLANK  # underlined spaces are how many people type one
        if text:
            yield _Run(text, frozenset(kinds))
        yield from map(_Run, self._pictures.markers(run))

    def _text(self, runs: list[_Run], kind: str) -> str:
        whole, wanted = "".join(run.text for run in runs), self._gaps_from
        is_all = all(wanted in run.kinds or not run.text.strip() for run in runs)
        makes_gaps = not (is_all or kind == "heading" or "[[" in whole)
        parts = []
        for is_wanted, group in groupby(runs, lambda run: makes_gaps and wanted in run.kinds):
            same = list(group)
            text = "".join(run.text for run in same)
            if is_wanted and (marked := _marked(text)) != text:
                same = [_Run(marked, same[0].kinds - {wanted})]
            parts += same
        if kind == "listing":
            return "".join(run.text for run in parts)
        own = STYLE_BITS.get(kind, 0)
        return "".join(
            styled(run.text, own | sum(STYLE_BITS[one] for one in run.kinds)) for run in parts
        ).strip()


def _are_pictures(blocks: list[tuple[str, str]]) -> bool:
    return not any(PICTURE_MARKER.sub("", unsigned(text)).strip() for _, text in blocks)


def _joined(blocks: list[tuple[str, str]]) -> str:
    """Paragraphs of code that follow each other are one listing."""
    texts: list[str] = []
    for is_code, same in groupby(blocks, lambda block: block[0] == "listing"):
        own = [text for _, text in same]
        texts += [styled(verbatim("\n".join(own)), STYLE_BITS["listing"])] if is_code else own
    lines = re.sub(r"\n{3,}", "\n\n", "\n".join(texts)).strip("\n")
    # Text pasted from a PDF or an email has a paragraph for each line.
    running_on = re.findall(r"[\w,\-]\n[a-z]{2}", unsigned(lines))
    is_wrapped = len(running_on) > (lines.count("\n") + 1) / 4
    return lines if is_wrapped else "\n\n".join(filter(None, texts))


def _has(fonts: list[Any], kind: str) -> bool:
    """Whether a run is bold, say. Its own font comes first, and overrules its style's."""
    return bool(next((said for font in fonts if (said := getattr(font, kind)) is not None), False))


def _marked(text: str) -> str:
    """A selection often takes in the space or the full stop after its word."""
    key = re.search(r"[^\s\"“‘'(\[,.;:](?:.*[^\s\"”’')\],.;:!?])?", text)
    if not key or not re.search(r"[^\W_]", key[0]) or len(text.split()) > _LONGEST_KEY:
        return text
    return f"{text[: key.start()]}[[{key[0]}]]{text[key.end() :]}"
