"""Fills the gaps that wait for distractors."""

import re
from collections.abc import Mapping, Sequence

from backends.english.spelling import fold
from backends.english.words import zipf
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.suggestions.choosing import Suggestion, choose
from clozecraft.suggestions.engine import Engine

NOT_ENGLISH = (
    "This passage does not look like English, and the bundled models know no other language. "
    "Write the options yourself, as in [[key|wrong|wrong|wrong]] or in the editor."
)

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
    chosen = {gap.id: _choose(exam, gap, suggestions.get(gap.id, ()), keys) for gap in ready}
    return edits.fill(exam, chosen)


def top_up(exam: Exam, gap_id: str, suggestions: Sequence[Suggestion]) -> Exam:
    """Fill the gap's free places, and keep every option that it has."""
    index, gap = edits.find_gap(exam, gap_id)
    present = [option.text for option in gap.distractors]
    room = exam.options_per_gap - 1 - len(present)
    new = choose(suggestions, room, present, gap.rejected, _keys(exam.passages[index]))
    models = [option.text for option in gap.distractors if not option.is_teachers_work]
    return edits.fill(exam, {gap_id: [*models, *new]})


def next_best(exam: Exam, gap_id: str, suggestions: Sequence[Suggestion]) -> Exam:
    """Replace the model's options with those ranked below them, or at the end with the best."""
    index, gap = edits.find_gap(exam, gap_id)
    models = {option.text for option in gap.distractors if not option.is_teachers_work}
    safe = [word for word in suggestions if not word.might_be_right][:_WORTH_CYCLING]
    shown = max((rank for rank, word in enumerate(safe) if word.text in models), default=-1)
    keys = _keys(exam.passages[index])
    best, below = (_choose(exam, gap, words, keys) for words in (suggestions, safe[shown + 1 :]))
    return edits.fill(exam, {gap_id: below if len(below) == len(best) else best})


def fill_passage(exam: Exam, index: int, engine: Engine) -> Exam:
    """A passage whose gaps the teacher has completed loads no model."""
    exam = fill_from(exam, index, {})
    passage = exam.passages[index]
    if not any(gap.pending for gap in passage.gaps):
        return exam
    advice = zip(passage.gaps, engine.advise(passage.cloze), strict=True)
    return fill_from(exam, index, {gap.id: said.candidates for gap, said in advice})


def looks_english(text: str) -> bool:
    """A few words, or a text full of formulas and names, get the benefit of the doubt."""
    sample = text[:5000]
    letters = re.findall(r"[^\W\d_]", sample)
    if len(letters) > 5 and sum(letter > "\u024f" for letter in letters) > len(letters) / 2:
        return False
    words = [word for word in re.findall(r"[^\W\d_]{2,}", sample) if word.islower()]
    common = sum(zipf(word) >= 5.2 for word in words)
    return len(words) < 8 or common >= 0.18 * len(words)


def _keys(passage: Passage) -> set[str]:
    return {fold(passage.key(gap)) for gap in passage.gaps}


def _choose(exam: Exam, gap: Gap, suggestions: Sequence[Suggestion], keys: set[str]) -> list[str]:
    kept = [option.text for option in gap.distractors if option.is_teachers_work]
    return choose(suggestions, edits.room(exam, gap), kept, gap.rejected, keys)
