"""What exported questions are called."""

from clozecraft.exam.model import Exam, Passage

SIGNATURE = "Written by clozecraft"


def passage_name(exam: Exam, index: int) -> str:
    if len(exam.passages) == 1:
        return exam.title or exam.passages[0].title or "Cloze"
    number = _padded(index + 1, len(exam.passages))
    return f"{number}. {exam.passages[index].title or exam.title or 'Cloze'}"


def gap_suffix(passage: Passage, number: int) -> str:
    return f" - gap {_padded(number, len(passage.gaps))}"


def _padded(number: int, last: int) -> str:
    """A question bank sorts by name, and would put 10 before 2."""
    return f"{number:0{len(str(last))}}"
