"""Commands that make, shape and remove gaps."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from backends.interface import Span
from clozecraft.authoring import placing
from clozecraft.authoring.aim import Aim, GapRequest
from clozecraft.authoring.author import NewGaps
from clozecraft.authoring.filling import selections_by_start, with_selections
from clozecraft.authoring.open_gaps import unread_gaps
from clozecraft.authoring.terms import texts_around
from clozecraft.editor import cursor
from clozecraft.editor.background import in_background, load_dictionaries
from clozecraft.editor.history import Place
from clozecraft.editor.models.protocol import FindGaps, Reply, alone
from clozecraft.editor.screens.editor_screen import EditorScreen
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError
from clozecraft.text import count


class Gaps(EditorScreen):
    _times_chosen = 0

    def action_toggle_gap(self) -> None:
        session = self.session
        if gap := session.gap:
            self.do(edits.remove_gap(session.exam, gap.id), "remove the gap")
        else:
            self.do(edits.add_gaps(session.exam, session.index, [session.cursor]), "make a gap")

    def action_stretch(self, forward: bool) -> None:
        session = self.session
        if not (span := cursor.stretched(session.passage.text, session.cursor, forward)):
            return
        if gap := session.gap:
            self.do(edits.resize_gap(session.exam, gap.id, span), "stretch the gap")
        else:
            self.do(edits.add_gaps(session.exam, session.index, [span]), "make a gap")

    def action_toggle_lock(self) -> None:
        gap = self.current_gap()
        what = "unlock the gap" if gap.locked else "lock the gap"
        self.do(edits.set_locked(self.session.exam, gap.id, not gap.locked), what)

    def action_feedback(self) -> None:
        from clozecraft.editor.dialogs.forms import FeedbackForm

        if gap := self.gap_to_type_at(may_be_locked=True):
            form = FeedbackForm(self.session.passage, gap)
            self.ask(form, lambda edit: self.do(edit(self.session.exam), "feedback and marks"))

    def action_toggle_grammar(self) -> None:
        gap = self.current_gap()
        is_grammar = gap.focus == "grammar"
        exam = edits.set_focus(self.session.exam, gap.id, None if is_grammar else "grammar")
        self.do(exam, "test vocabulary" if is_grammar else "test grammar")

    def action_auto_gaps(self) -> None:
        from clozecraft.editor.dialogs.gaps import GapsForm

        def chosen(order: GapRequest | Sequence[Span]) -> None:
            if isinstance(order, GapRequest):
                self.run_worker(self._choose(order), group="gaps")
            else:
                self._add(Aim(), NewGaps(tuple(order)), automatic=False)

        self.ask(GapsForm(self.session.passage, self.session.document.origin.source), chosen)

    async def _choose(self, request: GapRequest) -> None:
        session, index, passage = self.session, self.session.index, self.session.passage
        await load_dictionaries()
        with self.app.refusals():
            # Asked again after an undo, it picks other words.
            request = replace(request, seed=self._times_chosen)
            self._times_chosen += 1
            exam, advisor = alone(session.exam, passage), session.advisor
            order = FindGaps(advisor.settings, exam, request, texts_around(session.exam, passage))
            if not (reply := await advisor.order(order)):
                spans = await in_background(partial(unread_gaps, exam, passage, request))
                reply = Reply(gaps=NewGaps(tuple(spans)))
            if session.index != index or session.passage.text != passage.text:
                raise EditError("The passage changed meanwhile. Ask for the gaps again.")
            if reply.note and not request.aim.names_words:
                raise EditError(reply.note)
            if (made := len(reply.gaps.spans)) < (wanted := request.count or 1):
                self.app.tell(placing.shortfall(made, wanted, request), "warning")
            if missing := placing.unmatched(passage, request.aim):
                self.app.tell(f"Not in the text: {', '.join(missing)}.", "warning")
            self._add(request.aim, reply.gaps, automatic=not request.aim.names_words)

    def _add(self, aim: Aim, new: NewGaps, automatic: bool) -> None:
        """Add and fill those that overlap no gap which the teacher has made meanwhile."""
        session = self.session
        taken = session.passage.cloze.gaps
        if free := [s for s in new.spans if all(s.end <= a or b <= s.start for a, b in taken)]:
            exam = edits.add_gaps(session.exam, session.index, free, aim.focus, automatic)
            advice = {s.start: new.advice[s.start] for s in free if s.start in new.advice}
            exam = with_selections(exam, selections_by_start(exam, session.index, advice))
            self.do(exam, f"choose {count(len(free), 'gap')}", Place(session.index, free[0].start))
