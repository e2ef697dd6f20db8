"""Puts suggestions that are already judged into gaps. It needs no model."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from clozecraft.authoring.advising import Advice
from clozecraft.authoring.open_gaps import open_task
from clozecraft.exam import edits
from clozecraft.exam.model import Exam
from clozecraft.rules.tuning import SAFE_RISK
from clozecraft.tasks.registry import task_of
from clozecraft.tasks.task import Selection, Suggestion

_WORTH_CYCLING = 18
Suggestions = Mapping[str, Sequence[Suggestion]]
"""By the gap's id."""


def selections(exam: Exam, index: int, suggestions: Suggestions) -> dict[str, Selection]:
    """Select for the passage's pending gaps that have suggestions here, or that need none."""
    passage = exam.passages[index]
    chosen = {}
    for gap in (gap for gap in passage.gaps if gap.pending):
        if not task_of(passage).room(exam, gap):
            chosen[gap.id] = Selection((), 0, is_complete=True)
        elif gap.id in suggestions:
            chosen[gap.id] = task_of(passage).select(exam, passage, gap, suggestions[gap.id])
    return chosen


def with_selections(exam: Exam, chosen: Mapping[str, Selection]) -> Exam:
    if not chosen:
        return exam
    for index, passage in enumerate(exam.passages):
        if task := open_task(passage):
            own = {g.id: chosen[g.id] for g in passage.gaps if g.id in chosen and not g.locked}
            exam = edits.with_passage(exam, index, task.fill(passage, own)) if own else exam
            chosen = {gap_id: one for gap_id, one in chosen.items() if gap_id not in own}
    words = {gap_id: selection.words for gap_id, selection in chosen.items()}
    return edits.fill(exam, words, {gap_id: one.waived for gap_id, one in chosen.items()})


def fill_from(exam: Exam, index: int, suggestions: Suggestions) -> Exam:
    return with_selections(exam, selections(exam, index, suggestions))


def top_up(exam: Exam, gap_id: str, suggestions: Sequence[Suggestion]) -> Exam:
    """Fill the gap's free places, and keep every option that it has."""
    index, gap = edits.find_gap(exam, gap_id)
    passage = exam.passages[index]
    fixed = replace(gap, distractors=tuple(replace(o, origin="teacher") for o in gap.distractors))
    new = task_of(passage).select(exam, passage, fixed, suggestions)
    models = [option.text for option in gap.distractors if not option.is_teachers_work]
    return with_selections(exam, {gap_id: replace(new, words=(*models, *new.words))})


def next_best(exam: Exam, gap_id: str, suggestions: Sequence[Suggestion]) -> Exam:
    """Replace the model's options with those ranked below them, or at the end with the best."""
    index, gap = edits.find_gap(exam, gap_id)
    passage = exam.passages[index]
    models = {option.text for option in gap.distractors if not option.is_teachers_work}
    safe = [word for word in suggestions if word.also_fits < SAFE_RISK][:_WORTH_CYCLING]
    shown = max((rank for rank, word in enumerate(safe) if word.text in models), default=-1)
    best, below = (
        task_of(passage).select(exam, passage, gap, words)
        for words in (suggestions, safe[shown + 1 :])
    )
    return with_selections(exam, {gap_id: below if below.is_fair else best})


def selections_by_start(
    exam: Exam, index: int, advice: Mapping[int, Advice]
) -> dict[str, Selection]:
    """Like `selections`, with advice from before the gaps had their ids."""
    gaps = exam.passages[index].gaps
    known = {gap.id: advice[gap.start].candidates for gap in gaps if gap.start in advice}
    return selections(exam, index, known)
