"""Edits for the tasks without options: accepted answers, cues and a word bank's spare words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from backends.language.spelling import fold
from clozecraft.exam import edits
from clozecraft.exam.model import MAX_KEY, Exam, Gap, Option, Passage
from clozecraft.text import one_line

MAX_ANSWERS, MAX_SPARE = 25, 25


def other_answers(passage: Passage, gap: Gap) -> list[Option]:
    """Return each once. A distractor that the teacher has accepted is right in every task."""
    return distinct([*gap.answers, *(o for o in gap.distractors if o.right)], [passage.key(gap)])


def distinct(options: Iterable[Option], beside: Iterable[str] = ()) -> list[Option]:
    """Return the first of those that differ only in case or apostrophes, and none `beside`."""
    found: dict[str, Option | None] = dict.fromkeys(map(fold, beside))
    for option in options:
        found.setdefault(fold(option.text), option)
    return [option for option in found.values() if option]


def accept(exam: Exam, gap_id: str, text: str) -> Exam:
    """Grade another answer as right."""
    index, gap = edits.find_gap(exam, gap_id)
    if fold(text := checked_word(text)) == fold(exam.passages[index].key(gap)):
        raise edits.EditError(f"“{text}” is the key.")
    feedback = "".join(o.feedback for o in gap.answers if fold(o.text) == fold(text) and o.right)
    answers = (*_without(gap.answers, text), Option(text, "teacher", feedback, right=True))
    if len(answers) > MAX_ANSWERS:
        raise edits.EditError(f"A gap can have {MAX_ANSWERS} other answers at most.")
    rejected = tuple(word for word in gap.rejected if fold(word) != fold(text))
    return edits.with_gap(exam, replace(gap, answers=answers, rejected=rejected))


def refuse(exam: Exam, gap_id: str, text: str) -> Exam:
    """Grade an answer as wrong, and never propose it here again."""
    gap = edits.unlocked(edits.find_gap(exam, gap_id)[1])
    options = (replace(o, right=o.right and fold(o.text) != fold(text)) for o in gap.distractors)
    gap = replace(gap, answers=_without(gap.answers, text), distractors=tuple(options))
    return edits.with_gap(exam, replace(gap, rejected=(*gap.rejected, text)))


def with_found(gap: Gap, words: Sequence[str]) -> Gap:
    """Replace the model's answers. The teacher's stay."""
    own = [option for option in gap.answers if option.origin == "teacher" or option.feedback]
    answers = distinct([*own, *(Option(word, "model", right=True) for word in words)])
    return replace(gap, answers=tuple(answers[:MAX_ANSWERS]), pending=False)


def set_cue(exam: Exam, gap_id: str, cue: str) -> Exam:
    gap = edits.unlocked(edits.find_gap(exam, gap_id)[1])
    cue = checked_word(cue) if cue.strip() else ""
    return exam if cue == gap.cue else edits.with_gap(exam, replace(gap, cue=cue, pending=True))


def add_spare(exam: Exam, index: int, text: str) -> Exam:
    passage = exam.passages[index]
    if fold(text := checked_word(text)) in map(fold, passage.cloze.keys):
        raise edits.EditError(f"“{text}” is in the box already, as a key.")
    spare = (*_without(passage.spare, text), Option(text, "teacher"))
    if len(spare) > MAX_SPARE:
        raise edits.EditError(f"A box can have {MAX_SPARE} spare words at most.")
    return edits.with_passage(exam, index, replace(passage, spare=spare))


def remove_spare(exam: Exam, gap_id: str, text: str) -> Exam:
    """Take a word out of the gap's box for good."""
    index, gap = edits.find_gap(exam, gap_id)
    passage = exam.passages[index]
    exam = edits.with_passage(exam, index, replace(passage, spare=_without(passage.spare, text)))
    return edits.with_gap(exam, replace(gap, rejected=(*gap.rejected, text)))


def checked_word(typed: str) -> str:
    if not 0 < len(text := one_line(typed)) <= MAX_KEY:
        raise edits.EditError(f"Type from 1 to {MAX_KEY} characters.")
    return text


def _without(options: Iterable[Option], text: str) -> tuple[Option, ...]:
    return tuple(option for option in options if fold(option.text) != fold(text))
