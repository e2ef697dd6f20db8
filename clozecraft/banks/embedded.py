"""Moodle's embedded answers, such as {1:MC:=left~sank}, wherever they stand."""

import html
import re
from dataclasses import replace

from clozecraft.banks import bank as banks
from clozecraft.banks.bank import Choices, NotCarriedError, option
from clozecraft.banks.moodle_text import is_right, number, shown
from clozecraft.exam.model import Option

# Moodle itself reads neither a decimal weight nor a type in lower case, but the meaning is clear.
EMBEDDED = re.compile(
    r"\{(\d{0,9}(?:[.,]\d{1,9})?):"
    r"((?i:MULTICHOICE|MULTIRESPONSE|SHORTANSWER|NUMERICAL)\w{0,4}|(?i:M[CRW]|SA|NM)[VHSCvhsc]{0,2}"
    r"|[A-Z_]{2,30}):((?:\\.|[^\\{}]|\{(?!\d*:[A-Z]))*+)\}",
    re.DOTALL,
)
CASE = "that capitals count (typed answers are now right in any case)"
_ONE_CHOICE = re.compile(r"MULTICHOICE(?:_[VHS]{1,2})?|MC[VHS]{0,2}")
_SHORT_ANSWER = re.compile(r"SHORTANSWER(?:_C)?|SAC?|MWC?")


def embedded_gap(found: re.Match[str], lost: list[str], kind: str = "html") -> Choices | str:
    """The gap, or the text to stand in its place if it is of a type that cannot be one."""
    weight, called, answers = found[1], found[2].upper(), found[3]
    marks = banks.whole_marks(number(weight or "1"), lost)
    is_short = bool(_SHORT_ANSWER.fullmatch(called))
    options = _options(answers, lost, kind, is_short)
    lost += [CASE] * (is_short and called.endswith("C"))
    if _ONE_CHOICE.fullmatch(called):
        return Choices(options, marks)
    if called in ("NUMERICAL", "NM"):
        is_exact = not any(re.search(r":.*[1-9]", one.text) for one in options if one.right)
        options = [replace(one, text=one.text.partition(":")[0].strip()) for one in options]
    # A distractor might lie within a tolerance, and so be right.
    if is_short or (called in ("NUMERICAL", "NM") and is_exact):
        return replace(banks.typed(options, lost), marks=marks)
    if not (right := [one.text for one in options if one.right]):
        raise NotCarriedError(f"its {called} gap has no right answer")
    lost.append(f"a {called} gap (its answer is now part of the text)")
    return right[0] if called in ("NUMERICAL", "NM") else ", ".join(right)


def _options(answers: str, lost: list[str], kind: str, is_typed: bool) -> list[Option]:
    def text(source: str) -> str:
        # Moodle decodes the inside of a gap once before it is shown as HTML.
        return shown(re.sub(r'\\([#}~/"\\])', r"\1", _decoded(source)), kind, lost)

    def typed(source: str) -> str:
        return re.sub(r"\\([#}])", r"\1", _decoded(re.sub(r'\\([~/"])', r"\1", source)))

    options = []
    for answer in filter(None, map(str.strip, re.split(r"(?<!\\)~", answers))):
        share = re.match(r"=|%(-?[\d.,]+)%|", answer)
        assert share
        words, *feedback = re.split(r"(?<![\\&])#", answer[share.end() :], maxsplit=1)
        right = share[0] == "=" or is_right(share[1] or "0", lost)
        options.append(option((typed if is_typed else text)(words), right, text("".join(feedback))))
    return options


def _decoded(source: str) -> str:
    return re.sub(r"&#?\w+;", lambda reference: html.unescape(reference[0]), source)
