"""Commands that make, shape and remove gaps."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from backends.interface import Span
from clozecraft.editor import cursor
from clozecraft.editor.background import in_background, load_dictionaries
from clozecraft.editor.dialogs.forms import FeedbackForm
from clozecraft.editor.dialogs.gaps import GapsForm
from clozecraft.editor.history import Place
from clozecraft.editor.models.protocol import Wish
from clozecraft.editor.screens.bench import Bench
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError
from clozecraft.gaps.choosing import choose_gaps, shortfall
from clozecraft.gaps.eligible import unmatched
from clozecraft.text import count
from clozecraft.wording.language import NOT_ENGLISH, looks_english


class Gaps(Bench):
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
        form = FeedbackForm(self.session.passage, self.current_gap())
        self.ask(form, lambda edit: self.do(edit(self.session.exam), "feedback and marks"))

    def action_toggle_grammar(self) -> None:
        gap = self.current_gap()
        what = "test vocabulary" if gap.grammar else "test grammar"
        self.do(edits.set_grammar(self.session.exam, gap.id, not gap.grammar), what)

    def action_auto_gaps(self) -> None:
        def chosen(order: Wish | Sequence[Span]) -> None:
            if isinstance(order, Wish):
                self.run_worker(self._choose(order), group="gaps")
            else:
                self._add(order)

        self.ask(GapsForm(self.session.passage, self.session.document.origin.source), chosen)

    async def _choose(self, wish: Wish) -> None:
        session, index = self.session, self.session.index
        await load_dictionaries()
        with self.app.refusals():
            if not looks_english(wish.passage.text):
                raise EditError(NOT_ENGLISH)
            # Asked again after an undo, it picks other words.
            wish = replace(wish, seed=self._times_chosen)
            self._times_chosen += 1
            if (spans := await session.advisor.choose_gaps(wish)) is None:
                by_rule = partial(choose_gaps, wish.passage, wish.wanted, wish.seed, wish.aim)
                spans = await in_background(by_rule)
            if session.index != index or session.passage.text != wish.passage.text:
                raise EditError("The passage changed meanwhile. Ask for the gaps again.")
            if len(spans) < (wish.wanted or 1):
                self.app.tell(shortfall(len(spans), wish.wanted or 1, wish.aim), "warning")
            if wish.aim.words and (missing := unmatched(wish.passage.text, wish.aim.words)):
                self.app.tell(f"Not in the text: {', '.join(missing)}.", "warning")
            self._add(spans, wish.aim.focus == "grammar", automatic=True)

    def _add(self, spans: Sequence[Span], grammar: bool = False, automatic: bool = False) -> None:
        session = self.session
        taken = session.passage.cloze.gaps
        if free := [s for s in spans if all(s.end <= a or b <= s.start for a, b in taken)]:
            exam = edits.add_gaps(session.exam, session.index, free, grammar, automatic)
            self.do(exam, f"choose {count(len(free), 'gap')}", Place(session.index, free[0].start))
