"""Gives options the order that a teacher asks for, in place of a shuffle for each student."""

import re
import unicodedata
from dataclasses import replace

from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.exam.order import arranged
from clozecraft.exam.shuffling import orders


def as_ordered(exam: Exam) -> Exam:
    """The exam with the order of its setup written into each gap."""
    if exam.setup.order == "shuffled":
        return exam
    shuffles = iter(orders(exam, 0))

    def fixed(passage: Passage, gap: Gap) -> Gap:
        order, options = next(shuffles), passage.options(gap)
        if exam.setup.order == "alphabetical":
            order = arranged(passage, gap, sorted(order, key=lambda n: _sort_key(options[n].text)))
        distractors = tuple(options[n] for n in order if n)
        return replace(gap, distractors=distractors, key_place=order.index(0))

    passages = (replace(p, gaps=tuple(fixed(p, gap) for gap in p.gaps)) for p in exam.passages)
    return replace(exam, passages=tuple(passages), setup=replace(exam.setup, order="shuffled"))


def set_key_place(exam: Exam, gap_id: str, place: int | None) -> Exam:
    """Keep the gap's options as listed, with so many before the key. None shuffles them again."""
    return edits.with_gap(exam, replace(edits.find_gap(exam, gap_id)[1], key_place=place))


def _sort_key(text: str) -> tuple[float, str]:
    """Numbers by their size, and then words whatever their case and accents."""
    number = re.match(
        r"-?\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3}\b)", "", text).replace(",", ".")
    )
    letters = (c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))
    return float(number[0]) if number else float("inf"), "".join(letters).casefold()
