"""Gives letters to options that have none: true and false, numbers, numerals, bullets and boxes."""

import re

from clozecraft.banks.answer_key import AnswerKey
from clozecraft.banks.blanks import has_blank
from clozecraft.banks.labels import LETTERS, NUMERALS, TRUTHS, truth
from clozecraft.banks.lettered import NUMBER, option_list
from clozecraft.banks.worksheet_parts import ANSWER_LINE

_TRUE_OR_FALSE = re.compile(r"[(\[]?\b(?:T ?/ ?F|(?i:true ?(?:/|or) ?false))\b[)\]?.]*\Z")
_LETTERED_TRUTHS = f"A. {TRUTHS[0]}  B. {TRUTHS[1]}"
_OPTION = re.compile(r"(?:\(?([1-8]|[ivx]{1,4})[.)]|[-•○☐])\s+(\S.*)")
_BOXES = re.compile(r"(?:[☐☒☑] ?[^☐☒☑\n]{1,200}\n{0,2}){2,8}")
_SERIES = ([*"12345678"], NUMERALS, [None] * 8)


def relettered(lines: list[str], key: AnswerKey) -> list[str]:
    """The lines, with such options as A. B. C., and the answers under them to match."""
    lines = _BOXES.sub(_lettered_boxes, "\n".join(lines)).split("\n")
    truths = {number for number, answer in key.numbered if truth(answer)}
    # With no T beside it, F is the sixth letter.
    has_truths = any(truth(answer) and answer.upper() != "F" for _, answer in key.numbered)
    filled = [at for at, line in enumerate(lines) if line.strip()]
    for n, at in enumerate(filled):
        line, following = lines[at].strip(), filled[n + 1 : n + 2]
        if answer := ANSWER_LINE.fullmatch(line):
            _letter_above(lines, filled[max(0, n - len(LETTERS)) : n], at, answer[1])
            continue
        under = ANSWER_LINE.fullmatch(lines[following[0]].strip()) if following else None
        number = re.match(NUMBER, line)
        is_keyed = number and int(number[1]) in truths
        if not ((under and truth(under[1])) or is_keyed) or _is_option(line):
            continue
        statement = _TRUE_OR_FALSE.sub("", line).strip()
        is_said = statement != line or (is_keyed and has_truths) or under
        has_options = any(option_list(lines, one) for one in (at, *following))
        if is_said and not has_options and (statement != line or not has_blank(line)):
            lines[at] = f"{statement}\n{_LETTERED_TRUTHS}"
    return "\n".join(lines).split("\n")


def _lettered_boxes(found: re.Match[str]) -> str:
    """Boxes are options only if one of them is ticked."""
    boxes = re.findall(r"([☐☒☑]) ?([^☐☒☑\n]+)", found[0])
    if sum(box != "☐" for box, _ in boxes) != 1:
        return found[0]
    labelled = zip(LETTERS, boxes, strict=False)
    return (
        "".join(f"\n{'*' * (box != '☐')}{label}) {text}" for label, (box, text) in labelled) + "\n"
    )


def _is_option(line: str) -> bool:
    return bool(re.match(r"[*=]?\(?[B-Hb-h][.):]|[-•○☐] |\(?[2-8][.)] (?i:true|false)$", line))


def _letter_above(lines: list[str], above: list[int], at: int, answer: str) -> None:
    """Letters the list that ends just above an answer, if the answer can mean only one of it."""
    for size in range(len(above) - 1, 1, -1):
        found = [_OPTION.fullmatch(lines[one].strip()) for one in above[-size:]]
        options = [one for one in found if one and not has_blank(one[2])]
        labels, texts = [one[1] for one in options], [one[2] for one in options]
        if not any(labels == series[:size] for series in _SERIES):
            continue
        named = {n for n in range(size) if answer.strip("(). ") in (labels[n], texts[n])}
        if len(named) == 1:
            for one, letter, text in zip(above[-size:], LETTERS, texts, strict=False):
                lines[one] = f"{letter}) {text}"
            lines[at] = f"Answer: {LETTERS[named.pop()].upper()}"
        return
