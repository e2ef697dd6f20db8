"""Works out which options a cell of Moodle's Responses download stands for.

Moodle does not escape its delimiters, and strips whatever looks like a tag: after "a<b" the rest
of the cell is gone. So a cell is not split. Every choice is written as Moodle would write it, and
those that give this cell are kept.
"""

import html
import re
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from backends.language.spelling import fold
from clozecraft.analysis.answers import BLANK, Pick
from clozecraft.exam.formatting import TEX

Layout = Literal["cloze", "gapselect", "multichoice"]
_State = tuple[int, bool]
"""How much of the cell is explained, and whether a tag is open."""
PART = re.compile(r"(\D{0,20})1(\D{0,20}?[:：])")
"""What stands around the 1 in "part 1:", in the site's language."""
_MANGLED = re.compile(r"#[A-Z/0]+[?!]|Err:\d+|[\d\-/.: ]*\d[\d\-/.: ]*|\d+-\w{3}|\w{3}-\d+")


class Question(NamedTuple):
    layout: Layout
    options: tuple[tuple[str, ...], ...]
    """Of each of its gaps."""
    also_right: tuple[tuple[int, ...], ...] = ()

    def rewritten(self, form: Callable[[str], str]) -> "Question":
        return self._replace(options=tuple(tuple(map(form, own)) for own in self.options))


def without_apostrophes(question: Question) -> Question:
    """Moodle drops them from gapselect's options, unless they are written as references."""
    return question.rewritten(lambda text: text.replace("'", ""))


@lru_cache(maxsize=100_000)
def picks(question: Question, cell: str) -> tuple[Pick, ...] | None:
    """None if no choice gives this cell."""
    cell = " ".join(cell.split())
    # With certainty-based marking, the student's certainty follows in brackets.
    return _picks(question, cell) or _picks(question, re.sub(r" ?\[[^\[\]]*\]$", "", cell))


def _picks(question: Question, cell: str) -> tuple[Pick, ...] | None:
    if cell in ("", "-") and question.layout != "multichoice":
        return (frozenset([BLANK]),) * len(question.options)
    # Moodle 5 and spreadsheets put an apostrophe before what looks like a formula.
    for text in dict.fromkeys([cell or "-", re.sub(r"^'(?=[=+\-@])", "", cell)]):
        for plain in (_as_written, _as_resaved):
            if found := _explain_any(question, plain(text), plain):
                return found
    if question.layout == "gapselect" and (bare := without_apostrophes(question)) != question:
        return _picks(bare, cell)
    same = question.layout == "multichoice" and after_a_spreadsheet(question.options[0], cell)
    return (same,) if same else None


def _explain_any(
    question: Question, cell: str, plain: Callable[[str], str]
) -> tuple[Pick, ...] | None:
    found = [own for form in _forms(question) if (own := _explain(form, cell, plain))]
    return tuple(frozenset().union(*gap) for gap in zip(*found, strict=True)) or None


def _forms(question: Question) -> set[Question]:
    """Return the question with its options in each form in which they may reach the download."""
    if question.layout == "gapselect":
        # Its options are escaped once more and so stay whole. A word bank's, in like cells, do not.
        return {question, question.rewritten(partial(html.escape, quote=False))}
    if question.layout == "multichoice":
        return {question, question.rewritten(partial(TEX.sub, _as_typeset))}
    return {question}


def _as_typeset(formula: re.Match[str]) -> str:
    tex = formula[kind := formula.lastgroup or ""]
    return rf"\[{tex}\]" if kind.startswith("display") else rf"\({tex}\)"


def _explain(question: Question, cell: str, plain: Callable[[str], str]) -> tuple[Pick, ...] | None:
    before, after = found.groups() if (found := PART.match(cell)) else ("part", ":")
    steps: list[list[tuple[_State, int, _State]]] = []
    states = {(0, False)}
    for number, options in enumerate(question.options, start=1):
        steps.append([])
        for pick, text in enumerate(["", *options], start=BLANK):
            written = {
                "cloze": f"{'; ' * (number > 1)}{before}{number}{after}{text}",
                "gapselect": f"{{{text}}}",
                "multichoice": text or "-",
            }[question.layout]
            for at, inside in states:
                kept, still_inside = _without_tags(written, inside)
                if cell.startswith(kept := plain(kept), at):
                    steps[-1].append(((at, inside), pick, (at + len(kept), still_inside)))
        if not (states := {state for _, _, state in steps[-1]}):
            return None
    states = {state for state in states if state[0] == len(cell)}
    result = []
    for step in reversed(steps):
        result.append(frozenset(pick for _, pick, end in step if end in states))
        states = {start for start, _, end in step if end in states}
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


def after_a_spreadsheet(options: Sequence[str], cell: str) -> Pick:
    """The options that a spreadsheet may have turned into `cell`: a number, a date or an error."""
    value = _number(cell)
    same = [n for n, text in enumerate(options) if value is not None and _number(text) == value]
    if not same and _MANGLED.fullmatch(cell):
        is_error = (not cell[0].isdigit() and not cell[-1].isdigit()) or cell.startswith("Err")
        risky = r"[=+\-@].+" if is_error else r"\d+[-/:]\d+(?:[-/:]\d+)?|\d+ \w{3,9}|\w{3,9} \d+"
        same = [number for number, text in enumerate(options) if re.fullmatch(risky, text)]
    return frozenset(same)


def _number(text: str) -> float | None:
    found = re.fullmatch(r"[$£€]?([+-]?\d[\d,]*(?:\.\d*)?|\.\d+) ?(%?)", text)
    if not found:
        return None
    digits = re.sub(r",(?=\d{3}\b)", "", found[1]).replace(",", ".")
    return round(float(digits) / (100 if found[2] else 1), 9) if digits.count(".") < 2 else None
