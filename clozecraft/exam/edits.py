"""Every change that can be made to an exam. Each function returns a new one."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from backends.english.spelling import fold
from backends.errors import ClozecraftError
from backends.interface import Span
from clozecraft.exam.follow import follow
from clozecraft.exam.model import (
    MAX_KEY,
    MAX_MARKS,
    MAX_PASSAGE,
    Difficulty,
    Exam,
    Gap,
    Level,
    Option,
    Passage,
    Results,
)
from clozecraft.exam.stems import setting
from clozecraft.text import one_line, printable

ALL_CHOSEN = "All these distractors are your own. Mark the one to replace first."


class EditError(ClozecraftError):
    """The edit would break the exam, so it was not made."""


# Passages


def add_passage(exam: Exam, passage: Passage) -> Exam:
    """Append it, with new ids for its gaps. The first passage names an untitled exam."""
    gaps = tuple(replace(gap, id=f"g{n}") for n, gap in enumerate(passage.gaps, exam.next_id))
    return replace(
        exam,
        title=exam.title if exam.title or exam.passages else passage.title,
        passages=(*exam.passages, replace(passage, gaps=gaps)),
        next_id=exam.next_id + len(gaps),
    )


def remove_passage(exam: Exam, index: int) -> Exam:
    if len(exam.passages) == 1:
        raise EditError("An exam needs one passage. Add another before removing this one.")
    return replace(exam, passages=exam.passages[:index] + exam.passages[index + 1 :])


def set_passage_title(exam: Exam, index: int, title: str) -> Exam:
    return _with_passage(exam, index, replace(exam.passages[index], title=one_line(title)))


def set_text(exam: Exam, index: int, text: str) -> Exam:
    """Gaps follow their words, and go with them if those are deleted."""
    old, text = exam.passages[index], printable(text)
    if not text.strip():
        raise EditError("A passage cannot be empty.")
    if len(text) > MAX_PASSAGE:
        raise EditError(f"A passage can have {MAX_PASSAGE:,} characters at most.")
    gaps = []
    for gap, span in zip(old.gaps, follow(old.text, text, old.cloze.gaps), strict=True):
        if not span or not _can_be_key(text[span.start : span.end]):
            continue
        moved = replace(gap, start=span.start, end=span.end)
        if text[span.start : span.end] != old.key(gap):
            moved = _for_new_key(moved)
        elif setting(text, span) != setting(old.text, gap.span):
            moved = _stale(moved)
        gaps.append(moved)
    return _with_gaps(exam, index, replace(old, text=text), gaps)


# Gaps


def add_gaps(
    exam: Exam, index: int, spans: Sequence[Span], grammar: bool = False, automatic: bool = False
) -> Exam:
    passage = exam.passages[index]
    new = [
        Gap(f"g{number}", *span, pending=True, automatic=automatic, grammar=grammar)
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


def set_grammar(exam: Exam, gap_id: str, grammar: bool) -> Exam:
    return _change(exam, gap_id, lambda gap: _stale(replace(unlocked(gap), grammar=grammar)))


def dismiss(exam: Exam, gap_id: str, warning: str) -> Exam:
    return _change(exam, gap_id, lambda gap: replace(gap, dismissed=(*gap.dismissed, warning)))


def set_results(exam: Exam, results: Mapping[str, Results]) -> Exam:
    return _change_each(exam, dict.fromkeys(results, lambda g: replace(g, results=results[g.id])))


def set_marks(exam: Exam, gap_id: str, marks: int) -> Exam:
    if not 1 <= marks <= MAX_MARKS:
        raise EditError(f"A gap is worth a whole number of marks from 1 to {MAX_MARKS}.")
    return _change(exam, gap_id, lambda gap: replace(gap, marks=marks))


def set_feedback(exam: Exam, gap_id: str, feedback: Mapping[str, str]) -> Exam:
    """`feedback` is by the option's text, the key's included."""
    index, gap = find_gap(exam, gap_id)
    key, *distractors = (
        replace(option, feedback=printable(feedback.get(option.text, option.feedback)).strip())
        for option in exam.passages[index].options(gap)
    )
    changed = replace(gap, feedback=key.feedback, distractors=tuple(distractors))
    return _change(exam, gap_id, lambda _: changed)


# Distractors


def room(exam: Exam, gap: Gap) -> int:
    """How many of the gap's distractors are for a model to choose."""
    own = sum(option.is_teachers_work for option in gap.distractors)
    return 0 if gap.locked else max(0, exam.options_per_gap - 1 - own)


def free_slot(exam: Exam, gap: Gap) -> int | None:
    """An empty place, or else that of the model's weakest option."""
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
    return _change(exam, gap_id, lambda _: changed)


def set_also_right(exam: Exam, gap_id: str, text: str, right: bool) -> Exam:
    """Accept one of the distractors as a second answer, or take that back."""
    gap = find_gap(exam, gap_id)[1]
    if all(option.text != text for option in gap.distractors):
        raise EditError(f"“{text}” is not a distractor of gap {gap_id}.")
    options = tuple(replace(o, right=right) if o.text == text else o for o in gap.distractors)
    if all(option.right for option in options):
        raise EditError("A gap needs one wrong option. Add another first.")
    return _change(exam, gap_id, lambda _: replace(gap, distractors=options))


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


def fill(exam: Exam, chosen: Mapping[str, Sequence[str]]) -> Exam:
    """Replace the model's options in these gaps. The teacher's work and locked gaps stay."""

    def filled(gap: Gap) -> Gap:
        if gap.locked:
            return gap
        new = (Option(text, "model") for text in chosen[gap.id][: room(exam, gap)])
        in_place = [old if old.is_teachers_work else next(new, None) for old in gap.distractors]
        return replace(gap, distractors=(*filter(None, in_place), *new), pending=False)

    return _change_each(exam, dict.fromkeys(chosen, filled))


# The exam as a whole


def set_details(exam: Exam, title: str, category: str, tags: Iterable[str]) -> Exam:
    levels = [level for part in category.split("/") if (level := one_line(part))]
    return replace(
        exam,
        title=one_line(title),
        category="/".join(levels),
        tags=tuple(dict.fromkeys(tag for typed in tags if (tag := one_line(typed)))),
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


def find_gap(exam: Exam, gap_id: str) -> tuple[int, Gap]:
    """The gap, and the index of its passage."""
    for index, passage in enumerate(exam.passages):
        for gap in passage.gaps:
            if gap.id == gap_id:
                return index, gap
    raise EditError("That gap is no longer there.")


def _stale(gap: Gap) -> Gap:
    return gap if gap.locked else replace(gap, pending=True)


def _for_new_key(gap: Gap) -> Gap:
    """Options made for another key must not be exported while the new ones are awaited."""
    gap = replace(gap, dismissed=(), results=None)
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
    find_gap(exam, gap_id)
    return _change_each(exam, {gap_id: change})


def _change_each(exam: Exam, changes: Mapping[str, Callable[[Gap], Gap]]) -> Exam:
    for index, passage in enumerate(exam.passages):
        if any(gap.id in changes for gap in passage.gaps):
            gaps = tuple(changes[gap.id](gap) if gap.id in changes else gap for gap in passage.gaps)
            exam = _with_passage(exam, index, replace(passage, gaps=gaps))
    return exam


def _with_gaps(exam: Exam, index: int, passage: Passage, gaps: Iterable[Gap]) -> Exam:
    ordered = tuple(sorted(gaps, key=lambda gap: gap.start))
    end = 0
    for gap in ordered:
        if gap.start < end:
            raise EditError("Two gaps cannot overlap.")
        if gap.end > len(passage.text) or not _can_be_key(passage.key(gap)):
            raise EditError(f"A gap is words on one line, {MAX_KEY} characters at most.")
        end = gap.end
    return _with_passage(exam, index, replace(passage, gaps=ordered))


def _with_passage(exam: Exam, index: int, passage: Passage) -> Exam:
    return replace(exam, passages=(*exam.passages[:index], passage, *exam.passages[index + 1 :]))
