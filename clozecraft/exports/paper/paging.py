"""Cuts sections so that each page has the options of its own blanks, and none is half empty.

Lengths are estimates, a little generous, because Word lays a page out only when it is opened.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from rich.cells import cell_len

from clozecraft.exam.formatting import Formula, Inline, Run
from clozecraft.exam.looks import Picture
from clozecraft.exports.paper.model import (
    LINE,
    MARKS_WIDTH,
    NUMBER_WIDTH,
    Blank,
    Block,
    Row,
    Section,
)

_MASTHEAD, _HEADING, _BETWEEN_BLOCKS, _BETWEEN_ROWS, _AROUND_ROWS = 76, 36, 7, 2, 10
_LETTER, _BLANK_NUMBER = 22, 22
_BETWEEN_WORDS, _AROUND_BOX = 24, 30
_MOST_LEFT_EMPTY = 0.3
"""Of a page, to keep a section whole on the next."""
_SENTENCE_END = re.compile(r"""(?<=[.!?؟])["”’]? +(?=[^a-z])|(?<=[。！？])|\n""")


def in_columns(rows: list[Row], width: int) -> list[Row]:
    """Put all the options on one line, or else on two, or else one to a line."""
    most = max((len(row.cells) for row in rows), default=1)
    widest = max((_width(cell.pieces) + _LETTER for row in rows for cell in row.cells), default=0)
    room = width - NUMBER_WIDTH - MARKS_WIDTH * any(row.marks for row in rows)
    columns = next((n for n in (most, (most + 1) // 2) if n * widest <= room), 1)
    return [replace(row, columns=columns) for row in rows]


def paged(sections: Sequence[Section], width: int, height: int) -> Iterator[Section]:
    room: float = height - _MASTHEAD
    for section in sections:
        while (needed := _height(section, width, most=height)) > room:
            is_short = room < _MOST_LEFT_EMPTY * height
            cut = None if is_short and needed <= height else _cut(section, width, height, room)
            if cut:
                yield cut[0]
                section = cut[1]
            elif room == height:
                break
            room = height
        yield section
        room = max(0, room - needed)


def _cut(section: Section, width: int, height: int, room: float) -> tuple[Section, Section] | None:
    """Return what fits in the room, and the rest. A paragraph is cut only to fill a page."""
    blocks = section.blocks

    def fits(first: list[Block]) -> bool:
        return _height(_with_blocks(section, first), width, most=room) <= room

    whole = bisect_right(range(1, len(blocks)), False, key=lambda n: not fits(blocks[:n]))
    while whole and (blocks[whole - 1].kind == "heading" or blocks[whole].kind == "caption"):
        whole -= 1
    first, rest = blocks[:whole], blocks[whole:]
    if room - _height(_with_blocks(section, first), width, room) > _MOST_LEFT_EMPTY * height:
        at = whole + (rest[0].kind == "heading" and len(rest) > 1)
        block, ends = blocks[at], _sentence_ends(blocks[at])
        kept = bisect_right(
            ends, False, key=lambda e: not fits([*blocks[:at], _halves(block, *e)[0]])
        )
        if kept:
            head, tail = _halves(block, *ends[kept - 1])
            first, rest = [*blocks[:at], head], [tail, *blocks[at + 1 :]]
    if not first:
        return None
    continued = Section(rows=section.rows, box=section.box)
    return _with_blocks(section, first), _with_blocks(continued, rest)


def _sentence_ends(block: Block) -> list[tuple[int, int]]:
    """Each as the index of a piece, and an offset in it."""
    return [
        (index, found.end())
        for index, piece in enumerate(block.pieces)
        if isinstance(piece, Run)
        for found in _SENTENCE_END.finditer(piece.text)
        if (block.kind != "listing" or found[0] == "\n")
        and (found.end() < len(piece.text) or index + 1 < len(block.pieces))
    ]


def _halves(block: Block, index: int, offset: int) -> tuple[Block, Block]:
    run = block.pieces[index]
    assert isinstance(run, Run)
    head, tail = replace(run, text=run.text[:offset].rstrip()), replace(run, text=run.text[offset:])
    return (
        replace(block, pieces=[*block.pieces[:index], head]),
        replace(block, pieces=[tail, *block.pieces[index + 1 :]]),
    )


def _with_blocks(section: Section, blocks: list[Block]) -> Section:
    numbers = {one.number for block in blocks for one in block.pieces if isinstance(one, Blank)}
    rows = [row for row in section.rows if row.number in numbers]
    return replace(section, blocks=blocks, rows=rows, box=section.box if numbers else [])


def _height(section: Section, width: int, most: float) -> float:
    """It stops counting once it is past `most`."""
    total: float = _HEADING * bool(section.heading) + _AROUND_ROWS * bool(section.rows)
    if section.box:
        length = sum(_width(word.pieces) + _BETWEEN_WORDS for word in section.box)
        total += _AROUND_BOX + LINE * ceil(length / (width - _AROUND_BOX))
    for block in (*section.instructions, *section.blocks):
        if (total := total + _block_height(block, width)) > most:
            return total
    for row in section.rows:
        room = (width - NUMBER_WIDTH - MARKS_WIDTH * bool(row.marks)) / row.columns
        lines = sum(ceil((_width(cell.pieces) + _LETTER) / room) for cell in row.cells)
        total += LINE * ceil(lines / row.columns) + _BETWEEN_ROWS
    return total


def _block_height(block: Block, width: int) -> float:
    lines, extra = [0.0], _BETWEEN_BLOCKS + 8 * (block.kind in ("heading", "listing"))
    for piece in block.pieces:
        if isinstance(piece, Run):
            first, *others = (_width([replace(piece, text=t)]) for t in piece.text.split("\n"))
            lines[-1:] = [lines[-1] + first, *others]
            continue
        lines[-1] += _width([piece])
        if isinstance(piece, Picture):
            extra += piece.height
        elif isinstance(piece, Formula):
            extra += LINE * (2 + piece.tex.count(r"\\")) if piece.is_display else 4
    return extra + LINE * sum(ceil(line / width) or 1 for line in lines)


def _width(pieces: Sequence[Inline | Blank]) -> float:
    total = 0.0
    for piece in pieces:
        if isinstance(piece, Run):
            # Latin small letters are the narrowest.
            wide = sum(letter.isupper() or letter > "ɏ" for letter in piece.text)
            total += (5.7 if piece.styles else 5.1) * cell_len(piece.text) + 1.4 * wide
        elif isinstance(piece, Formula):
            total += 8 * len(
                re.sub(r"\\[a-zA-Z]+|[{}^_ ]", lambda m: "x" * (len(m[0]) > 1), piece.tex)
            )
        elif isinstance(piece, Blank):
            total += (
                _BLANK_NUMBER + _width([Run(piece.stem)]) + max(piece.width, _width(piece.filled))
            )
        else:
            total += piece.width
    return total
