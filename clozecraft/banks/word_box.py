"""Takes the box of words out of a worksheet, and gives it to the text that it is for."""

import re
from collections.abc import Sequence
from dataclasses import replace

from backends.language.spelling import fold
from clozecraft.banks.answer_key import AnswerKey
from clozecraft.banks.bank import option
from clozecraft.banks.blanks import has_blank
from clozecraft.banks.lettered import NUMBER, option_list
from clozecraft.exam.model import Passage
from clozecraft.tasks.registry import is_typed

_LABEL = re.compile(
    r"[#\s]*(?:(?:word|vocabulary) ?(?:bank|box|list)|words(?: to use)?|box|wortbank|wörter"
    r"|banco de palabras|palabras|banque de mots|mots)\s*(?::|$)",
    re.IGNORECASE,
)
_BETWEEN = re.compile(r"[,;|/\t•·*\[\]]|\s{2,}|(?:^|\s)[-–—](?=\s)")
_LONGEST_ENTRY = 4
"""Words."""
_FEWEST = 3


def without_boxes(lines: Sequence[str], key: AnswerKey) -> tuple[list[str], list[list[str]]]:
    """Return the lines with those of each box made empty, and the words of each box.

    A box is a list of which at least half are answers. A table gives it a line for each cell.
    """
    given = [*(answer for _, answer in key.numbered), *key.in_order]
    answers = {fold(one) for answer in given for one in answer.split("/")}
    lines, boxes, at = list(lines), [], 0
    entries = [_entries(line, answers) for line in lines]
    while at < len(lines):
        end = next((n for n in range(at, len(lines)) if entries[n] is None), len(lines))
        start = _start(lines, entries, range(at, end), answers)
        words = [word for own in entries[start:end] for word in own or ()]
        known = sum(fold(word) in answers for word in words)
        if known >= min(_FEWEST, len(given)) and 2 * known >= len(words) > 1:
            boxes.append(words)
            lines[start:end] = [""] * (end - start)
        at = end + 1
    return lines, boxes


def with_box(passage: Passage, boxes: Sequence[list[str]]) -> Passage:
    """Make it a word bank if one of the boxes holds most of its keys."""
    keys = {fold(key) for key in passage.cloze.keys}
    held = [len(keys.intersection(map(fold, words))) for words in boxes]
    if not (boxes and is_typed(passage) and 2 * max(held) > len(keys)):
        return passage
    words = boxes[held.index(max(held))]
    if "".join(words).isupper() and not "".join(passage.cloze.keys).isupper():
        words = [word.lower() for word in words]  # or else the spare ones would stand out
    return replace(passage, task="bank", spare=tuple(option(word, False) for word in words))


def _entries(line: str, answers: set[str]) -> list[str] | None:
    """Return None for a line that cannot be part of a box."""
    listed = _LABEL.sub("", line, count=1) if _LABEL.match(line) else line
    if has_blank(line) or re.match(rf"\s*{NUMBER}", line) or option_list([line], 0):
        return None
    found = [word for part in _BETWEEN.split(listed.strip(" ()")) if (word := part.strip(" ."))]
    if len(found) == 1 and 2 * sum(fold(w) in answers for w in found[0].split()) > found[0].count(
        " "
    ):
        found = found if fold(found[0]) in answers else found[0].split()
    is_sentence = listed.rstrip().endswith((".", ":", "?", "!")) and len(found) < _FEWEST
    is_list = all(len(word.split()) <= _LONGEST_ENTRY for word in found)
    return found if is_list and not is_sentence else None


def _start(
    lines: Sequence[str], entries: Sequence[list[str] | None], run: range, answers: set[str]
) -> int:
    """Return where the box starts in a run of short lines, which a title may open."""
    labelled = [at for at in run if _LABEL.match(lines[at])]

    def is_title(at: int) -> bool:
        own = entries[at] or []
        return not own or (len(own) == 1 and fold(own[0]) not in answers and not own[0].islower())

    return labelled[0] if labelled else next((at for at in run if not is_title(at)), run.stop)
