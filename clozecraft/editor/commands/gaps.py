"""Commands that make, shape and remove gaps."""

from functools import partial

from clozecraft.editor import cursor
from clozecraft.editor.background import in_background, load_dictionaries
from clozecraft.editor.dialogs.base import Prompt, whole_number
from clozecraft.editor.dialogs.forms import FeedbackForm
from clozecraft.editor.history import Place
from clozecraft.editor.screens.bench import Bench
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError
from clozecraft.gap_choice import choose_gaps, default_count, shortfall
from clozecraft.suggestions.filling import NOT_ENGLISH, looks_english
from clozecraft.text import count

_MORE_BY_DEFAULT = 5
_MOST_AT_ONCE = 1000


class Gaps(Bench):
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
        form = FeedbackForm(self.session.passage, self.current_gap())
        self.ask(form, lambda edit: self.do(edit(self.session.exam), "feedback and marks"))

    def action_auto_gaps(self) -> None:
        passage = self.session.passage
        more = "more " if passage.gaps else ""
        prompt = Prompt(
            f"How many {more}gaps?",
            "They are spread over the passage, on words worth testing.",
            partial(whole_number, what="The number", most=_MOST_AT_ONCE),
            str(_MORE_BY_DEFAULT if passage.gaps else default_count(passage.text)),
        )
        self.ask(prompt, lambda wanted: self.run_worker(self._add_gaps(wanted), group="gaps"))

    async def _add_gaps(self, wanted: int) -> None:
        session = self.session
        index, passage = session.index, session.passage
        await load_dictionaries()
        spans = await in_background(partial(choose_gaps, passage, wanted, session.exam.next_id - 1))
        with self.app.refusals():
            if not looks_english(passage.text):
                raise EditError(NOT_ENGLISH)
            if session.index != index or session.passage.text != passage.text:
                raise EditError("The passage changed meanwhile. Ask for the gaps again.")
            if len(spans) < wanted:
                self.app.tell(shortfall(len(spans), wanted), "warning")
            if spans:
                exam = edits.add_gaps(session.exam, index, spans)
                self.do(exam, f"choose {count(len(spans), 'gap')}", Place(index, spans[0].start))
