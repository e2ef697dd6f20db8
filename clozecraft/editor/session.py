"""The state that the editing screen shows: a document, a cursor, and the models' advice."""

from collections.abc import Sequence

from backends.interface import Span
from clozecraft.analysis.figures import weak_slots
from clozecraft.checks.findings import gap_problems
from clozecraft.checks.problem import Problem
from clozecraft.editor import cursor
from clozecraft.editor.background import dictionaries_loaded
from clozecraft.editor.document import Document
from clozecraft.editor.history import Place
from clozecraft.editor.models.advisor import Advisor
from clozecraft.editor.models.notebook import Note, Question, first_look_at, question_about
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.settings import Settings
from clozecraft.suggestions.assessing import Suggestion
from clozecraft.suggestions.filling import fill_from
from clozecraft.wording.variants import same_word


class Session:
    def __init__(self, document: Document, advisor: Advisor) -> None:
        self.document, self.advisor = document, advisor
        self.index = 0
        self.cursor = Span(0, 0)
        self.marked_slot: int | None = None
        """The distractor that the teacher has marked for replacing."""
        self._all_asked: tuple[Exam | None, Settings | None] = None, None
        self._asked_about: set[object] = set()
        self._checked: tuple[Exam | None, object, dict[str, list[Problem]]] = None, None, {}
        first = self.passage.gaps[0].start if self.passage.gaps else 0
        self.go_to(Place(0, first))
        self.fill_pending()

    @property
    def exam(self) -> Exam:
        return self.document.exam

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
        return 1 + sum(len(passage.gaps) for passage in self.exam.passages[: self.index])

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
        self.document.history.do(exam, what, self.place)
        self.settle(then or self.place)

    def settle(self, place: Place) -> None:
        """After the exam has changed."""
        self.marked_slot = None
        self.go_to(place)
        self.fill_pending()

    def note(self, settings: Settings | None = None) -> Note | None:
        if not (gap := self.gap):
            return None
        return self.advisor.notebook.note(settings or self.advisor.settings, self.passage, gap)

    def candidates(self, settings: Settings | None = None) -> list[Suggestion]:
        """Those that the current gap could still take."""
        if not (gap := self.gap) or not (note := self.note(settings)):
            return []
        used = {same_word(word) for word in (*gap.rejected, *(o.text for o in gap.distractors))}
        return [word for word in note.candidates if same_word(word.text) not in used]

    def first_look(self) -> Sequence[str] | None:
        if not (gap := self.gap):
            return None
        return self.advisor.notebook.first_look(self.advisor.settings, self.passage, gap)

    def is_waiting(self, gap: Gap) -> bool:
        return gap.pending and self.advisor.state == "busy"

    def problems(self, passage: Passage, gap: Gap) -> list[Problem]:
        if self.is_waiting(gap):
            return []
        settings, notebook = self.advisor.settings, self.advisor.notebook
        state = id(settings), notebook.version, (english := dictionaries_loaded.is_set())
        if self._checked[0] is not self.exam or self._checked[1] != state:
            self._checked = self.exam, state, {}
        if gap.id not in (known := self._checked[2]):
            doubtful = notebook.doubtful(settings, passage, gap)
            known[gap.id] = gap_problems(self.exam, passage, gap, doubtful, english)
        return known[gap.id]

    def fill_pending(self) -> None:
        exam, notebook = self.exam, self.advisor.notebook
        for index, passage in enumerate(exam.passages):
            known = {
                gap.id: note.candidates
                for gap in passage.gaps
                if gap.pending and (note := notebook.note(self.advisor.settings, passage, gap))
            }
            exam = fill_from(exam, index, known)
        self.document.history.amend(exam)

    def next_question(self) -> Question | None:
        """The gap under the cursor, then those that wait to be filled, then those not checked."""
        settings, notebook = self.advisor.settings, self.advisor.notebook
        if gap := self.gap:
            is_new = gap.pending and not self.note() and self.first_look() is None
            if is_new and sum(other.pending for other in self.passage.gaps) == 1:
                return first_look_at(settings, self.passage, gap)
            if not notebook.is_complete(settings, self.passage, gap):
                return question_about(settings, self.passage, gap)
            if self.advisor.compared and not self.note(self.advisor.compared):
                return question_about(self.advisor.compared, self.passage, gap)
        if self._all_asked[0] is self.exam and self._all_asked[1] is settings:
            return None
        gaps = [(p, gap) for p in (self.passage, *self.exam.passages) for gap in p.gaps]
        for passage, gap in sorted(gaps, key=lambda pair: not pair[1].pending):
            if (id(settings), gap.id, gap.distractors) in self._asked_about and not gap.pending:
                continue
            if not notebook.is_complete(settings, passage, gap):
                return question_about(settings, passage, gap)
            self._asked_about.add((id(settings), gap.id, gap.distractors))
        self._all_asked = self.exam, settings
        return None
