"""A passage as formatted paragraphs, which every export that shows formatting starts from."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import groupby
from typing import Literal, get_args

import regex

from backends.interface import Span
from clozecraft.exam.instructions import instruction_lines
from clozecraft.exam.looks import Picture, Style, StyleKind
from clozecraft.exam.model import Gap, Passage
from clozecraft.exam.stems import gaps_within

# Between single dollars, as in Pandoc: "$5 and $6" is no formula.
TEX = re.compile(
    r"\\\((?P<inline>.{1,1000}?)\\\)|\\\[(?!\[)(?P<display>.{1,1000}?)\\\]"
    r"|\$\$(?P<display_in_dollars>[^$]{1,1000})\$\$"
    r"|(?<![\w$\\])\$(?=\S)(?P<inline_in_dollars>[^$\n]{1,1000})(?<=\S)\$(?![\w$])"
)
PICTURE_MARKER = re.compile(r"⟦picture (\d{1,6})⟧")
STYLE_BITS = {kind: 1 << place for place, kind in enumerate(get_args(StyleKind))}
_CODE = STYLE_BITS["code"] | STYLE_BITS["listing"]
_INLINE: tuple[StyleKind, ...] = ("bold", "italic", "underline", "code")
_RIGHT_TO_LEFT = regex.compile(r"[[\p{Bidi_Class=R}\p{Bidi_Class=AL}]&&\p{L}]", regex.V1)

ParagraphKind = Literal["text", "heading", "caption", "listing"]
_BLOCKS: tuple[ParagraphKind, ...] = ("listing", "heading", "caption")


@dataclass(frozen=True)
class Run:
    text: str
    styles: tuple[StyleKind, ...] = ()


@dataclass(frozen=True)
class Formula:
    tex: str
    is_display: bool
    typed: str
    """With its delimiters, to be shown if it cannot be typeset."""


@dataclass(frozen=True)
class Hole:
    gap: Gap
    styles: tuple[StyleKind, ...] = ()
    stem: str = ""
    """The start of its word, if an export has taken that out of the text before it."""


Inline = Run | Formula | Picture


@dataclass(frozen=True)
class Paragraph:
    kind: ParagraphKind
    pieces: list[Inline | Hole]
    """The example is a hole too."""
    is_rtl: bool


def paragraphs(
    passage: Passage, span: Span | None = None, by_line: bool = False
) -> list[Paragraph]:
    """A blank line starts a paragraph, or with `by_line` any line."""
    start, end = span or (0, len(passage.text))
    text, bits = passage.text, _bits(passage)
    found: list[tuple[ParagraphKind, int, int]] = []
    for line in re.compile(r"[^\n]*\S[^\n]*|\n").finditer(text, start, end):
        if not (words := line[0].strip()):
            continue
        first = line.start() + line[0].index(words[0])
        # A line that starts as code stays so, as when a question's blank is put after it.
        ends = bits[first] & (bits[first + len(words) - 1] | STYLE_BITS["listing"])
        kind: ParagraphKind = next((one for one in _BLOCKS if ends & STYLE_BITS[one]), "text")
        if found and found[-1][0] == kind:
            is_next = text.count("\n", found[-1][2], first) == 1 and not by_line
            if is_next or kind == "listing":
                found[-1] = (kind, found[-1][1], line.end())
                continue
        found.append((kind, line.start() if found or kind == "listing" else first, line.end()))
    if found:
        kind, first, last = found[-1]
        found[-1] = (kind, first, first + len(text[first:last].rstrip()))
    return [
        Paragraph(
            kind,
            list(_pieces(passage, Span(first, last))),
            kind != "listing" and is_rtl(PICTURE_MARKER.sub("", text[first:last])),
        )
        for kind, first, last in found
    ]


def inline(passage: Passage, text: str) -> list[Inline]:
    """An option, feedback or instruction of the passage, which may hold formulas."""
    alone = Passage(text, formulas=passage.formulas)
    return [
        replace(piece, is_display=False) if isinstance(piece, Formula) else piece
        for piece in _pieces(alone, Span(0, len(text)))
        if not isinstance(piece, Hole)
    ]


def is_rtl(text: str) -> bool:
    """Whether most of its letters are written from right to left."""
    return not text.isascii() and 2 * len(_RIGHT_TO_LEFT.findall(text)) > sum(
        map(str.isalpha, text)
    )


def testable_in(passage: Passage) -> Callable[[Span], bool]:
    """Return a test of whether a span may be chosen as a gap automatically."""
    barred = bytearray(len(passage.text))
    for start, end in _untestable(passage):
        barred[start:end] = b"\1" * (end - start)
    return lambda span: not any(barred[span.start : span.end])


def _untestable(passage: Passage) -> list[Span]:
    """Where no gap is ever chosen automatically."""
    whole = Span(0, len(passage.text))
    spans = [Span(s.start, s.end) for s in passage.styles if s.kind in ("code", *_BLOCKS)]
    spans += [Span(*found.span()) for found in _formulas(passage, whole)]
    spans += [Span(*found.span()) for found in PICTURE_MARKER.finditer(passage.text)]
    spans += instruction_lines(passage.text)
    return spans + ([passage.example.span] if passage.example else [])


def has_formulas(passage: Passage) -> bool:
    """Whether there is LaTeX in its text, outside code, or in its options or feedback."""
    options = (option for gap in passage.gaps for option in passage.options(gap))
    said = [passage.instructions, *(text for one in options for text in (one.text, one.feedback))]
    in_text = _formulas(replace(passage, formulas=True), Span(0, len(passage.text)))
    return bool(in_text) or any(map(TEX.search, said))


def with_shown_pictures(passage: Passage, pictures: Iterable[Picture]) -> Passage:
    """The passage with those of the pictures that its text has a marker for."""
    return replace(passage, pictures=tuple(one for one in pictures if one.marker in passage.text))


@dataclass(frozen=True)
class _Styles:
    """A key for the cache that is quick to hash, however many styles there are."""

    size: int
    styles: tuple[Style, ...] = field(hash=False)


def _bits(passage: Passage) -> bytes:
    """For each character, a bit for each of its styles."""
    size = len(passage.text)
    return _cached_bits(_Styles(size, passage.styles)) if passage.styles else bytes(size)


@lru_cache(maxsize=16)
def _cached_bits(key: _Styles) -> bytes:
    bits = bytearray(key.size)
    for style in key.styles:
        at, bit = slice(style.start, style.end), STYLE_BITS[style.kind]
        bits[at] = bytes(old | bit for old in bits[at])
    return bytes(bits)


def _formulas(passage: Passage, span: Span) -> list[re.Match[str]]:
    bits = _bits(passage)
    found = TEX.finditer(passage.text, *span) if passage.formulas else ()
    return [formula for formula in found if not bits[formula.start()] & _CODE]


def _pieces(passage: Passage, span: Span) -> Iterator[Inline | Hole]:
    bits, done = _bits(passage), span.start
    holes, formulas = [*gaps_within(passage, span)], _formulas(passage, span)
    if passage.example and span.start <= passage.example.start < span.end:
        holes = sorted([*holes, passage.example], key=lambda gap: gap.start)
    for gap in holes:
        around = next((f for f in formulas if f.start() < gap.start and gap.end < f.end()), None)
        if around and (boxed := _with_boxes(around, holes)):
            if done <= around.start():
                yield from _between(passage, Span(done, around.start()), formulas)
                yield boxed
            yield Run(" ")
            done = around.end()
        else:
            yield from _between(passage, Span(done, gap.start), formulas)
            done = gap.end
        yield Hole(gap, _inline_styles(bits[gap.start] & bits[gap.end - 1]))
    yield from _between(passage, Span(done, span.end), formulas)


def _with_boxes(found: re.Match[str], gaps: list[Gap]) -> Formula | None:
    """The formula with a box for each gap, if cutting it there would break it, as in a fraction."""
    start, end = found.span(found.lastgroup or "")
    inside = [at for gap in gaps if start <= gap.start and gap.end <= end for at in gap.span]
    edges = [start, *inside, end]
    sides = [found.string[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)]
    if all(_stands_alone(side) for side in sides):
        return None
    tex = r"{\boxed{?}}".join(sides)
    return Formula(tex, False, tex)


def _stands_alone(tex: str) -> bool:
    pairs = (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end"))
    is_balanced = all(tex.count(opening) == tex.count(closing) for opening, closing in pairs)
    return is_balanced and not tex.rstrip().endswith(("^", "_", r"\sqrt"))


def _between(passage: Passage, span: Span, formulas: list[re.Match[str]]) -> Iterator[Inline]:
    """A formula that has a gap in it becomes one on each side of the gap."""
    text, done = passage.text, span.start
    for found in formulas:
        start, end = max(found.start(), span.start), min(found.end(), span.end)
        if start < end:
            yield from _runs(passage, Span(done, start))
            inside, done = found.lastgroup or "", end
            tex = text[max(start, found.start(inside)) : min(end, found.end(inside))]
            is_display = inside.startswith("display") and (start, end) == found.span()
            if tex.strip():
                yield Formula(tex, is_display, text[start:end])
    yield from _runs(passage, Span(done, span.end))


def _runs(passage: Passage, span: Span) -> Iterator[Run | Picture]:
    pictures, done = {picture.marker: picture for picture in passage.pictures}, span.start
    for marker in PICTURE_MARKER.finditer(passage.text, *span):
        if marker[0] in pictures:
            yield from _styled(passage, Span(done, marker.start()))
            yield _fitted(pictures[marker[0]])
            done = marker.end()
    yield from _styled(passage, Span(done, span.end))


def _fitted(picture: Picture) -> Picture:
    """No larger than leaves room for text on any sheet."""
    scale = min(1, 440 / picture.width, 300 / picture.height)
    width, height = (max(1, round(side * scale)) for side in (picture.width, picture.height))
    return replace(picture, width=width, height=height)


def _styled(passage: Passage, span: Span) -> Iterator[Run]:
    at = span.start
    for bits, same in groupby(_bits(passage)[span.start : span.end]):
        size = len(list(same))
        yield Run(passage.text[at : at + size], _inline_styles(bits))
        at += size


def _inline_styles(bits: int) -> tuple[StyleKind, ...]:
    return tuple(kind for kind in _INLINE if bits & STYLE_BITS[kind])
