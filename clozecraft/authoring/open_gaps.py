"""Finds and fills gaps for the tasks without options. `Author` hands those over to this."""

import random
from collections.abc import Container, Sequence

from backends.errors import BackendError
from backends.interface import GapRater, Span
from backends.language.sentences import sentences
from backends.language.spelling import fold
from clozecraft.authoring import placing
from clozecraft.authoring.aim import Aim, GapRequest
from clozecraft.authoring.engine import Engine
from clozecraft.authoring.open_reading import OpenReading
from clozecraft.authoring.placing import Spot
from clozecraft.exam import edits
from clozecraft.exam.formatting import testable_in
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules import rulebook, tuning
from clozecraft.rules.context import context_of, language_of
from clozecraft.tasks.open import OpenTask
from clozecraft.tasks.registry import task_of
from clozecraft.tasks.task import Suggestion
from clozecraft.text import words

_MOST_READS = 4
_SHORTLISTED, _SPARE = 2, 6
"""A shortlist has this many words for each gap that is missing, and this many more."""
Said = dict[str, list[Suggestion]]
"""By the gap's id."""


def open_task(passage: Passage) -> OpenTask | None:
    return task if isinstance(task := task_of(passage), OpenTask) else None


class OpenGaps:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._failure: BackendError | None = None
        self.notes: dict[str, None] = {}
        """What was done without a model."""

    def suggest(self, exam: Exam, passage: Passage, gap_ids: Container[str] | None) -> Said:
        return _suggest(self._engine, exam, passage, gap_ids)

    def suggest_anyway(self, exam: Exam, passage: Passage, gap_ids: Container[str]) -> Said:
        """The gaps are settled, so they are filled even if the models cannot be had."""
        task, code = open_task(passage), language_of(passage).code
        assert task
        if not self._failure and self._engine.judges(code):
            try:
                return self.suggest(exam, passage, gap_ids)
            except BackendError as error:
                self._failure = error
        if said := _suggest(None, exam, passage, gap_ids):
            unread = f"The models do not read this language (“{code}”)."
            why = self._failure if self._engine.judges(code) else unread
            self.notes[f"{task.without_models} {why}"] = None
        return said

    def choose(self, exam: Exam, request: GapRequest) -> list[Span]:
        """Return new gaps for the exam's one passage."""
        (passage,) = exam.passages
        task, code = open_task(passage), language_of(passage).code
        assert task
        if task.places_by_rule or request.aim.names_words or not self._engine.judges(code):
            return unread_gaps(exam, passage, request)
        untried = _spots(exam, passage, request, self._engine.rater_for(code))
        wanted, chosen = placing.wanted_count(passage, request), list[Spot]()
        for _ in range(_MOST_READS):
            missing, used = wanted - len(chosen), {lemma for s in chosen for lemma in s.lemmas}
            # A grammar word may be tried in several places, though it is tested in one.
            free = [s._replace(lemmas=frozenset()) for s in untried if used.isdisjoint(s.lemmas)]
            size = _SHORTLISTED * missing + _SPARE
            spans = {spot.span for spot in placing.spread(passage, free, size, chosen)}
            if not (missing and spans):
                break
            fair = self._fair(exam, task, chosen, [s for s in untried if s.span in spans])
            chosen += placing.spread(passage, fair, missing, chosen)
            untried = [spot for spot in untried if spot.span not in spans]
        return sorted(spot.span for spot in chosen)

    def _fair(
        self, exam: Exam, task: OpenTask, chosen: Sequence[Spot], shortlist: Sequence[Spot]
    ) -> list[Spot]:
        """Return those of the shortlist that can be asked, with what the read adds to each."""
        spots = {spot.span: spot for spot in shortlist}
        spans = [spot.span for spot in (*chosen, *shortlist)]
        (masked,) = edits.add_gaps(exam, 0, spans, automatic=True).passages
        new = [gap for gap in masked.gaps if gap.span in spots]
        models = OpenReading(self._engine, exam, masked, task.spacing)
        worths = task.worths(exam, masked, new, models)
        fair = ((spots[gap.span], worths[gap.id]) for gap in new if gap.id in worths)
        return [spot._replace(worth=spot.worth + more) for spot, more in fair]


def unread_gaps(exam: Exam, passage: Passage, request: GapRequest) -> list[Span]:
    """Return new gaps for a passage of any task, where no model is needed or none is there."""
    task, aim = open_task(passage), request.aim
    if task and task.places_by_rule and not (aim.words or aim.word_class):
        return task.ruled_gaps(passage, aim.every)[: request.count]
    if not task or aim.names_words:
        return placing.place_gaps(exam, passage, request)
    found = _spots(exam, passage, request, None)
    return [s.span for s in placing.spread(passage, found, placing.wanted_count(passage, request))]


def _suggest(
    engine: Engine | None, exam: Exam, passage: Passage, gap_ids: Container[str] | None
) -> Said:
    task = open_task(passage)
    assert task
    if not (gaps := [gap for gap in passage.gaps if gap_ids is None or gap.id in gap_ids]):
        return {}
    said = task.suggest(exam, passage, gaps, OpenReading(engine, exam, passage, task.spacing))
    return {gap.id: own for gap, own in zip(gaps, said, strict=True)}


def _spots(exam: Exam, passage: Passage, request: GapRequest, rater: GapRater | None) -> list[Spot]:
    task, text, spans = open_task(passage), passage.text, words(passage.text)
    assert task
    has_aim = request.aim not in (Aim(), Aim("grammar"))
    if has_aim or (suitable := task.testable(passage)) is None:
        found = placing.spots(exam, passage, request, rater)
        return [spot for spot in found if task.can_ask(passage, spot.span)]
    is_testable, keys = testable_in(passage), set(map(fold, passage.cloze.keys))
    opening = sentences(text)[0].end * (len(sentences(text)) > tuning.SHORT_PASSAGE)
    noise, found = random.Random(request.seed), []
    for first, last, worth, kind in suitable:
        span = Span(spans[first].start, spans[last].end)
        key = fold(text[span.start : span.end])
        if span.start < opening or key in keys or not is_testable(span):
            continue
        findings = rulebook.placement_findings(context_of(exam, passage, Gap("", *span)))
        worth += noise.random() * (tuning.SEED_NOISE if request.seed else tuning.TIE_BREAK)
        if not any(finding.bars for finding in findings):
            found.append(Spot(first, last, span, task.tested(passage, span), worth, kind))
    return found
