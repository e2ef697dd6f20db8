"""Commands that choose a gap's distractors."""

from textual import on

from clozecraft.authoring.filling import next_best, top_up
from clozecraft.editor import option_line
from clozecraft.editor.dialogs.base import Prompt
from clozecraft.editor.screens.editor_screen import EditorScreen
from clozecraft.editor.widgets.gap_panel import GapPanel
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError
from clozecraft.settings import Settings


class Options(EditorScreen):
    def action_swap(self, number: int) -> None:
        self.current_gap()
        if not self.session.note() and self.session.first_look():
            raise EditError("One moment: these words are still being checked for second answers.")
        for word in self.session.candidates()[number : number + 1]:
            if not self.panel.shows(word.text):
                raise EditError("That candidate is out of sight. Press tab, and go down to it.")
            self._put(word.text)

    def action_next_slot(self) -> None:
        gap, session = self.current_gap(), self.session
        wanted = session.exam.options_per_gap - 1
        slots = max(len(gap.distractors), min(len(gap.distractors) + 1, wanted))
        session.marked_slot = 0 if session.slot is None else (session.slot + 1) % slots
        self.redraw()

    def action_type_option(self) -> None:
        if not (gap := self.gap_to_type_at()):
            return
        passage, slot = self.session.passage, self.session.slot
        replaced = gap.distractors if slot is None else gap.distractors[slot : slot + 1]
        shown = option_line.as_line(passage, gap, replaced)

        def check(line: str) -> str:
            option_line.typed_in(self.session.exam, gap.id, line, slot)
            return line

        between = "commas" if option_line.separator(passage, gap) == "," else "|"
        hint = f"Edit them, between {between}."
        if slot is not None:
            hint = f"It replaces “{shown}”." if shown else "It takes the empty place."
            hint += " The feedback stays." * any(option.own_feedback for option in replaced)
            hint += f" Type several at once between {between}."
        prompt = Prompt(f"Your distractors for “{passage.key(gap)}”", hint, check, shown)
        self.ask(prompt, lambda line: self.type_options(gap.id, line, slot))

    def action_reject(self) -> None:
        gap, slot = self.current_gap(), self.session.slot
        if self.panel.has_focus and (target := self.panel.highlighted):
            self._reject(target.text)
        elif slot is not None and slot < len(gap.distractors):
            self._reject(gap.distractors[slot].text)
        else:
            raise EditError("Press s to put ▸ on the distractor to reject.")

    def action_other_options(self) -> None:
        gap, exam = edits.unlocked(self.current_gap()), self.session.exam
        if not edits.room(exam, gap):
            raise EditError("All these distractors are your own, so they stay.")
        if note := self.session.note():
            self.do(next_best(exam, gap.id, note.candidates), "try other distractors")
        else:
            self.do(edits.regenerate(exam, [gap.id]), "regenerate the gap")
            self.session.advisor.start()

    def action_regenerate_all(self) -> None:
        exam = self.session.exam
        self.do(edits.regenerate(exam, [gap.id for _, gap in exam.gaps()]), "regenerate all gaps")
        self.session.advisor.start()
        self.app.tell("Regenerating. Locked gaps and your own distractors stay.")

    def action_models(self) -> None:
        from clozecraft.editor.dialogs.models import ModelsForm

        advisor = self.session.advisor

        def switch(chosen: tuple[Settings, Settings | None]) -> None:
            advisor.settings, advisor.compared = chosen
            advisor.start()
            self.session.fill_pending()
            self.changed()

        self.ask(ModelsForm(advisor.settings, advisor.compared), switch)

    async def action_cancel(self) -> None:
        if self.panel.has_focus:
            self.view.focus()
        else:
            await self.app.action_stop_model()

    @on(GapPanel.Picked)
    async def _picked(self, event: GapPanel.Picked) -> None:
        kind, text, slot = event.target
        with self.app.refusals():
            if kind == "action":
                self.view.focus()
                await self.app.run_action(text, self)
            elif event.reject:
                self._reject(text)
            elif kind == "candidate":
                self._put(text)
            else:
                self.session.marked_slot = min(slot, len(self.current_gap().distractors))
                self.redraw()
                if not text:
                    self.action_type_option()

    def _put(self, text: str) -> None:
        session = self.session
        exam = edits.put_distractor(session.exam, self.current_gap().id, text, session.aimed_slot)
        self.do(exam, f"put in “{text}”")

    def _reject(self, text: str) -> None:
        if not text:
            return
        gap, session = self.current_gap(), self.session
        was_chosen = any(option.text == text for option in gap.distractors)
        exam, marked = edits.reject(session.exam, gap.id, text), session.marked_slot
        if was_chosen and (note := session.note()):
            exam = top_up(exam, gap.id, note.candidates)
        self.do(exam, f"reject “{text}”")
        if not was_chosen:
            session.marked_slot = marked
            self.redraw()
