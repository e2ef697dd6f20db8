"""Commands that settle what the checks, or a class, have found."""

import asyncio

from clozecraft.editor import settling
from clozecraft.editor.screens.editor_screen import EditorScreen
from clozecraft.exam.edits import EditError
from clozecraft.text import count


class Review(EditorScreen):
    def action_warnings(self) -> None:
        from clozecraft.editor.dialogs.lists import ListDialog

        gap, session = self.current_gap(), self.session
        if not (choices := settling.at_one_gap(session, gap.id)):
            raise EditError("There is nothing to settle at this gap.")
        errors = [one.message for one in session.checks.problems(gap.id) if one.severity == "error"]
        title = f"Warnings and answers for “{session.passage.key(gap)}”"
        dialog = ListDialog(title, choices, " ".join(errors))
        self.ask(dialog, lambda edit: self.do(edit(session.exam), "settle a warning"))

    def action_take_replacement(self) -> None:
        gap, session = self.current_gap(), self.session
        if not (better := session.checks.replacements(gap.id)):
            raise EditError("No replacement is suggested here. Press t to type your own.")
        old, new = next(iter(better.items()))
        self.do(settling.replacing(session, {gap.id: {old: new}})(session.exam), f"put in “{new}”")
        self.hint(f"Replaced “{old}” with “{new}”.")

    def action_settle_all(self) -> None:
        self.run_worker(self._settle([e.gap.id for e in self.chosen()]), "settle", exclusive=True)

    async def _settle(self, gap_ids: list[str]) -> None:
        from clozecraft.editor.dialogs.lists import ListDialog

        session = self.session
        self.hint("Gathering the warnings…")
        for gap_id in gap_ids:
            if gap_id in session.checks.due or session.checks.last_found(gap_id):
                session.checks.replacements(gap_id)
                await asyncio.sleep(0)
        self.hint("")
        if not self.is_active or self.is_typing:
            return
        if not (choices := settling.in_bulk(session, gap_ids)):
            self.app.tell("There are no warnings to settle.")
            return
        hint = "The model is still checking, so more may come." * (session.advisor.state == "busy")
        dialog = ListDialog(f"The warnings of {count(len(gap_ids), 'gap')}", choices, hint)
        self.ask(dialog, lambda edit: self.do(edit(session.exam), "settle warnings"))
