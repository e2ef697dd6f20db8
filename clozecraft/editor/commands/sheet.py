"""Commands for how the exam is set out for students."""

from dataclasses import replace

from clozecraft.editor.dialogs.base import Prompt
from clozecraft.editor.screens.editor_screen import EditorScreen
from clozecraft.exam.edits import EditError
from clozecraft.exam.fixed_order import set_key_place
from clozecraft.exam.looks import Setup
from clozecraft.exam.model import Exam
from clozecraft.exam.shuffling import LETTERS


class Sheet(EditorScreen):
    def action_part(self) -> None:
        from clozecraft.editor.dialogs.sheet import PartForm

        form = PartForm(self.session.exam, self.session.index)
        self.ask(form, lambda edit: self.do(edit(self.session.exam), "change the part"))

    def action_sheet_setup(self) -> None:
        from clozecraft.editor.dialogs.sheet import SetupForm

        def use(setup: Setup) -> None:
            self.do(replace(self.session.exam, setup=setup), "change the sheet setup")

        self.ask(SetupForm(self.session.exam), use)

    def action_key_place(self) -> None:
        if not (gap := self.gap_to_type_at(may_be_locked=True)):
            return
        letters = list(LETTERS[: 1 + len(gap.distractors)])

        def placed(typed: str) -> Exam:
            if (letter := typed.strip().upper()) and letter not in letters:
                raise EditError(f"Type a letter from A to {letters[-1]}, or nothing.")
            return set_key_place(
                self.session.exam, gap.id, letters.index(letter) if letter else None
            )

        hint = "The key's letter. The distractors stay as listed. With none, they are shuffled."
        now = "" if gap.key_place is None else letters[min(gap.key_place, len(letters) - 1)]
        prompt = Prompt("Fix the order of the options", hint, placed, now)
        self.ask(prompt, lambda exam: self.do(exam, "fix the order of the options"))
