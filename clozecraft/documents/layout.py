"""Undoes the layout of a plain-text file: its title line, indentation and hard-wrapped lines."""

import re
from itertools import pairwise
from operator import or_

from backends.language.english.words import zipf
from clozecraft.exam.formatting import PICTURE_MARKER
from clozecraft.exam.instructions import opening_instruction

_NARROWEST_WRAP, _WIDEST_WRAP = 30, 140
_LONGEST_TITLE = 14
_MARK = re.compile(r"\[\[([^|\[\]]+)(?:\|[^\[\]]*)?\]\]")
LIST_ITEM = re.compile(r"(?:[-*•–]|\(?(?:\d{1,3}|[a-zA-Z])[.)]|[A-Z]\w{0,12}:) ")
SENTENCE_END = re.compile(r"""[.!?:…。！？]["'”’)\]]*$""")


def title_and_body(text: str) -> tuple[str, str]:
    """The body has a line per paragraph or verse, and at most one blank line in a row."""
    raw = [line.rstrip() for line in text.strip("\n").split("\n")]
    while raw and not raw[0]:
        del raw[0]
    lines = [re.sub(r"[ \t]+", " ", line).strip() for line in raw]
    # The marks may have been typed before the lines were wrapped, or after.
    unmarked = ([_MARK.sub(r"\1", line) for line in version] for version in (raw, lines))
    soft = [*map(or_, _soft_breaks(raw, lines), _soft_breaks(*unmarked))]
    title = ""
    if len(lines) > 1 and any(lines[1:]) and not soft[0] and _is_title(lines):
        title, lines, soft = re.sub(r"^#+ *| #+$", "", lines[0]), lines[1:], soft[1:]
        if re.fullmatch(r"[=-]{3,}", lines[0]):
            lines[0] = ""
    parts = lines[:1]
    for line, joined in zip(lines[1:], soft, strict=True):
        parts[-1:] = rejoined(parts[-1], line) if joined else [parts[-1], "\n", line]
    return title, re.sub(r"\n{3,}", "\n\n", "".join(parts)).strip()


def _is_title(lines: list[str]) -> bool:
    first, second = lines[:2]
    if first.startswith("# ") and "[[" not in first:
        return True
    if PICTURE_MARKER.search(first) or opening_instruction(first):
        return False
    if "[[" in first or len(first.split()) > _LONGEST_TITLE or len(first) > 120:
        return False
    if re.search(r"""[.,;:。]["'”’)]*$""", first) or (LIST_ITEM.match(first) and second):
        return False
    if first[0] in "\"“‘'" and SENTENCE_END.search(first):
        return False
    set_apart = not second or first.startswith("#") or re.fullmatch(r"[=-]{3,}", second)
    # The first line of a poem is as long as the next; a title is much shorter.
    return bool(set_apart) or (len(first) < 0.6 * len(second) and not second[0].islower())


def _soft_breaks(raw: list[str], lines: list[str]) -> list[bool]:
    """For each line break, whether it is there only because the line was full."""
    pairs = list(pairwise(lines))
    width = max(map(len, raw), default=0)
    mid_sentence = [
        bool(line and following.lstrip("[")[:1].islower() and not SENTENCE_END.search(line))
        and not LIST_ITEM.match(following)
        for line, following in pairs
    ]
    wrapped = _NARROWEST_WRAP <= width <= _WIDEST_WRAP and any(mid_sentence)
    soft = []
    for index, (line, following) in enumerate(pairs):
        full = len(raw[index]) + 1 + len(following.partition(" ")[0]) > width
        indent, next_indent = (len(r) - len(r.lstrip()) for r in raw[index : index + 2])
        opens = LIST_ITEM.match(following) or next_indent > indent
        runs_on = mid_sentence[index] and len(line) >= max(_NARROWEST_WRAP, min(0.6 * width, 50))
        soft.append(runs_on or bool(wrapped and full and line and following and not opens))
    return soft


def rejoined(line: str, following: str) -> list[str]:
    broken = re.search(r"([^\W\d_]+)-$", line[-40:])
    rest = re.match(r"[^\W\d_]+", following)
    if not (broken and rest):
        return [line, " ", following]
    # "exam-ple" is one word, and "long-term" two.
    first, second = broken[1].lower(), rest[0].lower()
    one_word = zipf(first + second) > max(1, min(zipf(first), zipf(second)) - 1)
    return [line[:-1] if one_word else line, following]
