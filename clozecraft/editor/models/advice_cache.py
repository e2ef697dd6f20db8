"""Keeps what the models have said about each gap."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace

from clozecraft.authoring.open_gaps import open_task
from clozecraft.editor.models.protocol import Advise, FirstLook, Reply
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.exam.stems import sentence_context
from clozecraft.rules.context import language_of
from clozecraft.settings import Settings
from clozecraft.tasks.registry import task_of
from clozecraft.tasks.task import Suggestion

_MOST_NOTES = 20_000


@dataclass(frozen=True)
class Note:
    candidates: tuple[Suggestion, ...]
    scored: dict[str, Suggestion]
    """The candidates and the teacher's own words, by their text."""


class AdviceCache:
    """A note is filed under the gap's id, words and sentence as they were when it was asked for.

    So a late answer for a gap that was since edited or deleted is never found.
    """

    def __init__(self) -> None:
        self._notes: dict[Hashable, Note] = {}
        self._first_look: tuple[Hashable, Sequence[str]] = None, ()
        self._filed: list[str] = []

    def newly_noted(self) -> list[str]:
        """Return the ids of the gaps that have had a note since the last call."""
        filed, self._filed = self._filed, []
        return filed

    def note(self, settings: Settings, exam: Exam, passage: Passage, gap: Gap) -> Note | None:
        # A label needs the language, which the first screen does without.
        return self._notes.get(_label(settings, exam, passage, gap)) if self._notes else None

    def is_complete(self, settings: Settings, exam: Exam, passage: Passage, gap: Gap) -> bool:
        """Return whether the gap has a note, which covers all its present distractors."""
        note = self.note(settings, exam, passage, gap)
        texts = task_of(passage).judged_words(passage, gap)
        return bool(note and all(text in note.scored for text in texts))

    def first_look(
        self, settings: Settings, exam: Exam, passage: Passage, gap: Gap
    ) -> Sequence[str] | None:
        """Return candidates to read while the note is awaited."""
        label, words = self._first_look
        return words if label and label == _label(settings, exam, passage, gap) else None

    def risks(
        self, settings: Settings, exam: Exam, passage: Passage, gap: Gap
    ) -> Mapping[str, float]:
        """Return the judged risks of the gap's distractors. Locking a gap settles them."""
        if gap.locked or not (note := self.note(settings, exam, passage, gap)):
            return {}
        own = (option.text for option in gap.distractors if option.text in note.scored)
        texts = note.scored if open_task(passage) else own
        return {text: note.scored[text].also_fits for text in texts}

    def file(self, request: Advise | FirstLook, reply: Reply) -> None:
        settings, exam = request.settings, request.exam
        (passage,) = exam.passages
        if isinstance(request, FirstLook):
            gap = edits.find_gap(exam, request.gap_id)[1]
            self._first_look = _label(settings, exam, passage, gap), reply.words
            return
        self._filed += reply.advice
        for gap in (gap for gap in passage.gaps if gap.id in reply.advice):
            said, label = reply.advice[gap.id], _label(settings, exam, passage, gap)
            note = Note(
                said.candidates, {word.text: word for word in (*said.own, *said.candidates)}
            )
            # The list under the teacher's fingers keeps its order.
            if earlier := self._notes.get(label):
                note = replace(earlier, scored=note.scored | earlier.scored)
            self._notes[label] = note
        while len(self._notes) > _MOST_NOTES:
            del self._notes[next(iter(self._notes))]


def _label(settings: Settings, exam: Exam, passage: Passage, gap: Gap) -> Hashable:
    sentence = sentence_context(passage.text, gap.span)
    label = settings, exam.level, language_of(passage), gap.id, gap.focus, sentence
    if not (task := open_task(passage)):
        return label
    return label, task, task.shown_key(passage, gap), *task.judged_words(passage, gap)
