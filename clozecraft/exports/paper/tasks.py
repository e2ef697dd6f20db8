"""How a gap is put on paper, for each way of answering it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from clozecraft.exam.answers import distinct
from clozecraft.exam.formatting import Inline, Run, inline
from clozecraft.exam.model import Gap, Option, Passage
from clozecraft.exam.shuffling import LETTERS
from clozecraft.exports.paper.model import Blank, Cell, KeyLine, Row
from clozecraft.tasks.task import Response
from clozecraft.text import one_line

_SHORTEST_LINE, _LONGEST_LINE, _HANDWRITTEN_LETTER = 20, 150, 6
_MOST_MEASURED = 100


class Asking(NamedTuple):
    passage: Passage
    gap: Gap
    number: int
    """0 for the example, whose answer is shown."""
    options: Sequence[Option]
    """In this version's order."""
    labels: dict[str, str]
    stem: str = ""


class Printed(NamedTuple):
    pieces: list[Inline | Blank]
    """What stands in the text in place of the key."""
    row: Row | None
    key: KeyLine


def _choice(asking: Asking) -> Printed:
    passage, gap, number, options, labels, _ = asking
    lettered = dict(zip(LETTERS, options, strict=False))
    cells = [
        Cell(letter, inline(passage, one_line(option.text)), option.right and not number)
        for letter, option in lettered.items()
    ]
    either = f" {labels['or'] or '/'} "
    right = [cell for cell in cells if lettered[cell.letter].right]
    answer = [piece for cell in right for piece in (Run(either), *cell.pieces)][1:]
    feedback = [
        [Run(f"{letter}. ", ("bold",)), *inline(passage, option.feedback)]
        for letter, option in lettered.items()
        if option.feedback
    ]
    return Printed(
        [Blank(number, filled=[] if number else inline(passage, passage.key(gap)))],
        Row(number, cells) if len(cells) > 1 else None,
        KeyLine(number, either.join(cell.letter for cell in right), answer, feedback),
    )


def _written(asking: Asking) -> Printed:
    passage, gap, number, _, labels, stem = asking
    options = distinct(passage.options(gap))
    answer: list[Inline] = []
    for option in (option for option in options if option.right):
        answer += [Run(f" {labels['or'] or '/'} " * bool(answer) + stem)]
        answer += inline(passage, one_line(option.text))
    feedback = [
        [Run(f"{stem}{option.text}: ", ("bold",)), *inline(passage, option.feedback)]
        for option in options
        if option.feedback
    ]
    filled = [] if number else inline(passage, passage.key(gap))
    blank = Blank(number, _line_width(passage), filled, stem)
    return Printed([blank], None, KeyLine(number, "", answer, feedback))


def _line_width(passage: Passage) -> int:
    """One length for a passage's lines, which takes its longest key in handwriting."""
    longest = max((gap.end - gap.start for gap in passage.gaps[:_MOST_MEASURED]), default=0)
    return min(_LONGEST_LINE, _SHORTEST_LINE + _HANDWRITTEN_LETTER * longest)


PRINTERS: dict[Response, Callable[[Asking], Printed]] = {
    "option": _choice,
    "typing": _written,
    "box": _written,
}
