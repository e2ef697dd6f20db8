"""The exam as a student meets it."""

import random
from dataclasses import replace
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static

from backends.interface import Span
from clozecraft.editor.cursor import gap_at
from clozecraft.editor.dialogs.base import plain
from clozecraft.editor.widgets import passage_view
from clozecraft.editor.widgets.bars import Bar
from clozecraft.editor.widgets.passage_view import Look, PassageView
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.exam.stems import BLANK, stretches

_LETTERS = "abcdefghijklmnopqrstuvwxyz"


class Preview(Screen[None]):
    AUTO_FOCUS = "OptionList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,n", "move(1)", "Next"),
        Binding("left,p", "move(-1)", "Previous"),
        Binding("s", "submit", "Submit"),
        Binding("escape,q", "dismiss", "Back to the editor"),
        *(Binding(letter, f"answer({n})", show=False) for n, letter in enumerate("abcdef")),
    ]

    def __init__(self, exam: Exam) -> None:
        super().__init__()
        self._exam = exam
        self._questions = list(exam.gaps())
        self._options = {gap.id: passage.options(gap) for passage, gap in self._questions}
        self._shuffled = {name: random.sample(o, len(o)) for name, o in self._options.items()}
        self._answers: dict[str, Option] = {}
        self._current = 0
        self._submitted = False
        self._shown = Passage("")

    def compose(self) -> ComposeResult:
        yield Bar(lambda: (f"Preview: {self._exam.title}", self._standing()), id="title")
        with Horizontal():
            view = PassageView(self._look)
            view.can_focus = False
            yield view
            with VerticalScroll(id="question", can_focus=False):
                yield OptionList(compact=True)
                yield Static(id="verdict")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._show()

    def action_move(self, step: int) -> None:
        self._current = (self._current + step) % len(self._questions)
        self._show()

    def action_answer(self, choice: int) -> None:
        gap = self._questions[self._current][1]
        if not self._submitted and choice < len(self._shuffled[gap.id]):
            self._answers[gap.id] = self._shuffled[gap.id][choice]
            self._current = min(self._current + 1, len(self._questions) - 1)
            self._show()

    def action_submit(self) -> None:
        self._submitted, self._current = True, 0
        self._show()

    @on(OptionList.OptionSelected)
    def _picked(self, event: OptionList.OptionSelected) -> None:
        self.action_answer(event.option_index)

    @on(PassageView.Clicked)
    def _clicked(self, event: PassageView.Clicked) -> None:
        if gap := gap_at(self._shown, event.offset):
            self._current = list(self._options).index(gap.id)
            self._show()

    def _is_right(self, gap: Gap) -> bool:
        return gap.id in self._answers and self._answers[gap.id].right

    def _look(self, gap: Gap) -> Look:
        if not self._submitted:
            return passage_view.PLAIN
        return passage_view.RIGHT if self._is_right(gap) else passage_view.WRONG

    def _standing(self) -> str:
        if not self._submitted:
            return f"{len(self._answers)} of {len(self._questions)} answered"
        earned = sum(gap.marks for _, gap in self._questions if self._is_right(gap))
        return f"Score: {earned} of {sum(gap.marks for _, gap in self._questions)}"

    def _show(self) -> None:
        passage, gap = self._questions[self._current]
        self._shown = self._as_answered(passage)
        within = passage.gaps.index(gap)
        first_number = self._current - within + 1
        self.query_one(PassageView).show(self._shown, first_number, self._shown.gaps[within].span)
        self.query_one("#question").border_title = f"Gap {self._current + 1}"
        answer, options = self._answers.get(gap.id), self._shuffled[gap.id]
        self.query_one(OptionList).set_options(
            plain(f"{'●' if option is answer else '○'} {letter}  {option.text}")
            for letter, option in zip(_LETTERS, options, strict=False)
        ).highlighted = options.index(answer) if answer else 0
        self.query_one("#verdict", Static).update(plain(self._verdict(passage, gap)))
        self.query_one(Bar).refresh()

    def _verdict(self, passage: Passage, gap: Gap) -> str:
        if not self._submitted:
            return "Press a letter or click to answer, and s to submit."
        answer = self._answers.get(gap.id)
        verdict = "✓ Right." if self._is_right(gap) else f"✗ The answer is “{passage.key(gap)}”."
        return f"{verdict}\n\n{answer.feedback if answer else ''}"

    def _as_answered(self, passage: Passage) -> Passage:
        text, *rest = stretches(passage, Span(0, len(passage.text)))
        gaps = []
        for gap, stretch in zip(passage.gaps, rest, strict=True):
            word = (self._answers[gap.id].text if gap.id in self._answers else "") or BLANK
            gaps.append(replace(gap, start=len(text), end=len(text) + len(word)))
            text += word + stretch
        return Passage(text, gaps=tuple(gaps))
