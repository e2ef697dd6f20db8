"""Forms for a part's heading, instructions and example, and for how the sheet is set out."""

from collections.abc import Iterable
from dataclasses import replace
from typing import get_args

from textual.widget import Widget
from textual.widgets import Select, Static, TextArea

from backends.language.languages import parse_code
from clozecraft.editor.dialogs.base import Dialog, DropDown, field, line_input, plain, select
from clozecraft.editor.history import Edit
from clozecraft.exam import edits, sections
from clozecraft.exam.looks import OptionOrder, PaperSize, Setup
from clozecraft.exam.model import Exam
from clozecraft.exports.paper.labels import labels_for, language_for, with_labels
from clozecraft.text import one_line

_NOTHING = "-"
"""Typed for a label, it leaves that off the sheet."""


def _switch(name: str, off: str, on: str, value: bool) -> Select[bool]:
    """Unlike a tick box, it says in words how it stands."""
    choices = [(plain(off), False), (plain(on), True)]
    return DropDown(choices, value=value, allow_blank=False, id=name, compact=True)


class PartForm(Dialog[Edit]):
    def __init__(self, exam: Exam, index: int) -> None:
        super().__init__("This part")
        self._exam, self._index = exam, index

    def body(self) -> Iterable[Widget]:
        passage = self._exam.passages[self._index]
        usual = labels_for(self._exam, language_for(self._exam, [passage])).get(passage.task, "")
        yield field("Heading", line_input("heading", passage.title))
        box = TextArea(passage.instructions, id="instructions", compact=True, placeholder=usual)
        box.styles.height = 4
        yield field("Instructions", box)
        first = passage.example or next(iter(passage.gaps), None)
        shown = (
            f"the first gap, “{one_line(passage.key(first))[:30]}”" if first else "the first gap"
        )
        yield field("Example", _switch("example", "none", shown, bool(passage.example)))
        yield field("LaTeX formulas", _switch("formulas", "as typed", "typeset", passage.formulas))
        yield Static("Tab goes on, and ctrl+s accepts.", classes="hint")

    def result(self) -> Edit:
        index, heading = self._index, self.value("heading")
        instructions = self.query_one(TextArea).text
        example, formulas = map(self.selected, ("example", "formulas"))

        def edit(exam: Exam) -> Exam:
            exam = edits.set_passage_title(exam, index, heading)
            exam = edits.with_passage(exam, index, replace(exam.passages[index], formulas=formulas))
            exam = sections.set_instructions(exam, index, instructions)
            return sections.set_example(exam, index, example)

        edit(self._exam)  # so that a refusal comes while the form is still open
        return edit


class SetupForm(Dialog[Setup]):
    def __init__(self, exam: Exam) -> None:
        super().__init__("Sheet setup")
        self._setup = exam.setup
        self._detected = language_for(replace(exam, setup=Setup()), exam.passages)
        self._usual = labels_for(Exam(), exam.setup.language or self._detected)

    def body(self) -> Iterable[Widget]:
        setup, own = (
            self._setup,
            {label.name: label.text or _NOTHING for label in self._setup.labels},
        )
        yield field("Paper", select("paper", get_args(PaperSize), setup.paper))
        yield field("Order of options", select("order", get_args(OptionOrder), setup.order))
        yield field(
            "Labels in",
            line_input("language", setup.language or "", f"the text's: {self._detected}"),
        )
        yield field("Key", _switch("feedback", "answers only", "with feedback", setup.key_feedback))
        yield Static(f"Your own wording. A lone {_NOTHING} leaves a label out.", classes="hint")
        for name, usual in self._usual.items():
            yield field(name, line_input(f"label-{name}", own.get(name, ""), usual))

    def result(self) -> Setup:
        typed = {name: self.value(f"label-{name}").strip() for name in self._usual}
        language = self.value("language").strip()
        setup = Setup(
            paper=self.selected("paper"),
            language=parse_code(language) if language else None,
            key_feedback=self.selected("feedback"),
            order=self.selected("order"),
        )
        return with_labels(
            setup, {name: text * (text != _NOTHING) for name, text in typed.items() if text}
        )
