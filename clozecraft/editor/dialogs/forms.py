"""Forms for a gap's feedback and the exam's details."""

from collections.abc import Iterable
from typing import get_args

from textual import on
from textual.widget import Widget
from textual.widgets import Static

from backends.language.languages import detect, parse_code
from clozecraft.editor.dialogs.base import Dialog, field, line_input, plain, select, whole_number
from clozecraft.editor.history import Edit
from clozecraft.editor.widgets.text_box import LineBox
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
from clozecraft.rules.context import language_of
from clozecraft.tasks.registry import task_of

_ANY = "any level"


class FeedbackForm(Dialog[Edit]):
    def __init__(self, passage: Passage, gap: Gap) -> None:
        super().__init__(f"Feedback and marks for “{passage.key(gap)}”")
        self._gap, self._options = gap, task_of(passage).options(passage, gap)
        self._boxes = [LineBox(option.feedback) for option in self._options]

    def body(self) -> Iterable[Widget]:
        hint = "What a student reads after choosing each option. Tab goes on, ctrl+j is a new line."
        yield Static(hint, classes="hint")
        for option, box in zip(self._options, self._boxes, strict=True):
            yield Static(plain(f"{'✓' if option.right else '✗'} {option.text}"))
            yield box
        yield field("Marks", line_input("marks", self._gap.marks))

    @on(LineBox.Submitted)
    def _submitted(self) -> None:
        self.action_accept()

    def result(self) -> Edit:
        marks = whole_number(self.value("marks"), "Marks", MAX_MARKS)
        changed = {
            option.text: box.value
            for option, box in zip(self._options, self._boxes, strict=True)
            if box.value != option.feedback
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
        yield field("Title", line_input("title", exam.title))
        if len(exam.passages) > 1:
            yield field("This passage", line_input("passage", exam.passages[self._index].title))
        yield field("Moodle category", line_input("category", exam.category, "Year 9/Unit 4"))
        yield field("Tags", line_input("tags", ", ".join(exam.tags), "B1, travel"))
        yield field("Options per gap", line_input("options", exam.options_per_gap))
        yield field("Distractors", select("difficulty", get_args(Difficulty), exam.difficulty))
        passage = exam.passages[self._index]
        estimate = language_of(passage).level(passage.text)
        unset = f"estimated: {estimate}" if estimate else _ANY
        yield field("Level", select("level", (unset, *get_args(Level)), exam.level or unset))
        detected = f"detected: {detect(passage.text)}"
        yield field("Language", line_input("language", passage.language or "", detected))

    def result(self) -> Edit:
        options = whole_number(self.value("options"), "Options per gap", MAX_OPTIONS, MIN_OPTIONS)
        title, category, tags = map(self.value, ("title", "category", "tags"))
        passage_title = self.value("passage") if len(self._exam.passages) > 1 else title
        difficulty, level = map(self.selected, ("difficulty", "level"))
        language = parse_code(typed) if (typed := self.value("language").strip()) else None

        def edit(exam: Exam) -> Exam:
            exam = edits.set_difficulty(
                exam, difficulty, level if level in get_args(Level) else None
            )
            exam = edits.set_language(exam, self._index, language)
            exam = edits.set_details(exam, title, category, tags.split(","))
            exam = edits.set_passage_title(exam, self._index, passage_title)
            return edits.set_options_per_gap(exam, options)

        edit(self._exam)  # so that a refusal comes while the form is still open
        return edit
