"""Commands that choose a gap's distractors."""

from textual import on

from clozecraft.editor.dialogs.base import Prompt
from clozecraft.editor.dialogs.models import ModelsForm
from clozecraft.editor.screens.bench import Bench
from clozecraft.editor.widgets.gap_panel import GapPanel
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError
from clozecraft.settings import Settings
from clozecraft.suggestions.filling import next_best, top_up


class Options(Bench):
    def action_swap(self, number: int) -> None:
        self.current_gap()
        if not self.session.note() and self.session.first_look():
            raise EditError("One moment: these words are still being checked for second answers.")
        for word in self.session.candidates()[number : number + 1]:
            self._put(word.text)

    def action_next_slot(self) -> None:
        gap, session = self.current_gap(), self.session
        wanted = session.exam.options_per_gap - 1
        slots = max(len(gap.distractors), min(len(gap.distractors) + 1, wanted))
        session.marked_slot = 0 if session.slot is None else (session.slot + 1) % slots
        self.redraw()

    def action_type_option(self) -> None:
        gap, slot = edits.unlocked(self.current_gap()), self.session.slot
        if slot is None:
            raise EditError(edits.ALL_CHOSEN)
        old = gap.distractors[slot].text if slot < len(gap.distractors) else ""
        marked = self.session.aimed_slot

        def check(text: str) -> str:
            edits.put_distractor(self.session.exam, gap.id, text, marked)
            return text

        title = f"Your distractor for “{self.session.passage.key(gap)}”"
        hint = f"It replaces “{old}”." if old else "It takes the empty place."
        self.ask(Prompt(title, hint, check), self._put)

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
