"""Works out which options a cell of Moodle's Responses download stands for.

Moodle does not escape its delimiters, and strips whatever looks like a tag: after "a<b" the rest
of the cell is gone. So a cell is not split. Every choice is written as Moodle would write it, and
those that give this cell are kept.
"""

import html
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from backends.english.spelling import fold
from clozecraft.analysis.answers import BLANK, Pick

Layout = Literal["cloze", "gapselect", "multichoice"]
_State = tuple[int, bool]
"""How much of the cell is explained, and whether a tag is open."""
_MANGLED = re.compile(r"#[A-Z/0]+[?!]|Err:\d+|[\d\-/.: ]*\d[\d\-/.: ]*|\d+-\w{3}|\w{3}-\d+")


class Question(NamedTuple):
    layout: Layout
    options: tuple[tuple[str, ...], ...]
    """Of each of its gaps."""


@lru_cache(maxsize=100_000)
def picks(question: Question, cell: str) -> tuple[Pick, ...] | None:
    """None if no choice gives this cell."""
    cell = " ".join(cell.split())
    if cell in ("", "-") and question.layout != "multichoice":
        return (frozenset([BLANK]),) * len(question.options)
    # Moodle 5 and spreadsheets put an apostrophe before what looks like a formula.
    for text in dict.fromkeys([cell or "-", re.sub(r"^'(?=[=+\-@])", "", cell)]):
        for plain in (_as_written, _as_resaved):
            if found := _explain(question, plain(text), plain):
                return found
    return (
        _after_a_spreadsheet(question.options[0], cell)
        if question.layout == "multichoice"
        else None
    )


def _explain(question: Question, cell: str, plain: Callable[[str], str]) -> tuple[Pick, ...] | None:
    part = found[1] if (found := re.match(r"(\D+?)1:", cell)) else "part"  # it is translated
    steps: list[list[tuple[_State, int, _State]]] = []
    states = {(0, False)}
    for number, options in enumerate(question.options, start=1):
        steps.append([])
        for pick, text in enumerate(["", *options], start=BLANK):
            written = {
                "cloze": f"{'; ' * (number > 1)}{part} {number}: {text}",
                "gapselect": f"{{{text}}}",
                "multichoice": text or "-",
            }[question.layout]
            for at, inside in states:
                kept, still_inside = _without_tags(written, inside)
                if cell.startswith(kept := plain(kept), at):
                    steps[-1].append(((at, inside), pick, (at + len(kept), still_inside)))
        if not (states := {after for _, _, after in steps[-1]}):
            return None
    states = {state for state in states if state[0] == len(cell)}
    result = []
    for step in reversed(steps):
        result.append(frozenset(pick for _, pick, after in step if after in states))
        states = {before for before, _, after in step if after in states}
    return tuple(reversed(result)) if states else None


def _without_tags(text: str, inside: bool) -> tuple[str, bool]:
    """As PHP's strip_tags, followed by the decoding of references."""
    text = re.sub(r"<(?!\s)[^>]*>", "", "<x" * inside + text)
    kept, *open_tag = re.split(r"<(?!\s)", text, maxsplit=1)
    return re.sub(r"&#?\w+;", lambda reference: html.unescape(reference[0]), kept), bool(open_tag)


def _as_written(text: str) -> str:
    return "".join(text.split())


def _as_resaved(text: str) -> str:
    """Saved in a Western encoding, other characters become question marks."""
    return _as_written(fold(text)).encode("cp1252", "ignore").decode("cp1252").replace("?", "")


def _after_a_spreadsheet(options: Sequence[str], cell: str) -> tuple[Pick] | None:
    """It rewrites numbers, and turns "3/4" into a date and "=x" into an error."""
    value = _number(cell)
    same = [n for n, text in enumerate(options) if value is not None and _number(text) == value]
    if not same and _MANGLED.fullmatch(cell):
        is_error = (not cell[0].isdigit() and not cell[-1].isdigit()) or cell.startswith("Err")
        risky = r"[=+\-@].+" if is_error else r"\d+[-/:]\d+(?:[-/:]\d+)?|\d+ \w{3,9}|\w{3,9} \d+"
        same = [number for number, text in enumerate(options) if re.fullmatch(risky, text)]
    return (frozenset(same),) if same else None


def _number(text: str) -> float | None:
    found = re.fullmatch(r"[$£€]?([+-]?\d[\d,]*(?:\.\d*)?|\.\d+) ?(%?)", text)
    if not found:
        return None
    digits = re.sub(r",(?=\d{3}\b)", "", found[1]).replace(",", ".")
    return round(float(digits) / (100 if found[2] else 1), 9) if digits.count(".") < 2 else None
