"""Every change that can be made to an exam. Each function returns a new one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from operator import is_

from backends.errors import ClozecraftError
from backends.interface import Focus, Span
from backends.language.spelling import fold
from clozecraft.exam.follow import follow, follow_styles
from clozecraft.exam.formatting import PICTURE_MARKER, with_shown_pictures
from clozecraft.exam.model import (
    MAX_KEY,
    MAX_MARKS,
    MAX_OPTIONS,
    MAX_PASSAGE,
    Difficulty,
    Exam,
    Gap,
    Level,
    Option,
    Passage,
)
from clozecraft.exam.records import Results
from clozecraft.exam.stems import sentence_context
from clozecraft.exam.tags import distinct_tags
from clozecraft.text import one_line, printable

ALL_CHOSEN = "All these distractors are your own. Mark the one to replace first."


class EditError(ClozecraftError):
    """The edit would break the exam, so it was not made."""


# Passages


def add_passage(exam: Exam, passage: Passage) -> Exam:
    return add_passages(exam, [passage])


def add_passages(exam: Exam, passages: Iterable[Passage]) -> Exam:
    """Append them, with new ids for their gaps. The first passage names an untitled exam."""
    new, next_id = [], exam.next_id
    for passage in passages:
        numbered, next_id = with_new_ids(passage, next_id)
        new.append(numbered)
    title = exam.title if exam.title or exam.passages or not new else new[0].title
    return replace(exam, title=title, passages=(*exam.passages, *new), next_id=next_id)


def with_new_ids(passage: Passage, first: int) -> tuple[Passage, int]:
    """Number its gaps and then its example from `first`, and return the next free number too."""
    gaps = tuple(replace(gap, id=f"g{n}") for n, gap in enumerate(passage.gaps, first))
    example = passage.example and replace(passage.example, id=f"g{first + len(gaps)}")
    return replace(passage, gaps=gaps, example=example), first + len(gaps) + bool(example)


def remove_passage(exam: Exam, index: int) -> Exam:
    if len(exam.passages) == 1:
        raise EditError("An exam needs one passage. Add another before removing this one.")
    return replace(exam, passages=exam.passages[:index] + exam.passages[index + 1 :])


def set_passage_title(exam: Exam, index: int, title: str) -> Exam:
    return with_passage(exam, index, replace(exam.passages[index], title=one_line(title)))


def set_language(exam: Exam, index: int, language: str | None) -> Exam:
    """Set the passage's language, or with None have it detected. The model's options go stale."""
    if (passage := exam.passages[index]).language == language:
        return exam
    gaps = tuple(map(_stale, passage.gaps))
    return with_passage(exam, index, replace(passage, language=language, gaps=gaps))


def set_text(exam: Exam, index: int, text: str) -> Exam:
    """Replace the text. Gaps follow their words, and go with them if those are deleted."""
    old, text = exam.passages[index], printable(text)
    if not text.strip():
        raise EditError("A passage cannot be empty.")
    if len(text) > MAX_PASSAGE:
        raise EditError(f"A passage can have {MAX_PASSAGE:,} characters at most.")
    gaps, example = [], None
    before = [*old.gaps, *filter(None, [old.example])]
    for gap, span in zip(before, follow(old.text, text, [g.span for g in before]), strict=True):
        if not span or not _can_be_key(text[span.start : span.end]):
            continue
        moved = replace(gap, start=span.start, end=span.end)
        if text[span.start : span.end] != old.key(gap):
            is_corrected = text[span.start : span.end][:3] == old.key(gap)[:3]
            moved = _for_new_key(replace(moved, cue=gap.cue * is_corrected))
        elif sentence_context(text, span) != sentence_context(old.text, gap.span):
            moved = _stale(moved)
        if gap is old.example:
            example = moved
        else:
            gaps.append(moved)
    new = replace(old, text=text, example=example, styles=follow_styles(old.text, text, old.styles))
    return _with_gaps(exam, index, with_shown_pictures(new, old.pictures), gaps)


# Gaps


def add_gaps(
    exam: Exam,
    index: int,
    spans: Sequence[Span],
    focus: Focus | None = None,
    automatic: bool = False,
) -> Exam:
    passage = exam.passages[index]
    new = [
        Gap(f"g{number}", *span, pending=True, automatic=automatic, focus=focus)
        for number, span in enumerate(spans, exam.next_id)
    ]
    exam = replace(exam, next_id=exam.next_id + len(new))
    return _with_gaps(exam, index, passage, [*passage.gaps, *new])


def remove_gap(exam: Exam, gap_id: str) -> Exam:
    index, gap = find_gap(exam, gap_id)
    passage = exam.passages[index]
    unlocked(gap)
    return _with_gaps(exam, index, passage, [other for other in passage.gaps if other is not gap])


def resize_gap(exam: Exam, gap_id: str, span: Span) -> Exam:
    index, gap = find_gap(exam, gap_id)
    passage = exam.passages[index]
    resized = _for_new_key(replace(unlocked(gap), start=span.start, end=span.end))
    return _with_gaps(exam, index, passage, [resized if g is gap else g for g in passage.gaps])


def set_locked(exam: Exam, gap_id: str, locked: bool) -> Exam:
    return _change(exam, gap_id, lambda gap: replace(gap, locked=locked, pending=False))


def set_focus(exam: Exam, gap_id: str, focus: Focus | None) -> Exam:
    return _change(exam, gap_id, lambda gap: _stale(replace(unlocked(gap), focus=focus)))


def dismiss(exam: Exam, gap_id: str, warning: str) -> Exam:
    return _change(exam, gap_id, lambda gap: replace(gap, dismissed=(*gap.dismissed, warning)))


def set_results(exam: Exam, results: Mapping[str, Results | None]) -> Exam:
    return _change_each(exam, dict.fromkeys(results, lambda g: replace(g, results=results[g.id])))


def set_marks(exam: Exam, gap_id: str, marks: int) -> Exam:
    if not 1 <= marks <= MAX_MARKS:
        raise EditError(f"A gap is worth a whole number of marks from 1 to {MAX_MARKS}.")
    return _change(exam, gap_id, lambda gap: replace(gap, marks=marks))


def set_feedback(exam: Exam, gap_id: str, feedback: Mapping[str, str]) -> Exam:
    """Set the feedback, which is given by the option's text, the key's included."""

    def rewritten(option: Option) -> Option:
        line = printable(feedback.get(option.text, option.feedback)).strip()
        return replace(option, feedback=line, drafted=option.drafted and line == option.feedback)

    index, gap = find_gap(exam, gap_id)
    key, *distractors = map(rewritten, exam.passages[index].options(gap))
    changed = replace(gap, feedback=key.feedback, distractors=tuple(distractors))
    changed = replace(changed, answers=tuple(map(rewritten, gap.answers)))
    return with_gap(exam, changed)


def add_drafts(exam: Exam, drafts: Mapping[str, Mapping[str, str]]) -> Exam:
    """Give options that lack feedback a model's. It comes by the gap's id and the option's text."""

    def explained(gap: Gap) -> Gap:
        lines = {word: drafts[gap.id].get(word) for word in unexplained(gap)}
        options = (
            replace(o, feedback=line, drafted=True) if (line := lines.get(o.text)) else o
            for o in gap.distractors
        )
        return replace(gap, distractors=tuple(options))

    return _change_each(exam, dict.fromkeys(drafts, explained))


def unexplained(gap: Gap) -> list[str]:
    """Return the wrong options that have no feedback. A locked gap is finished as it is."""
    lacking = (o.text for o in gap.distractors if o.text.strip() and not (o.right or o.feedback))
    return [] if gap.locked else list(lacking)


def _without_draft(option: Option) -> Option:
    return replace(option, feedback=option.own_feedback, drafted=False)


# Distractors


def room(exam: Exam, gap: Gap) -> int:
    """Return how many of the gap's distractors are for a model to choose."""
    own = sum(option.is_teachers_work for option in gap.distractors)
    return 0 if gap.locked else max(0, exam.options_per_gap - 1 - own)


def free_slot(exam: Exam, gap: Gap) -> int | None:
    """Return an empty place, or else that of the model's weakest option."""
    if len(gap.distractors) < exam.options_per_gap - 1:
        return len(gap.distractors)
    models = [slot for slot, option in enumerate(gap.distractors) if not option.is_teachers_work]
    return models[-1] if models else None


def put_distractor(exam: Exam, gap_id: str, text: str, slot: int | None = None) -> Exam:
    """Put the teacher's word in `slot`, by default the free one."""
    index, gap = find_gap(exam, gap_id)
    if not 0 < len(text := one_line(text)) <= MAX_KEY:
        raise EditError(f"An option has from 1 to {MAX_KEY} characters.")
    distractors = list(unlocked(gap).distractors)
    if (slot := free_slot(exam, gap) if slot is None else slot) is None:
        raise EditError(ALL_CHOSEN)
    others = [option.text for n, option in enumerate(distractors) if n != slot]
    if text in (exam.passages[index].key(gap), *others):
        raise EditError(f"“{text}” is already an option here.")
    if slot >= len(distractors) or distractors[slot].text != text:
        distractors[slot : slot + 1] = [Option(text, "teacher")]
    else:
        distractors[slot] = replace(distractors[slot], origin="teacher")
    rejected = tuple(word for word in gap.rejected if fold(word) != fold(text))
    changed = replace(gap, distractors=tuple(distractors), rejected=rejected)
    return with_gap(exam, changed)


def set_distractors(exam: Exam, gap_id: str, options: Sequence[Option]) -> Exam:
    """Replace them all. If they are too few, a model adds others than those that were taken out."""
    index, gap = find_gap(exam, gap_id)
    texts = [exam.passages[index].key(unlocked(gap)), *(option.text for option in options)]
    if len(options) > (most := max(MAX_OPTIONS - 1, len(gap.distractors))):
        raise EditError(f"A gap has {most} distractors at most.")
    if any(len(text) > MAX_KEY for text in texts):
        raise EditError(f"An option has from 1 to {MAX_KEY} characters.")
    if twice := [text for at, text in enumerate(texts) if text in texts[:at]]:
        raise EditError(f"“{twice[0]}” is already an option here.")
    is_short = len(texts) < exam.options_per_gap
    gone = [option.text for option in gap.distractors] * is_short
    rejected = tuple(word for word in dict.fromkeys([*gap.rejected, *gone]) if word not in texts)
    changed = replace(gap, distractors=tuple(options), rejected=rejected, pending=is_short)
    return with_gap(exam, changed)


def set_also_right(exam: Exam, gap_id: str, text: str, right: bool) -> Exam:
    """Accept one of the distractors as a second answer, or take that back."""
    gap = find_gap(exam, gap_id)[1]
    if all(option.text != text for option in gap.distractors):
        raise EditError(f"“{text}” is not a distractor of gap {gap_id}.")
    options = tuple(
        replace(_without_draft(o), right=right) if o.text == text else o for o in gap.distractors
    )
    if all(option.right for option in options):
        raise EditError("A gap needs one wrong option. Add another first.")
    return with_gap(exam, replace(gap, distractors=options))


def reject(exam: Exam, gap_id: str, text: str) -> Exam:
    """Never offer the word for this gap again. If it was an option, its place is refilled."""

    def without(gap: Gap) -> Gap:
        kept = tuple(option for option in unlocked(gap).distractors if option.text != text)
        pending = gap.pending or kept != gap.distractors
        return replace(gap, distractors=kept, rejected=(*gap.rejected, text), pending=pending)

    return _change(exam, gap_id, without)


def regenerate(exam: Exam, gap_ids: Iterable[str]) -> Exam:
    """Ask for the model's options again. They stay until the new ones come."""
    return _change_each(exam, dict.fromkeys(gap_ids, _stale))


def fill(
    exam: Exam,
    chosen: Mapping[str, Sequence[str]],
    waived: Mapping[str, Sequence[str]] | None = None,
) -> Exam:
    """Replace the model's options in these gaps, and dismiss the `waived` warnings.

    The teacher's work and locked gaps stay.
    """

    def filled(gap: Gap) -> Gap:
        if gap.locked:
            return gap
        drafts = {old.text: old for old in gap.distractors if not old.is_teachers_work}
        new = (drafts.get(w, Option(w, "model")) for w in chosen[gap.id][: room(exam, gap)])
        in_place = [old if old.is_teachers_work else next(new, None) for old in gap.distractors]
        options = (*filter(None, in_place), *new)
        dismissed = tuple(dict.fromkeys([*gap.dismissed, *(waived or {}).get(gap.id, ())]))
        return replace(gap, distractors=options, dismissed=dismissed, pending=False)

    return _change_each(exam, dict.fromkeys(chosen, filled))


# The exam as a whole


def set_details(exam: Exam, title: str, category: str, tags: Iterable[str]) -> Exam:
    levels = [level for part in category.split("/") if (level := one_line(part))]
    return replace(
        exam,
        title=one_line(title),
        category="/".join(levels),
        tags=distinct_tags(tags),
    )


def set_options_per_gap(exam: Exam, options: int) -> Exam:
    if options == exam.options_per_gap:
        return exam
    return regenerate(replace(exam, options_per_gap=options), [gap.id for _, gap in exam.gaps()])


def set_difficulty(exam: Exam, difficulty: Difficulty, level: Level | None) -> Exam:
    if (difficulty, level) == (exam.difficulty, exam.level):
        return exam
    changed = replace(exam, difficulty=difficulty, level=level)
    return regenerate(changed, [gap.id for _, gap in exam.gaps()])


def in_passages(exam: Exam, changes: Iterable[tuple[int, Callable[[Exam], Exam]]]) -> Exam:
    """Apply each edit to an exam of just the passage with that index, which is quick in a bank."""
    passages = list(exam.passages)
    for index, change in changes:
        (passages[index],) = change(replace(exam, passages=(passages[index],))).passages
    return exam if all(map(is_, passages, exam.passages)) else replace(exam, passages=(*passages,))


def find_gap(exam: Exam, gap_id: str) -> tuple[int, Gap]:
    """Return the gap, and the index of its passage."""
    for index, passage in enumerate(exam.passages):
        for gap in passage.gaps:
            if gap.id == gap_id:
                return index, gap
    raise EditError("That gap is no longer there.")


def _stale(gap: Gap) -> Gap:
    return gap if gap.locked else replace(gap, pending=True)


def _for_new_key(gap: Gap) -> Gap:
    """Drop what was made for the old key, so that it is not exported or graded with the new."""
    options = tuple(replace(_without_draft(option), right=False) for option in gap.distractors)
    gap = replace(gap, distractors=options, answers=(), dismissed=(), results=None)
    if gap.locked:
        return gap
    kept = tuple(option for option in gap.distractors if option.is_teachers_work)
    return replace(gap, distractors=kept, pending=True)


def unlocked(gap: Gap) -> Gap:
    if gap.locked:
        raise EditError("This gap is locked. Unlock it first.")
    return gap


def _can_be_key(key: str) -> bool:
    return 0 < len(key) <= MAX_KEY and key == key.strip() and "\n" not in key


def _change(exam: Exam, gap_id: str, change: Callable[[Gap], Gap]) -> Exam:
    return with_gap(exam, change(find_gap(exam, gap_id)[1]))


def with_gap(exam: Exam, changed: Gap) -> Exam:
    """Put it in place of the gap that has its id."""
    index, gap = find_gap(exam, changed.id)
    passage = exam.passages[index]
    gaps = tuple(changed if other is gap else other for other in passage.gaps)
    return with_passage(exam, index, replace(passage, gaps=gaps))


def _change_each(exam: Exam, changes: Mapping[str, Callable[[Gap], Gap]]) -> Exam:
    passages = list(exam.passages)
    touched = {at for at, passage in enumerate(passages) for g in passage.gaps if g.id in changes}
    for index in touched:
        gaps = (changes[gap.id](gap) if gap.id in changes else gap for gap in passages[index].gaps)
        passages[index] = replace(passages[index], gaps=tuple(gaps))
    return replace(exam, passages=tuple(passages)) if touched else exam


def _with_gaps(exam: Exam, index: int, passage: Passage, gaps: Iterable[Gap]) -> Exam:
    ordered = tuple(sorted(gaps, key=lambda gap: gap.start))
    end, markers = 0, [*PICTURE_MARKER.finditer(passage.text)] if passage.pictures else []
    for gap in ordered:
        if gap.start < end:
            raise EditError("Two gaps cannot overlap.")
        if passage.example and gap.start < passage.example.end and passage.example.start < gap.end:
            raise EditError("These words are the example. Press i to make it a gap again.")
        if any(gap.start < one.end() and one.start() < gap.end for one in markers):
            raise EditError("A picture cannot be a gap.")
        if gap.end > len(passage.text) or not _can_be_key(passage.key(gap)):
            raise EditError(f"A gap is words on one line, {MAX_KEY} characters at most.")
        end = gap.end
    return with_passage(exam, index, replace(passage, gaps=ordered))


def with_passage(exam: Exam, index: int, passage: Passage) -> Exam:
    return replace(exam, passages=(*exam.passages[:index], passage, *exam.passages[index + 1 :]))
