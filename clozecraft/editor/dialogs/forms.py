"""Forms for a gap's feedback and the exam's details."""

from collections.abc import Callable, Iterable
from typing import get_args

from textual.widget import Widget
from textual.widgets import Input, Static

from clozecraft.editor.dialogs.base import Dialog, field, select, whole_number
from clozecraft.exam import edits
from clozecraft.exam.model import (
    MAX_MARKS,
    MAX_OPTIONS,
    MIN_OPTIONS,
    Difficulty,
    Exam,
    Gap,
    Level,
    Passage,
)
from clozecraft.text import one_line

_ANY = "any level"
Edit = Callable[[Exam], Exam]
"""A model may fill gaps while a form is open, so its edit is made on the exam as it is then."""


def _input(name: str, value: object, placeholder: str = "") -> Input:
    return Input(str(value), placeholder, id=name, compact=True, select_on_focus=False)


class FeedbackForm(Dialog[Edit]):
    def __init__(self, passage: Passage, gap: Gap) -> None:
        super().__init__(f"Feedback and marks for “{passage.key(gap)}”")
        self._gap, self._options = gap, passage.options(gap)

    def body(self) -> Iterable[Widget]:
        yield Static("What a student reads after choosing each option.", classes="hint")
        for number, option in enumerate(self._options):
            label = f"{'✗' if number else '✓'} {option.text}"
            yield field(label, _input(f"option{number}", one_line(option.feedback)))
        yield field("Marks", _input("marks", self._gap.marks))

    def result(self) -> Edit:
        marks = whole_number(self.value("marks"), "Marks", MAX_MARKS)
        changed = {
            option.text: typed
            for number, option in enumerate(self._options)
            if (typed := self.value(f"option{number}")) != one_line(option.feedback)
        }
        gap_id = self._gap.id
        return lambda exam: edits.set_marks(
            edits.set_feedback(exam, gap_id, changed), gap_id, marks
        )


class DetailsForm(Dialog[Edit]):
    def __init__(self, exam: Exam, index: int) -> None:
        super().__init__("Exam details")
        self._exam, self._index = exam, index

    def body(self) -> Iterable[Widget]:
        exam = self._exam
        yield field("Title", _input("title", exam.title))
        if len(exam.passages) > 1:
            yield field("This passage", _input("passage", exam.passages[self._index].title))
        yield field("Moodle category", _input("category", exam.category, "Year 9/Unit 4"))
        yield field("Tags", _input("tags", ", ".join(exam.tags), "B1, travel"))
        yield field("Options per gap", _input("options", exam.options_per_gap))
        yield field("Distractors", select("difficulty", get_args(Difficulty), exam.difficulty))
        yield field("Rarest word", select("level", (_ANY, *get_args(Level)), exam.level or _ANY))

    def result(self) -> Edit:
        options = whole_number(self.value("options"), "Options per gap", MAX_OPTIONS, MIN_OPTIONS)
        title, category, tags = map(self.value, ("title", "category", "tags"))
        passage_title = self.value("passage") if len(self._exam.passages) > 1 else title
        difficulty, level = map(self.selected, ("difficulty", "level"))

        def edit(exam: Exam) -> Exam:
            exam = edits.set_difficulty(exam, difficulty, None if level == _ANY else level)
            exam = edits.set_details(exam, title, category, tags.split(","))
            exam = edits.set_passage_title(exam, self._index, passage_title)
            return edits.set_options_per_gap(exam, options)

        edit(self._exam)  # so that a refusal comes while the form is still open
        return edit
