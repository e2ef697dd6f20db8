"""Fills the gaps that wait for distractors."""

from collections.abc import Mapping, Sequence

from backends.english.spelling import fold
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.suggestions.assessing import Suggestion
from clozecraft.suggestions.choosing import choose
from clozecraft.suggestions.engine import POOL, Engine

_WORTH_CYCLING = 18


def fill_from(exam: Exam, index: int, suggestions: Mapping[str, Sequence[Suggestion]]) -> Exam:
    """Fill the passage's pending gaps that have suggestions here, or that need none."""
    passage = exam.passages[index]
    ready = [
        gap
        for gap in passage.gaps
        if gap.pending and (gap.id in suggestions or not edits.room(exam, gap))
    ]
    if not ready:
        return exam
    keys = _keys(passage)
    chosen = {g.id: _choose(exam, passage, g, suggestions.get(g.id, ()), keys) for g in ready}
    return edits.fill(exam, chosen)


def top_up(exam: Exam, gap_id: str, suggestions: Sequence[Suggestion]) -> Exam:
    """Fill the gap's free places, and keep every option that it has."""
    index, gap = edits.find_gap(exam, gap_id)
    present = [option.text for option in gap.distractors]
    room, passage = exam.options_per_gap - 1 - len(present), exam.passages[index]
    taste = _keys(passage), exam.difficulty, exam.level, gap.automatic
    new = choose(suggestions, room, passage.key(gap), present, gap.rejected, *taste)
    models = [option.text for option in gap.distractors if not option.is_teachers_work]
    return edits.fill(exam, {gap_id: [*models, *new]})


def next_best(exam: Exam, gap_id: str, suggestions: Sequence[Suggestion]) -> Exam:
    """Replace the model's options with those ranked below them, or at the end with the best."""
    index, gap = edits.find_gap(exam, gap_id)
    models = {option.text for option in gap.distractors if not option.is_teachers_work}
    safe = [word for word in suggestions if not word.might_be_right][:_WORTH_CYCLING]
    shown = max((rank for rank, word in enumerate(safe) if word.text in models), default=-1)
    passage = exam.passages[index]
    best, below = (
        _choose(exam, passage, gap, words, _keys(passage))
        for words in (suggestions, safe[shown + 1 :])
    )
    return edits.fill(exam, {gap_id: below if len(below) == len(best) else best})


def fill_passage(exam: Exam, index: int, engine: Engine) -> Exam:
    """A passage whose gaps the teacher has completed loads no model."""
    exam = fill_from(exam, index, {})
    passage = exam.passages[index]
    if not any(gap.pending for gap in passage.gaps):
        return exam
    grammar = [gap.grammar for gap in passage.gaps]
    # A level bars many candidates, so more are needed.
    top = POOL * (3 if exam.level else 1)
    advice = zip(passage.gaps, engine.advise(passage.cloze, None, top, grammar), strict=True)
    return fill_from(exam, index, {gap.id: said.candidates for gap, said in advice})


def _keys(passage: Passage) -> set[str]:
    return {fold(passage.key(gap)) for gap in passage.gaps}


def _choose(
    exam: Exam, passage: Passage, gap: Gap, suggestions: Sequence[Suggestion], keys: set[str]
) -> list[str]:
    kept = [option.text for option in gap.distractors if option.is_teachers_work]
    taste = keys, exam.difficulty, exam.level, gap.automatic
    return choose(suggestions, edits.room(exam, gap), passage.key(gap), kept, gap.rejected, *taste)
