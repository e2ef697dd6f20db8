"""What the models have said about each gap, and what to ask them next."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from backends.english.sentences import context
from backends.interface import Cloze, Span
from clozecraft.checks import Problem
from clozecraft.editor.models.protocol import Request
from clozecraft.exam.model import Gap, Passage
from clozecraft.exam.stems import excerpt, gaps_within, setting
from clozecraft.settings import Settings
from clozecraft.suggestions.choosing import Suggestion
from clozecraft.suggestions.engine import Advice

# In characters. A longer passage is sent a part at a time, so the first answers come soon.
_SENT_WHOLE = 4500
_REACH = 1200
_MARGIN = 600
_MOST_NOTES = 20_000


@dataclass(frozen=True)
class Question:
    """A request, and the gaps that it is about as they were when it was sent."""

    request: Request
    passage: Passage
    gaps: Sequence[Gap]
    answerable: Span
    """Gaps outside this were sent only as context, and have too little of their own."""


@dataclass(frozen=True)
class Note:
    candidates: tuple[Suggestion, ...]
    scored: dict[str, Suggestion]
    """The candidates and the teacher's own words, by their text."""
    asked: frozenset[str]
    doubtful: frozenset[str]


class Notebook:
    """A note is filed under the gap's id, words and sentence as they were when it was asked for.

    So a late answer for a gap that was since edited or deleted is never found.
    """

    def __init__(self) -> None:
        self._notes: dict[tuple[Settings, str, tuple[str, Span]], Note] = {}
        self._ever_doubted: set[tuple[str, str]] = set()

    def note(self, settings: Settings, passage: Passage, gap: Gap) -> Note | None:
        return self._notes.get((settings, gap.id, setting(passage.text, gap.span)))

    def is_complete(self, settings: Settings, passage: Passage, gap: Gap) -> bool:
        note = self.note(settings, passage, gap)
        return bool(note and all(option.text in note.asked for option in gap.distractors))

    def problems(self, settings: Settings, passage: Passage, gap: Gap) -> list[Problem]:
        # Most gaps have no suspect, which spares looking up their sentence.
        suspects = [o.text for o in gap.distractors if (gap.id, o.text) in self._ever_doubted]
        note = self.note(settings, passage, gap) if suspects and not gap.locked else None
        return [
            Problem(gap.id, "second-answer", "warning", f"“{word}” might also be right.")
            for word in suspects
            if note and word in note.doubtful
        ]

    def file(self, question: Question, advice: Sequence[Advice]) -> None:
        for gap, said in zip(question.gaps, advice, strict=True):
            if not question.answerable.start <= gap.start < question.answerable.end:
                continue
            settings = question.request.settings
            scored = {word.text: word for word in (*said.own, *said.candidates)}
            asked = frozenset([*scored, *(option.text for option in gap.distractors)])
            doubtful = frozenset(text for text, word in scored.items() if word.might_be_right)
            note = Note(said.candidates, scored, asked, doubtful)
            # The list under the teacher's fingers keeps its order.
            if earlier := self.note(settings, question.passage, gap):
                note = replace(
                    earlier,
                    scored=scored | earlier.scored,
                    asked=asked | earlier.asked,
                    doubtful=(doubtful - earlier.asked) | earlier.doubtful,
                )
            self._notes[settings, gap.id, setting(question.passage.text, gap.span)] = note
            self._ever_doubted |= {(gap.id, word) for word in doubtful}
        while len(self._notes) > _MOST_NOTES:
            del self._notes[next(iter(self._notes))]


def question_about(settings: Settings, passage: Passage, gap: Gap) -> Question:
    """The gap's neighbours are asked about too: one read serves them all."""
    size = len(passage.text)
    answerable = sent = Span(0, size)
    if size > _SENT_WHOLE:
        answerable = Span(max(0, gap.start - _REACH), min(size, gap.end + _REACH))
        wide = Span(max(0, answerable.start - _MARGIN), min(size, answerable.end + _MARGIN))
        whole_sentences = context(passage.text, wide)
        fits = whole_sentences.end - whole_sentences.start < 2 * _SENT_WHOLE
        sent = excerpt(passage, whole_sentences if fits else wide)
    gaps = gaps_within(passage, sent)
    cloze = Cloze(
        passage.text[sent.start : sent.end],
        tuple(Span(other.start - sent.start, other.end - sent.start) for other in gaps),
    )
    own = tuple(tuple(option.text for option in other.distractors) for other in gaps)
    return Question(Request(settings, cloze, own), passage, gaps, answerable)
