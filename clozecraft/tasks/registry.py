"""The kinds of task, and what they find in an exam."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum

from backends.errors import ClozecraftError
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules.finding import Finding
from clozecraft.tasks.bank.task import WordBank
from clozecraft.tasks.c_test.task import CTest
from clozecraft.tasks.choice.task import Choice
from clozecraft.tasks.formation.task import Formation
from clozecraft.tasks.task import Task
from clozecraft.tasks.typed.task import Typed
from clozecraft.text import one_line

TASKS: dict[str, Task] = {
    "choice": Choice(),
    "typed": Typed(),
    "bank": WordBank(),
    "formation": Formation(),
    "c-test": CTest(),
}
TaskName = StrEnum("TaskName", {name: name for name in TASKS})  # type: ignore[misc]
"""For the command line, which lists an enumeration's values."""


def task_of(passage: Passage) -> Task:
    if passage.task not in TASKS:
        raise ClozecraftError(
            f"This clozecraft does not know the task “{passage.task}”. Upgrade it, or mend the "
            "exam if that was typed by hand."
        )
    return TASKS[passage.task]


def with_task(passage: Passage, name: str, first_letters: bool = False) -> Passage:
    """Give the passage a task. What was made for the old one stays, for a change back."""
    if (name, first_letters) == (passage.task, passage.first_letters):
        return passage

    def waiting(gap: Gap) -> Gap:
        # Distractors that are all there were chosen for this very gap, and may have been reviewed.
        is_ready = TASKS[name].response == "option" and any(not o.right for o in gap.distractors)
        return gap if gap.locked else replace(gap, pending=gap.pending or not is_ready)

    gaps = tuple(map(waiting, passage.gaps))
    return TASKS[name].adopt(replace(passage, task=name, first_letters=first_letters, gaps=gaps))


def set_task(exam: Exam, index: int, name: str, first_letters: bool = False) -> Exam:
    return edits.with_passage(exam, index, with_task(exam.passages[index], name, first_letters))


def as_given(exam: Exam) -> Exam:
    """Return the exam as students get it: see `Task.as_given`."""
    return replace(exam, passages=tuple(task_of(p).as_given(p) for p in exam.passages))


def from_given(passage: Passage) -> Passage:
    return task_of(passage).from_given(passage)


def recognised(passage: Passage) -> str:
    """Return the task of imported gaps that students type into."""
    return next((name for name, task in TASKS.items() if task.recognises(passage)), "typed")


def is_typed(passage: Passage) -> bool:
    return task_of(passage).response == "typing"


def has_box(passage: Passage) -> bool:
    return task_of(passage).response == "box"


def accept(exam: Exam, gap_id: str, answer: str) -> Exam:
    return task_of(exam.passages[edits.find_gap(exam, gap_id)[0]]).accept(exam, gap_id, answer)


def gap_findings(
    exam: Exam,
    passage: Passage,
    gap: Gap,
    risks: Mapping[str, float] | None = None,
    use_dictionaries: bool = True,
) -> list[Finding]:
    """Return the gap's errors, and then the warnings that the teacher has not dismissed."""
    task = task_of(passage)
    found = [*task.grading_findings(exam, passage, gap)]
    if use_dictionaries and passage.key(gap).strip():
        found += task.rule_findings(exam, passage, gap, risks or {})
    errors = [one for one in found if one.severity == "error"]
    warnings = [one for one in found if one.severity == "warning" and one.name not in gap.dismissed]
    return list(dict.fromkeys([*errors, *warnings]))


def errors(exam: Exam) -> list[str]:
    """Return a line for each thing that stops an export."""
    return [
        f"{gap_name(number, passage, gap)}: {finding.message}"
        for number, (passage, gap) in enumerate(exam.gaps(), start=1)
        for finding in task_of(passage).grading_findings(exam, passage, gap)
        if finding.severity == "error"
    ]


def gap_name(number: int, passage: Passage, gap: Gap) -> str:
    """Name a gap as the teacher sees it, and as a command takes it."""
    return f"Gap {number} ({gap.id}, “{one_line(passage.key(gap))}”)"
