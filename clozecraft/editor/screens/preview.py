"""The exam as a student meets it."""

import random
from dataclasses import replace
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.screen import Screen
from textual.widgets import Footer, Input, OptionList, Static

from backends.interface import Span
from backends.language.spelling import fold
from clozecraft.editor.cursor import gap_at
from clozecraft.editor.dialogs.base import plain
from clozecraft.editor.widgets import passage_view
from clozecraft.editor.widgets.bars import Bar
from clozecraft.editor.widgets.passage_view import Look, PassageView
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.exam.order import arranged
from clozecraft.exam.sections import Part, parts_of
from clozecraft.exam.stems import BLANK, stretches
from clozecraft.exports.given import with_cues_in_text, with_example_numbered, without_boxes
from clozecraft.tasks.registry import as_given, is_typed
from clozecraft.text import one_line

_LETTERS = "abcdef"


class Preview(Screen[None]):
    AUTO_FOCUS = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,n", "move(1)", "Next"),
        Binding("left,p", "move(-1)", "Previous"),
        Binding("s,ctrl+s", "submit", "Submit"),
        Binding("down", "move(1)", show=False),
        Binding("up", "move(-1)", show=False),
        Binding("escape,q", "dismiss", "Back to the editor"),
        *(Binding(letter, f"answer({n})", show=False) for n, letter in enumerate(_LETTERS)),
    ]

    def __init__(self, exam: Exam) -> None:
        super().__init__()
        self._exam = exam = without_boxes(with_cues_in_text(as_given(exam)))
        self._questions = list(exam.gaps())
        self._options = {gap.id: passage.options(gap) for passage, gap in self._questions}
        self._shuffled = {}
        for passage, gap in self._questions:
            options = self._options[gap.id]
            order = arranged(passage, gap, random.sample(range(len(options)), len(options)))
            self._shuffled[gap.id] = [options[n] for n in order]
        self._openings: dict[int, str] = {}
        for part in parts_of(exam):
            self._openings |= dict.fromkeys(map(id, part.passages), _opening(part))
        self._answers: dict[str, Option] = {}
        self._current = 0
        self._submitted = False
        self._shown = Passage("")

    def compose(self) -> ComposeResult:
        yield Bar(lambda: (f"Preview: {self._exam.title}", self._standing()), id="title")
        with VerticalScroll(id="opening", can_focus=False):
            yield Static()
        with Horizontal():
            view = PassageView(self._look)
            view.can_focus = False
            yield view
            with VerticalScroll(id="question", can_focus=False):
                yield OptionList(compact=True)
                yield Input(placeholder="Your answer", compact=True)
                yield Static(id="verdict")
        yield Footer(compact=True, show_command_palette=False)

    def on_mount(self) -> None:
        self._show()

    def action_move(self, step: int) -> None:
        self._keep_typed()
        self._current = (self._current + step) % len(self._questions)
        self._show()

    def action_answer(self, choice: int) -> None:
        gap = self._questions[self._current][1]
        is_listed = not (self._submitted or is_typed(self._questions[self._current][0]))
        if is_listed and choice < len(self._shuffled[gap.id]):
            self._answers[gap.id] = self._shuffled[gap.id][choice]
            self._current = min(self._current + 1, len(self._questions) - 1)
            self._show()

    def action_submit(self) -> None:
        self._keep_typed()
        self._submitted, self._current = True, 0
        self._show()

    @on(OptionList.OptionSelected)
    def _picked(self, event: OptionList.OptionSelected) -> None:
        self.action_answer(event.option_index)

    @on(Input.Submitted)
    def _typed(self) -> None:
        self._keep_typed()
        if self._current == len(self._questions) - 1:
            self.action_submit()
        else:
            self.action_move(1)

    def _keep_typed(self) -> None:
        """Grade it as Moodle does: whatever its case, but otherwise as it stands."""
        passage, gap = self._questions[self._current]
        if is_typed(passage) and not self._submitted:
            self._answers.pop(gap.id, None)
            if typed := one_line(self.query_one(Input).value):
                known = (o for o in self._options[gap.id] if fold(o.text) == fold(typed))
                self._answers[gap.id] = replace(next(known, Option("", "teacher")), text=typed)

    @on(PassageView.Clicked)
    def _clicked(self, event: PassageView.Clicked) -> None:
        if gap := gap_at(self._shown, event.offset):
            self._keep_typed()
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
        self._shown = self._as_answered(with_example_numbered(passage))
        self.query_one("#opening").display = bool(opening := self._openings[id(passage)])
        self.query_one("#opening > Static", Static).update(plain(opening))
        within = passage.gaps.index(gap)
        first_number = self._current - within + 1
        self.query_one(PassageView).show(self._shown, first_number, self._shown.gaps[within].span)
        self.query_one("#question").border_title = f"Gap {self._current + 1}"
        answer, options = self._answers.get(gap.id), self._shuffled[gap.id]
        listing, line = self.query_one(OptionList), self.query_one(Input)
        listing.display, line.display = not is_typed(passage), is_typed(passage)
        if is_typed(passage):
            line.value, line.disabled = answer.text if answer else "", self._submitted
            self.set_focus(None if self._submitted else line)
        else:
            listing.set_options(
                plain(f"{'●' if option is answer else '○'} {_LETTERS[n : n + 1]:1}  {option.text}")
                for n, option in enumerate(options)
            ).highlighted = options.index(answer) if answer else 0
            self.set_focus(listing)
        self.query_one("#verdict", Static).update(plain(self._verdict(passage, gap)))
        self.query_one(Bar).refresh()

    def _verdict(self, passage: Passage, gap: Gap) -> str:
        if not self._submitted and is_typed(passage):
            return "Type it and press enter. ↑ and ↓ move, and ctrl+s submits."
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


def _opening(part: Part) -> str:
    """Return the part's instructions, and its example if that is a question of its own."""
    apart = (one for one in part.passages if one.example and not one.gaps)
    examples = (with_example_numbered(one).text for one in apart)
    return "\n".join(filter(None, [part.passages[0].instructions, *examples]))
