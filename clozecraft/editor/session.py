"""The state that the editing screen shows: a document, a cursor, and the models' advice."""

from collections.abc import Iterable, Sequence
from functools import partial

from backends.interface import Span
from clozecraft.analysis.counts import in_step
from clozecraft.analysis.figures import weak_slots
from clozecraft.authoring.filling import fill_from
from clozecraft.authoring.terms import texts_around
from clozecraft.editor import cursor
from clozecraft.editor.background import dictionaries_loaded
from clozecraft.editor.catalogue import Catalogue
from clozecraft.editor.checks import Checks
from clozecraft.editor.document import Document
from clozecraft.editor.history import Place
from clozecraft.editor.models.advice_cache import Note
from clozecraft.editor.models.advisor import Advisor
from clozecraft.editor.models.protocol import Advise, FirstLook, alone
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.picking.search import Entry
from clozecraft.rules.context import language_of
from clozecraft.rules.finding import Finding
from clozecraft.settings import Settings
from clozecraft.tasks.registry import has_box, task_of
from clozecraft.tasks.task import Suggestion


class Session:
    def __init__(self, document: Document, advisor: Advisor) -> None:
        self.document, self.advisor = document, advisor
        self.index = 0
        self.cursor = Span(0, 0)
        self.marked_slot: int | None = None
        """The distractor that the teacher has marked for replacing."""
        self._catalogue = Catalogue()
        self._checks = Checks(self._catalogue, advisor)
        self._to_ask: dict[str, None] = {}
        self._to_fill: set[str] = set()
        self._pending: dict[str, None] = {}
        self._advice_rests_on: object = None
        self._checks_rest_on: object = None
        first = self.passage.gaps[0].start if self.passage.gaps else 0
        self.go_to(Place(0, first))
        self.fill_pending()

    @property
    def exam(self) -> Exam:
        return self.document.exam

    @property
    def catalogue(self) -> Catalogue:
        self._catch_up()
        return self._catalogue

    @property
    def checks(self) -> Checks:
        self._catch_up()
        return self._checks

    @property
    def passage(self) -> Passage:
        return self.exam.passages[self.index]

    @property
    def gap(self) -> Gap | None:
        return cursor.gap_at(self.passage, self.cursor.start)

    @property
    def place(self) -> Place:
        return Place(self.index, self.cursor.start)

    @property
    def first_number(self) -> int:
        """Gaps are numbered through the whole exam."""
        return self.catalogue.numbers[gaps[0].id] if (gaps := self.passage.gaps) else 1

    @property
    def slot(self) -> int | None:
        """The place that the next swapped or typed word takes."""
        if not (gap := self.gap):
            return None
        return edits.free_slot(self.exam, gap) if self.aimed_slot is None else self.aimed_slot

    @property
    def aimed_slot(self) -> int | None:
        """The one that the teacher marked, or else one that the class's answers speak against."""
        weak = weak_slots(gap) if (gap := self.gap) else []
        return next(iter(weak), None) if self.marked_slot is None else self.marked_slot

    def go_to(self, place: Place) -> None:
        before = self.place
        self.index = min(place.passage, len(self.exam.passages) - 1)
        self.cursor = cursor.stop_near(self.passage, place.offset)
        if self.place != before:
            self.marked_slot = None

    def do(self, exam: Exam, what: str, then: Place | None = None) -> None:
        self.document.history.do(in_step(exam, self.exam), what, self.place)
        self.settle(then or self.place)

    def settle(self, place: Place) -> None:
        """After the exam has changed."""
        self.marked_slot = None
        self.go_to(place)
        self.fill_pending()

    def note(self, settings: Settings | None = None) -> Note | None:
        if not (gap := self.gap):
            return None
        return self.advisor.cache.note(settings or self.advisor.settings, *self._about(gap))

    def candidates(self, settings: Settings | None = None) -> list[Suggestion]:
        """Return those that the current gap could still take."""
        if not (gap := self.gap) or not (note := self.note(settings)):
            return []
        spellings = language_of(self.passage).spellings
        task = task_of(self.passage)
        listed = [*(o.text for o in task.options(self.passage, gap)), *gap.rejected]
        listed += task.judged_words(self.passage, gap)
        used = {spelling for word in listed for spelling in spellings(word)}
        return [word for word in note.candidates if used.isdisjoint(spellings(word.text))]

    def first_look(self) -> Sequence[str] | None:
        if not (gap := self.gap):
            return None
        return self.advisor.cache.first_look(self.advisor.settings, *self._about(gap))

    def is_waiting(self, gap: Gap) -> bool:
        return self.advisor.will_fill(gap)

    def problems(self, gap: Gap) -> list[Finding]:
        return self.checks.problems(gap.id)

    def fill_pending(self) -> None:
        catalogue, settings, cache = self.catalogue, self.advisor.settings, self.advisor.cache
        known: dict[int, dict[str, Sequence[Suggestion]]] = {}
        for gap_id in self._to_fill:
            if (entry := catalogue.entries.get(gap_id)) and entry.gap.pending:
                note = cache.note(settings, self.exam, entry.passage, entry.gap)
                if note or not task_of(entry.passage).room(self.exam, entry.gap):
                    own = known.setdefault(catalogue.passage_indexes[gap_id], {})
                    own[gap_id] = note.candidates if note else ()
        self._to_fill.clear()
        if known:
            fills = ((n, partial(fill_from, index=0, suggestions=own)) for n, own in known.items())
            self.document.history.amend(edits.in_passages(self.exam, fills))

    def next_question(self) -> Advise | FirstLook | None:
        """Ask about the gap under the cursor, then those that wait, then those not checked."""
        exam, settings, cache = self.exam, self.advisor.settings, self.advisor.cache
        if gap := self.gap:
            sent = alone(exam, self.passage)
            is_new = gap.pending and not self.note() and self.first_look() is None
            if is_new and sum(other.pending for other in self.passage.gaps) == 1:
                return FirstLook(settings, sent, gap.id)
            if not cache.is_complete(settings, *self._about(gap)):
                return Advise(settings, sent, gap.id, texts_around(exam, self.passage))
            if self.advisor.compared and not self.note(self.advisor.compared):
                return Advise(self.advisor.compared, sent, gap.id, texts_around(exam, self.passage))
        entries = self.catalogue.entries
        nearby = [gap for gap in self.passage.gaps if gap.id in self._to_ask]
        waiting = dict.fromkeys(gap.id for gap in nearby if gap.pending)
        for queue in (waiting, self._pending, dict.fromkeys(g.id for g in nearby), self._to_ask):
            while queue:
                entry = entries.get(gap_id := next(iter(queue)))
                if entry and not cache.is_complete(settings, exam, entry.passage, entry.gap):
                    related = texts_around(exam, entry.passage)
                    return Advise(settings, alone(exam, entry.passage), gap_id, related)
                del queue[gap_id]
                self._to_ask.pop(gap_id, None)
        return None

    def _catch_up(self) -> None:
        """Note the work that edits, the models' answers and new settings have made."""
        exam, catalogue = self.exam, self._catalogue
        if exam is not catalogue.exam:
            changes = catalogue.update(exam)
            self._checks.forget(new.gap.id for _, new in changes)
            self._ask_about([new for old, new in changes if not old or _asked(old) != _asked(new)])
        if noted := self.advisor.cache.newly_noted():
            self._checks.forget(noted)
            self._to_fill.update(noted)
        if (advice := (self.advisor.settings, exam.level)) != self._advice_rests_on:
            self._advice_rests_on = advice
            self._ask_about(catalogue.entries.values())
        checks = advice, exam.options_per_gap, exam.dropped, dictionaries_loaded.is_set()
        if checks != self._checks_rest_on:
            self._checks_rest_on = checks
            self._checks.forget(catalogue.entries)

    def _ask_about(self, entries: Iterable[Entry]) -> None:
        for gap in (entry.gap for entry in entries):
            self._to_ask[gap.id] = None
            if gap.pending:
                self._pending[gap.id] = None
                self._to_fill.add(gap.id)

    def _about(self, gap: Gap) -> tuple[Exam, Passage, Gap]:
        return self.exam, self.passage, gap


def _asked(entry: Entry) -> object:
    """What a gap's advice depends on, in a form that is quicker to compare than to look up."""
    passage = entry.passage
    box = (passage.spare, passage.gaps) if has_box(passage) else ()
    return passage.text, passage.language, passage.task, passage.first_letters, box, entry.gap
