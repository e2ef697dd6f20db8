"""Warnings on what a format cannot hold of the tasks without options."""

from collections.abc import Callable, Iterator

from clozecraft.exam.model import Exam, Option, Passage
from clozecraft.exports.names import passage_name
from clozecraft.exports.notes import gaps_where
from clozecraft.tasks.registry import has_box, is_typed


def one_box(exam: Exam) -> Iterator[str]:
    """For Moodle's word bank."""
    for index, passage in enumerate(exam.passages):
        if has_box(passage) and len({gap.marks for gap in passage.gaps}) > 1:
            yield f"Moodle shares the marks of “{passage_name(exam, index)}” equally among gaps."
    if numbers := _gaps_with(exam, has_box, lambda option: option.right):
        yield (
            f"Moodle's word bank takes one answer to a gap, so it marks the others of gap "
            f"{numbers} wrong. `clozecraft analyze` gives the marks with them."
        )


def no_box(exam: Exam) -> Iterator[str]:
    if any(has_box(passage) and passage.gaps for passage in exam.passages):
        yield "This format has no word bank, so each gap offers all the words of its box."


def no_typing(exam: Exam) -> Iterator[str]:
    if any(is_typed(passage) and passage.gaps for passage in exam.passages):
        yield "This layout has no typed gaps, so those passages are cloze questions."


def arrows(exam: Exam) -> Iterator[str]:
    if numbers := _gaps_with(exam, is_typed, lambda option: "->" in option.text, with_key=True):
        yield f"GIFT takes “->” for a matching question, so gap {numbers} may lose answers."


def typed_feedback(exam: Exam) -> Iterator[str]:
    if numbers := _gaps_with(exam, is_typed, lambda option: not option.right):
        yield f"Canvas has no feedback for a wrong typed answer, so gap {numbers} loses that."


def _gaps_with(
    exam: Exam,
    is_task: Callable[[Passage], bool],
    is_meant: Callable[[Option], bool],
    with_key: bool = False,
) -> str:
    return gaps_where(
        exam, lambda p, gap: is_task(p) and any(map(is_meant, p.options(gap)[not with_key :]))
    )
