"""The questions as JSON, for other programs."""

import json

from clozecraft.exam.model import Exam
from clozecraft.exam.stems import sentence_stem

FORMAT = "clozecraft-mcq"


def mcq_json(exam: Exam) -> bytes:
    record = {
        "format": FORMAT,
        "version": 1,
        "title": exam.title,
        "passages": [{"text": passage.text, "title": passage.title} for passage in exam.passages],
        "questions": [
            {
                "id": gap.id,
                "passage": index,
                "start": gap.start,
                "end": gap.end,
                "stem": sentence_stem(passage, gap),
                "answer": passage.key(gap),
                "distractors": [option.text for option in gap.distractors if not option.right],
                "also_right": [option.text for option in gap.distractors if option.right],
                "marks": gap.marks,
                "feedback": {o.text: o.feedback for o in passage.options(gap) if o.feedback},
            }
            for index, passage in enumerate(exam.passages)
            for gap in passage.gaps
        ],
    }
    return (json.dumps(record, ensure_ascii=False, indent=2) + "\n").encode()
