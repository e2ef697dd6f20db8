"""The command that has a language model draft feedback."""

from clozecraft.editor.models.protocol import Draft, alone
from clozecraft.editor.screens.editor_screen import EditorScreen
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError
from clozecraft.text import count


class Drafting(EditorScreen):
    def action_draft_feedback(self) -> None:
        if not any(map(edits.unexplained, self.session.passage.gaps)):
            raise EditError("No wrong option here lacks feedback, but in locked gaps.")
        self.session.advisor.start()
        self.run_worker(self._draft(), group="drafts", exclusive=True)

    async def _draft(self) -> None:
        session, index, passage = self.session, self.session.index, self.session.passage
        advisor = session.advisor
        if not (
            reply := await advisor.order(Draft(advisor.settings, alone(session.exam, passage)))
        ):
            return  # the advisor has said why
        with self.app.refusals():
            if reply.note:
                raise EditError(reply.note)
            if session.index != index or session.passage.text != passage.text:
                raise EditError("The passage changed meanwhile. Ask for the feedback again.")
            asked = {(gap.id, gap.span) for gap in passage.gaps}
            unmoved = (gap.id for gap in session.passage.gaps if (gap.id, gap.span) in asked)
            drafts = {gap_id: reply.drafts[gap_id] for gap_id in unmoved if gap_id in reply.drafts}
            self.do(edits.add_drafts(session.exam, drafts), "draft feedback")
            lines = count(sum(map(len, drafts.values())), "option")
            self.app.tell(f"Drafted feedback for {lines}. Read it with f before students do.")
