"""An exam's parts, and the edits that give a part its instructions and its example."""

from dataclasses import replace
from typing import NamedTuple

from backends.interface import Span
from clozecraft.exam import edits
from clozecraft.exam.cues import spliced, with_example_gaps
from clozecraft.exam.instructions import instruction_lines, opening_instruction
from clozecraft.exam.model import Exam, Passage
from clozecraft.text import printable

MAX_INSTRUCTIONS = 2000
NEEDS_TWO_GAPS = "The first gap becomes the example, so there must be two gaps."


class Part(NamedTuple):
    """A passage, a run of single questions, or a text to read with the questions after it."""

    passages: list[Passage]

    @property
    def has_gaps(self) -> bool:
        return any(passage.gaps for passage in self.passages)

    @property
    def has_own_instruction(self) -> bool:
        first = self.passages[0]
        is_in_text = not first.question and (
            instruction_lines(first.text) or opening_instruction(first.text)
        )
        return bool(first.instructions or is_in_text)


def parts_of(exam: Exam) -> list[Part]:
    parts: list[Part] = []
    for passage in exam.passages:
        before = parts[-1].passages if parts else []
        if before and passage.question and passage.instructions in ("", before[0].instructions):
            last = before[-1]
            if not last.gaps or (last.question and last.task == passage.task):
                before.append(passage)
                continue
        parts.append(Part([passage]))
    return parts


def set_instructions(exam: Exam, index: int, instructions: str) -> Exam:
    changed = replace(exam.passages[index], instructions=checked_instructions(instructions))
    return edits.with_passage(exam, index, changed)


def checked_instructions(typed: str) -> str:
    if len(instructions := printable(typed).strip()) > MAX_INSTRUCTIONS:
        raise edits.EditError(f"Instructions can have {MAX_INSTRUCTIONS:,} characters at most.")
    return instructions


def set_example(exam: Exam, index: int, wanted: bool) -> Exam:
    """Make the passage's first gap its worked example, or make the example a gap again."""
    passage = exam.passages[index]
    if wanted == bool(passage.example):
        return exam
    if passage.example:
        gaps = tuple(with_example_gaps(passage))
        return edits.with_passage(exam, index, replace(passage, gaps=gaps, example=None))
    followers = exam.passages[index + 1 : index + 2]
    has_more = passage.question and any(one.question and one.gaps for one in followers)
    if len(passage.gaps) + has_more < 2:
        raise edits.EditError(NEEDS_TWO_GAPS)
    return edits.with_passage(exam, index, with_example(passage))


def with_example(passage: Passage) -> Passage:
    return replace(passage, gaps=passage.gaps[1:], example=passage.gaps[0])


def with_instruction_lifted(passage: Passage) -> Passage:
    """Take a teacher's instruction off the top of the text, so that it is never given gaps."""
    size = 0 if passage.question else opening_instruction(passage.text)
    gaps = with_example_gaps(passage)
    if not 0 < size < len(passage.text) or any(gap.start < size for gap in gaps):
        return passage
    lifted = spliced(passage, [(Span(0, size), "")])
    return replace(lifted, instructions=passage.text[:size].strip())
