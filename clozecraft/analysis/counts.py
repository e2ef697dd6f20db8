"""Keeps each gap's counts in step with the classes that the exam holds."""

from clozecraft.exam import edits
from clozecraft.exam.model import Exam
from clozecraft.tasks.registry import task_of


def in_step(exam: Exam, before: Exam) -> Exam:
    """The edited `exam` with its counts made again, if what is marked as right has changed."""

    def marking(state: Exam, other: Exam) -> list[object]:
        unchanged = set(map(id, other.passages))
        return [
            (gap.id, [one.text for one in task_of(passage).options(passage, gap) if one.right])
            for passage in state.passages
            if id(passage) not in unchanged
            for gap in passage.gaps
        ]

    if not exam.classes:
        return exam
    is_same = exam.dropped == before.dropped and marking(exam, before) == marking(before, exam)
    return exam if is_same else recounted(exam)


def recounted(exam: Exam) -> Exam:
    from clozecraft.analysis.statistics import analyse

    results = analyse(exam, exam.classes).results if exam.classes else {}
    changed = {g.id: results.get(g.id) for _, g in exam.gaps() if results.get(g.id) != g.results}
    return edits.set_results(exam, changed)
