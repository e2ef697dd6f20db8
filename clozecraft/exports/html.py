"""A passage as HTML, with its part's heading, instructions and example.

The classes let an import tell those from the passage's own text.
"""

import html
import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from backends.interface import Span
from clozecraft.exam.formatting import (
    Formula,
    Hole,
    Inline,
    Paragraph,
    Run,
    inline,
    is_rtl,
    paragraphs,
)
from clozecraft.exam.looks import Picture, StyleKind
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.exam.stems import BLANK, OTHER_GAP, question_span
from clozecraft.exports.given import with_stems

HEADING, INSTRUCTIONS, NUMBER, EXAMPLE, CAPTION = (
    f"clozecraft-{name}" for name in ("heading", "instructions", "number", "example", "caption")
)
_INLINE_TAGS = {"bold": "strong", "italic": "em", "underline": "u", "code": "code"}
_BLOCK_TAGS = {"text": "p", "heading": "h4", "caption": "p", "listing": "pre"}
TASK = "clozecraft-task"
_ONE_WORD = "display:inline-flex;align-items:baseline"
_RTL = ' dir="rtl" style="text-align: right"'


@dataclass(frozen=True)
class Dialect:
    """What differs between platforms."""

    escape: Callable[[str], str]
    text: Callable[[str], str]
    """Running text, with its line breaks."""
    address: Callable[[Picture], str] | None = None
    """None if it cannot hold pictures."""


@dataclass(frozen=True)
class Frame:
    """What stands round a passage's text."""

    heading: str = ""
    numbers: Mapping[str, int] = field(default_factory=dict)
    """By the gap's id."""


_UNFRAMED = Frame()


def frames(exam: Exam) -> list[Frame]:
    """For each passage. Instructions and examples refer to numbers, so they bring those along."""
    if not any(passage.instructions or passage.example for passage in exam.passages):
        return [_UNFRAMED] * len(exam.passages)
    numbers = {gap.id: number for number, (_, gap) in enumerate(exam.gaps(), start=1)}
    is_headed = len(exam.passages) > 1
    return [
        _UNFRAMED if passage.question else Frame(passage.title * is_headed, numbers)
        for passage in exam.passages
    ]


def passage_html(
    passage: Passage,
    dialect: Dialect,
    source: Callable[[Gap], str],
    frame: Frame = _UNFRAMED,
    span: Span | None = None,
) -> str:
    """`source` gives what stands in a gap, in the platform's syntax."""

    def hole(at: Hole) -> str:
        gap, stem = at.gap, dialect.text(at.stem)
        if gap is passage.example:
            return _example(passage, gap, dialect, stem)
        number = _number(frame.numbers[gap.id], dialect) if gap.id in frame.numbers else ""
        return _kept_together(number + stem, source(gap))

    stemmed = (with_stems(passage, one) for one in paragraphs(passage, span))
    body = (_paragraph(one, dialect, hole) for one in stemmed)
    return "".join([*_opening(passage, frame, dialect), *body])


def stem_html(passage: Passage, gap: Gap, dialect: Dialect) -> str:
    """Enough of the passage to ask about the gap alone, with every other gap's key hidden."""

    def hole(at: Hole) -> str:
        stem = dialect.text(at.stem)
        if at.gap is passage.example:
            return _example(passage, at.gap, dialect, stem)
        return _kept_together(stem, BLANK)

    def blanked(paragraph: Paragraph) -> Paragraph:
        pieces: list[Inline | Hole] = []
        for piece in with_stems(passage, paragraph).pieces:
            if isinstance(piece, Hole) and piece.gap is not passage.example:
                if piece.gap is not gap:
                    piece = Run(piece.stem + OTHER_GAP, piece.styles)
                elif not piece.stem:
                    piece = Run(BLANK, piece.styles)
            last = pieces[-1] if pieces else None
            if isinstance(piece, Run) and isinstance(last, Run) and last.styles == piece.styles:
                pieces[-1] = Run(last.text + piece.text, last.styles)
            else:
                pieces.append(piece)
        return replace(paragraph, pieces=pieces)

    body = (
        _paragraph(blanked(one), dialect, hole)
        for one in paragraphs(passage, question_span(passage, gap))
    )
    return "".join([*_opening(passage, _UNFRAMED, dialect), *body])


def with_task_named(body: str, passage: Passage, gaps: Sequence[Gap], dialect: Dialect) -> str:
    """Tell an import the task, and the cues of the example and of these gaps."""
    if passage.task == Passage.task:
        return body
    cues = [passage.example.cue if passage.example else "", *(gap.cue for gap in gaps)]
    named = _attribute(json.dumps([passage.task, *cues * any(cues)], ensure_ascii=False), dialect)
    return f'<div class="{TASK}" data-task="{named}">{body}</div>'


def inline_html(passage: Passage, text: str, dialect: Dialect) -> str:
    """An option, feedback or instruction."""
    return "".join(_piece(piece, dialect) for piece in inline(passage, text))


def _opening(passage: Passage, frame: Frame, dialect: Dialect) -> Iterator[str]:
    if heading := frame.heading:
        yield f'<h3 class="{HEADING}"{_RTL * is_rtl(heading)}>{dialect.text(heading)}</h3>'
    if said := passage.instructions:
        words = inline_html(passage, said, dialect)
        yield f'<p class="{INSTRUCTIONS}"{_RTL * is_rtl(said)}><em>{words}</em></p>'


def _number(number: int, dialect: Dialect) -> str:
    return f'<span class="{NUMBER}"><strong>{dialect.escape(f"({number})")}</strong>&#160;</span>'


def _kept_together(before: str, gap: str) -> str:
    """A line may break before any box, even inside a word, and on a phone it always does."""
    return f'<span style="{_ONE_WORD}">{before}{gap}</span>' if before else gap


def _example(passage: Passage, gap: Gap, dialect: Dialect, stem: str) -> str:
    others = json.dumps([option.text for option in gap.distractors], ensure_ascii=False)
    number = _number(0, dialect)
    key = inline_html(passage, passage.key(gap), dialect)
    options = _attribute(others, dialect)
    return f'{number}{stem}<ins class="{EXAMPLE}" data-options="{options}">{key}</ins>'


def _paragraph(paragraph: Paragraph, dialect: Dialect, hole: Callable[[Hole], str]) -> str:
    tag = _BLOCK_TAGS[paragraph.kind]
    attributes = f' class="{CAPTION}"' * (paragraph.kind == "caption") + _RTL * paragraph.is_rtl
    body = "".join(
        _styled(hole(piece), piece.styles) if isinstance(piece, Hole) else _piece(piece, dialect)
        for piece in paragraph.pieces
    )
    return f"<{tag}{attributes}>{body}</{tag}>"


def _piece(piece: Inline, dialect: Dialect) -> str:
    if isinstance(piece, Run):
        return _styled(dialect.text(piece.text), piece.styles)
    if isinstance(piece, Formula):
        # MathJax looks for the plain delimiters, and reads what is between them decoded.
        opening, closing = (r"\[", r"\]") if piece.is_display else (r"\(", r"\)")
        return opening + dialect.escape(piece.tex.replace("\n", " ")) + closing
    if not dialect.address:
        return ""
    width, description = round(piece.width * 4 / 3), _attribute(piece.description, dialect)
    address = dialect.address(piece)
    return f'<img src="{address}" alt="{description}" width="{width}" class="img-fluid">'


def _styled(body: str, styles: tuple[StyleKind, ...]) -> str:
    for style in styles:
        body = f"<{_INLINE_TAGS[style]}>{body}</{_INLINE_TAGS[style]}>"
    return body


def _attribute(text: str, dialect: Dialect) -> str:
    return dialect.escape(text).replace('"', html.escape('"'))
