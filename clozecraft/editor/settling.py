"""The ways in which warnings can be settled, at one gap or at many."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from clozecraft.authoring.open_gaps import open_task
from clozecraft.editor.checks import RESULTS
from clozecraft.editor.history import Edit
from clozecraft.editor.session import Session
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules.finding import Finding
from clozecraft.tasks.registry import task_of
from clozecraft.text import count

Warnings = Mapping[str, Sequence[Finding]]
"""By the gap's id."""


def at_one_gap(session: Session, gap_id: str) -> dict[str, Edit]:
    """Return each choice under its line in a list."""
    gap, better = session.catalogue.entries[gap_id].gap, session.checks.replacements(gap_id)
    warnings = _warnings(session, gap_id)
    choices: dict[str, Edit] = {}
    for old, new in better.items():
        choices[f"Replace “{old}” with “{new}”"] = replacing(session, {gap_id: {old: new}})
    for one in warnings:
        choices[f"Dismiss for good: {one.reason}"] = _dismissing(session, {gap_id: [one]})
    if len(warnings) > 1:
        choices[f"Dismiss all {len(warnings)}"] = _dismissing(session, {gap_id: warnings})
    if open_task(passage := session.catalogue.entries[gap_id].passage):
        return _accepting(passage, gap, warnings) | choices
    for option in gap.distractors:
        title = f"Grade “{option.text}” as {'wrong again' if option.right else 'also right'}"
        choices[title] = partial(
            edits.set_also_right, gap_id=gap_id, text=option.text, right=not option.right
        )
    return choices


def _accepting(passage: Passage, gap: Gap, warnings: Sequence[Finding]) -> dict[str, Edit]:
    """Offer the words that the checks have found, and those that students wrote."""
    task = task_of(passage)
    found = {one.word: "" for one in warnings if one.word and one.rule != RESULTS}
    for tally in gap.results.tallies if gap.results and gap.results.is_open else ():
        if not tally.right:
            found[task.in_full(passage, gap, tally.text)] = f" ({count(tally.students, 'student')})"
    return {
        f"Grade “{word}” as also right{who}": partial(task.accept, gap_id=gap.id, answer=word)
        for word, who in found.items()
    }


def in_bulk(session: Session, gap_ids: Iterable[str]) -> dict[str, Edit]:
    """An option with feedback is never replaced unseen."""
    warnings = {gap_id: own for gap_id in gap_ids if (own := _warnings(session, gap_id))}
    by_rule: dict[str, dict[str, list[Finding]]] = defaultdict(lambda: defaultdict(list))
    better = {}
    for gap_id, own in warnings.items():
        for one in own:
            by_rule[one.rule][gap_id].append(one)
        written = {
            o.text for o in session.catalogue.entries[gap_id].gap.distractors if o.own_feedback
        }
        pairs = session.checks.replacements(gap_id).items()
        better[gap_id] = {old: new for old, new in pairs if old not in written}
    choices = {}
    if swaps := sum(map(len, better.values())):
        choices[f"Take {count(swaps, 'suggested replacement')}"] = replacing(session, better)
    for rule, alike in sorted(by_rule.items(), key=lambda pair: -len(pair[1])):
        example = next(iter(alike.values()))[0].reason
        title = f"Dismiss {sum(map(len, alike.values())):,} ({rule}) such as: {example}"
        choices[title] = _dismissing(session, alike)
    if len(by_rule) > 1:
        total = sum(map(len, warnings.values()))
        choices[f"Dismiss all {total:,} warnings"] = _dismissing(session, warnings)
    return choices


def replacing(session: Session, better: Mapping[str, Mapping[str, str]]) -> Edit:
    def replace(exam: Exam, gap_id: str) -> Exam:
        for old, new in better[gap_id].items():
            texts = [option.text for option in edits.find_gap(exam, gap_id)[1].distractors]
            if old in texts and new not in texts:
                # Of an option that is there twice, the first stays.
                slot = max(at for at, text in enumerate(texts) if text == old)
                exam = edits.put_distractor(exam, gap_id, new, slot)
        return exam

    return _at_each(session, better, replace)


def _dismissing(session: Session, warnings: Warnings) -> Edit:
    def dismiss(exam: Exam, gap_id: str) -> Exam:
        for one in warnings[gap_id]:
            exam = edits.dismiss(exam, gap_id, one.name)
        return exam

    return _at_each(session, warnings, dismiss)


def _at_each(session: Session, gap_ids: Iterable[str], change: Callable[[Exam, str], Exam]) -> Edit:
    def edit(exam: Exam) -> Exam:
        indexes = session.catalogue.passage_indexes
        return edits.in_passages(exam, ((indexes[n], partial(_on, change, n)) for n in gap_ids))

    return edit


def _on(change: Callable[[Exam, str], Exam], gap_id: str, exam: Exam) -> Exam:
    return change(exam, gap_id)


def _warnings(session: Session, gap_id: str) -> list[Finding]:
    return [one for one in session.checks.problems(gap_id) if one.severity == "warning"]
