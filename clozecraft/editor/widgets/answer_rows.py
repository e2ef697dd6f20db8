"""What the side panel says about a gap that has no options."""

from collections.abc import Iterator

from rich.cells import cell_len

from clozecraft.authoring.open_gaps import open_task
from clozecraft.editor.session import Session
from clozecraft.editor.widgets.fitting import fitted
from clozecraft.editor.widgets.gap_rows import (
    REJECT,
    SWAP_KEYS,
    Cell,
    Row,
    Target,
    heading,
    result_rows,
    warning_rows,
    why_none,
)
from clozecraft.exam.model import Gap, Option
from clozecraft.tasks.bank.box import spare_words
from clozecraft.tasks.registry import has_box, task_of

_MOST_TALLIES = 6


def listed_words(session: Session, gap: Gap) -> list[Option]:
    """Return what ▸ moves over: the gap's other answers, and then the box's spare words."""
    passage = session.passage
    spare = spare_words(passage) if has_box(passage) else []
    return [*task_of(passage).options(passage, gap)[1:], *spare]


def pointed_at(session: Session, gap: Gap) -> int:
    last = len(listed_words(session, gap)) - 1
    return last if session.marked_slot is None else min(session.marked_slot, last)


def answer_rows(session: Session, gap: Gap, width: int, height: int) -> list[Row]:
    own = [*_answers(session, gap, width)]
    results = [*result_rows(gap.results, width)] if gap.results else []
    if gap.results and (hidden := len(gap.results.tallies) - _MOST_TALLIES) > 0:
        del results[-hidden:]
    warnings = warning_rows(session, gap, width, height - len(own) - len(results) - 3)
    return [*own, *warnings, *results, *_candidates(session, width)]


def _answers(session: Session, gap: Gap, width: int) -> Iterator[Row]:
    passage, task = session.passage, open_task(session.passage)
    assert task
    key = fitted(task.shown_key(passage, gap), width - 8)
    yield [Cell([(" ✓ ", "right"), (key, "right"), (" ✎" if gap.feedback else "  ", "quiet")])]
    answers, marked = len(task.options(passage, gap)) - 1, pointed_at(session, gap)
    for slot, option in enumerate(listed_words(session, gap)):
        tags = " spare" if slot >= answers else " ✓" if option.right else " ✗"
        tags += " you" * (option.origin == "teacher") + " ✎" * bool(option.feedback)
        parts = [(" ▸ " if slot == marked and not gap.locked else "   ", "key")]
        yield [Cell([*parts, *_word(option.text, tags, width)], Target("slot", option.text, slot))]
    keys = [("t", "type_option", "add a spare word" if has_box(passage) else "accept another word")]
    keys += [("c", "cue", "change the cue" if gap.cue else "give a cue")] * task.has_cues
    for sign, does, says in keys:
        parts = [(f"   {sign}  ", "key"), (fitted(says, width - 6), "quiet")]
        yield [Cell(parts, Target("action", does))]


def _candidates(session: Session, width: int) -> Iterator[Row]:
    title = "1–0 adds one to the box" if has_box(session.passage) else "1–0 accepts one"
    yield [heading(title, width)]
    for number, word in enumerate(found := session.candidates()):
        parts = [(f" {SWAP_KEYS[number : number + 1]:1} ", "key")]
        parts += _word(word.text, f" fits {word.also_fits:4.0%}", width)
        yield [Cell(parts, Target("candidate", word.text))]
    if not found:
        yield [why_none(session, session.note(), width)]


def _word(text: str, tags: str, width: int) -> list[tuple[str, str]]:
    return [(fitted(text, width - 5 - cell_len(tags)), ""), (f"{tags} {REJECT}", "quiet")]
