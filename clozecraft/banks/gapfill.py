"""Moodle's gapfill plug-in: "The [cat|kitten] sat", to be typed, dragged or picked."""

import re
from collections.abc import Sequence
from dataclasses import replace

from lxml import etree

from clozecraft.banks import bank as banks
from clozecraft.banks.bank import NotCarriedError, option
from clozecraft.banks.embedded import CASE
from clozecraft.banks.moodle_text import number, shown
from clozecraft.exam.model import Passage

_LEFT_EMPTY = "!!"
_PATTERN = re.compile(r"[\\^*+?{]")


def gap_pattern(question: etree._Element) -> re.Pattern[str]:
    signs = question.findtext("delimitchars", "").strip()
    opening, closing = map(re.escape, signs if len(signs) == 2 else "[]")
    return re.compile(rf"{opening}([^{closing}\n]{{1,1000}}){closing}")


def read_gapfill(
    question: etree._Element,
    name: str,
    stretches: Sequence[str],
    found: Sequence[re.Match[str]],
    lost: list[str],
) -> Passage:
    def is_set(setting: str) -> bool:
        return question.findtext(setting, "").strip() in ("1", "true")

    has_box = question.findtext("answerdisplay", "").strip() != "gapfill"
    gaps = []
    for gap in found:
        answers = [answer.strip() for answer in shown(gap[1], "html", lost).split("|")]
        if answers == [_LEFT_EMPTY]:
            raise NotCarriedError("one of its gaps is right when it is left empty")
        lost += ["leaving a gap empty as a right answer"] * (_LEFT_EMPTY in answers)
        if not (has_box or is_set("disableregex")) and _PATTERN.search(gap[1]):
            lost.append("regular expressions (their text must now be typed as it stands)")
        listed = [option(one.replace("*", "\\*"), True) for one in answers if one != _LEFT_EMPTY]
        gaps.append(banks.typed(listed, lost))
    lost += [CASE] * (is_set("casesensitive") and not has_box)
    lost += ["feedback on single gaps"] * (question.find("gapsetting") is not None)
    passage = banks.passage(name, stretches, gaps)
    if not has_box:
        return passage
    wrong = re.split(r"(?<!\\),", question.findtext("wronganswers/text", ""))
    wrong += [
        answer.findtext("text", "")
        for answer in question.iterfind("answer")
        if not number(answer.get("fraction", "0"))
    ]
    texts = (shown(text.replace("\\,", ","), "html", lost) for text in wrong)
    return replace(passage, task="bank", spare=tuple(option(text, False) for text in texts if text))
