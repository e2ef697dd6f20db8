"""What exported questions are called."""

from clozecraft.exam.model import Exam, Passage

SIGNATURE = "Written by clozecraft"


def passage_name(exam: Exam, index: int) -> str:
    if len(exam.passages) == 1:
        return exam.title or exam.passages[0].title or "Cloze"
    return f"{index + 1}. {exam.passages[index].title or exam.title or 'Cloze'}"


def gap_suffix(passage: Passage, number: int) -> str:
    """Padded, because a question bank sorts by name."""
    return f" - gap {number:0{len(str(len(passage.gaps)))}}"
