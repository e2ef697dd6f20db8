"""What the models have said about each gap, and what to ask them next."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from backends.english.sentences import context
from backends.interface import Cloze, Span
from clozecraft.editor.models.protocol import Reply, Request
from clozecraft.exam.model import Gap, Passage
from clozecraft.exam.stems import excerpt, gaps_within, setting
from clozecraft.settings import Settings
from clozecraft.suggestions.assessing import Suggestion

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
        self._notes: dict[Hashable, Note] = {}
        self._first_look: tuple[Hashable, Sequence[str]] = None, ()
        self.version = 0
        """It grows with every note."""
        self._ever_doubted: set[tuple[str, str]] = set()

    def note(self, settings: Settings, passage: Passage, gap: Gap) -> Note | None:
        return self._notes.get(_label(settings, passage, gap))

    def is_complete(self, settings: Settings, passage: Passage, gap: Gap) -> bool:
        note = self.note(settings, passage, gap)
        return bool(note and all(option.text in note.asked for option in gap.distractors))

    def first_look(self, settings: Settings, passage: Passage, gap: Gap) -> Sequence[str] | None:
        """Candidates to read while the note is awaited."""
        label, words = self._first_look
        return words if label == _label(settings, passage, gap) else None

    def doubtful(self, settings: Settings, passage: Passage, gap: Gap) -> frozenset[str]:
        # Most gaps have no suspect, which spares looking up their sentence.
        is_suspect = any((gap.id, option.text) in self._ever_doubted for option in gap.distractors)
        note = self.note(settings, passage, gap) if is_suspect and not gap.locked else None
        return note.doubtful if note else frozenset()

    def file(self, question: Question, reply: Reply) -> None:
        settings = question.request.settings
        if question.request.first_look:
            self._first_look = _label(settings, question.passage, *question.gaps), reply.words
            return
        self.version += 1
        for gap, said in zip(question.gaps, reply.advice, strict=True):
            if not question.answerable.start <= gap.start < question.answerable.end:
                continue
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
            self._notes[_label(settings, question.passage, gap)] = note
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
    grammar = tuple(other.grammar for other in gaps)
    return Question(Request(settings, cloze, own, grammar), passage, gaps, answerable)


def first_look_at(settings: Settings, passage: Passage, gap: Gap) -> Question:
    request = Request(settings, Cloze(passage.text, (gap.span,)), (), (gap.grammar,), True)
    return Question(request, passage, [gap], gap.span)


def _label(settings: Settings, passage: Passage, gap: Gap) -> Hashable:
    return settings, gap.id, gap.grammar, setting(passage.text, gap.span)
