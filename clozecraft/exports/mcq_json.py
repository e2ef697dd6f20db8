"""The questions as JSON, for other programs."""

import json

from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.exam.order import keeps_order
from clozecraft.exam.shuffling import shuffled_if_needed
from clozecraft.exam.stems import sentence_stem
from clozecraft.tasks.bank.box import box
from clozecraft.tasks.registry import has_box, task_of

FORMAT = "clozecraft-mcq"


def mcq_json(exam: Exam) -> bytes:
    shuffled = shuffled_if_needed(exam)
    record = {
        "format": FORMAT,
        "version": 1,
        "title": exam.title,
        "passages": [
            {"text": passage.text, "title": passage.title, "task": passage.task}
            | ({"bank": box(passage)} if has_box(passage) else {})
            | ({"tags": tags} if (tags := exam.tags_of(passage)) else {})
            | ({"instructions": passage.instructions} if passage.instructions else {})
            | ({"formulas": True} if passage.formulas else {})
            | ({"example": _example(passage, passage.example)} if passage.example else {})
            for passage in exam.passages
        ],
        "questions": [
            {
                "id": gap.id,
                "passage": index,
                "start": gap.start,
                "end": gap.end,
                "stem": sentence_stem(passage, gap),
                "answer": passage.key(gap),
                "distractors": _distractors(passage, gap),
                "also_right": [option.text for option in gap.distractors if option.right],
                **({"cue": gap.cue} if gap.cue else {}),
                "marks": gap.marks,
                "feedback": {o.text: o.feedback for o in passage.options(gap) if o.feedback},
                **(
                    {"order": [o.text for o in shuffled[gap.id]]}
                    if task_of(passage).response == "option" and keeps_order(passage, gap)
                    else {}
                ),
            }
            for index, passage in enumerate(exam.passages)
            for gap in passage.gaps
        ],
    }
    return (json.dumps(record, ensure_ascii=False, indent=2) + "\n").encode()


def _example(passage: Passage, gap: Gap) -> dict[str, object]:
    return {
        "start": gap.start,
        "end": gap.end,
        "answer": passage.key(gap),
        "distractors": _distractors(passage, gap),
        **({"cue": gap.cue} if gap.cue else {}),
    }


def _distractors(passage: Passage, gap: Gap) -> list[str]:
    """A task without options has none. Its wrong answers show only in the feedback."""
    has_options = task_of(passage).response == "option"
    return [option.text for option in gap.distractors if has_options and not option.right]
