"""A gap's distractors as one line of text, which the teacher edits."""

import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches

from clozecraft.authoring.open_gaps import open_task
from clozecraft.exam import answers, edits
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.tasks.registry import task_of
from clozecraft.text import one_line


def separator(passage: Passage, gap: Gap) -> str:
    """A bar always parts options. A comma does too, unless the options have commas of their own."""
    return (
        "|" if any("," in option.text for option in task_of(passage).options(passage, gap)) else ","
    )


def as_line(passage: Passage, gap: Gap, options: Sequence[Option]) -> str:
    between = ", " if separator(passage, gap) == "," else " | "
    return between.join(option.text.replace("|", "\\|") for option in options)


def typed_in(exam: Exam, gap_id: str, line: str, slot: int | None = None) -> Exam:
    """The line is the whole list, or if it is too short for that, begins at `slot`."""
    index, gap = edits.find_gap(exam, gap_id)
    texts = _parts(line, separator(exam.passages[index], gap))
    if open_task(exam.passages[index]):
        return _with_answers(exam, exam.passages[index], gap, texts)
    if slot is not None and not texts:
        raise edits.EditError("Type an option, or several between commas.")
    old = gap.distractors
    if slot is None or len(texts) >= max(2, exam.options_per_gap - 1):
        if texts == [option.text for option in old]:
            return exam
        return edits.set_distractors(exam, gap_id, _carried_over(old, texts))
    for number, text in enumerate(texts):
        exam = edits.put_distractor(exam, gap_id, text, None if number else slot)
    written = old[slot].own_feedback if slot < len(old) else ""
    return edits.set_feedback(exam, gap_id, {texts[0]: written} if written else {})


def _with_answers(exam: Exam, passage: Passage, gap: Gap, texts: Sequence[str]) -> Exam:
    """For a task without options the line lists the other answers."""
    task = task_of(passage)
    known = [option.text for option in task.options(passage, gap)]
    for text in (text for text in known[1:] if text not in texts):
        exam = answers.refuse(exam, gap.id, text)
    for text in (text for text in texts if text not in known):
        exam = task.accept(exam, gap.id, text)
    return exam


def parts_of(line: str) -> list[str]:
    return _parts(line, ",")


def _parts(line: str, sign: str) -> list[str]:
    bar = r"(?<!\\)\||\n"
    between = bar if sign == "|" or re.search(bar, line.strip()) else r",(?!\d{3}\b)|(?<!\d),"
    return [
        text for part in re.split(between, line) if (text := one_line(part).replace("\\|", "|"))
    ]


def _carried_over(old: Sequence[Option], texts: Sequence[str]) -> list[Option]:
    """An option that was only corrected, or is the only one changed, keeps its feedback."""
    known = {option.text: option for option in old}
    gone = [text for text in known if text not in texts]
    is_one_change = len(gone) == 1 == sum(text not in known for text in texts)
    options = []
    for text in texts:
        if text in known:
            options.append(replace(known[text], origin="teacher"))
            continue
        was = gone if is_one_change else get_close_matches(text, gone, 1, 0.75)
        options.append(Option(text, "teacher", known[was[0]].own_feedback if was else ""))
    return options
