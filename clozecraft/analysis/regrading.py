"""Changes to the marking after a test: second answers, and gaps that are dropped."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from backends.errors import ClozecraftError
from backends.language.spelling import fold
from clozecraft.analysis.counts import recounted
from clozecraft.analysis.statistics import Analysis, GapAnalysis, analyse
from clozecraft.exam import edits
from clozecraft.exam.model import Exam
from clozecraft.exam.records import Sitting
from clozecraft.tasks.registry import task_of


class Changes(NamedTuple):
    """As typed: a gap is its number in the analysis or its id, and an answer is GAP:WORD."""

    accepted: Sequence[str]
    dropped: Sequence[str]
    restored: Sequence[str]

    def applied(self, exam: Exam, classes: Sequence[Sitting]) -> Exam:
        if not any(self):
            return exam
        analysis = analyse(exam, classes)
        for name, _, word in (typed.partition(":") for typed in self.accepted):
            exam = _accept(exam, _gap_named(analysis, name), word)
        for names, is_dropped in ((self.dropped, True), (self.restored, False)):
            for name in (name for typed in names for name in typed.split(",")):
                exam = set_dropped(exam, _gap_named(analysis, name).id, is_dropped)
        if all(gap.id in exam.dropped for gap in analysis.gaps):
            raise ClozecraftError("With every gap dropped, there would be nothing to mark.")
        return recounted(exam) if exam.classes else exam


def _gap_named(analysis: Analysis, name: str) -> GapAnalysis:
    for number, gap in enumerate(analysis.gaps, start=1):
        if name.strip() in (str(number), gap.id):
            return gap
    raise ClozecraftError(
        f"There is no gap “{name}”. Give a number from 1 to {len(analysis.gaps)}."
    )


def set_dropped(exam: Exam, gap_id: str, dropped: bool) -> Exam:
    others = [other for other in exam.dropped if other != gap_id]
    return replace(exam, dropped=(*others, *[gap_id] * dropped))


def _accept_written(exam: Exam, gap: GapAnalysis, word: str) -> Exam:
    index, now = edits.find_gap(exam, gap.id)
    passage = exam.passages[index]
    is_as_given = any(fold(tally.text) == fold(word) for tally in gap.results.tallies)
    word = task_of(passage).in_full(passage, now, word) if is_as_given else word
    return task_of(passage).accept(exam, gap.id, word)


def _accept(exam: Exam, gap: GapAnalysis, word: str) -> Exam:
    """Grade one of the options that the class saw as right."""
    if gap.results.is_open and not gap.is_gone:
        return _accept_written(exam, gap, word)
    offered = [tally.text for tally in gap.results.tallies[1:]]
    alike = [t for t in offered if t == word] or [t for t in offered if fold(t) == fold(word)]
    if not alike:
        raise ClozecraftError(f"“{word}” was not offered there. Choose from {', '.join(offered)}.")
    if gap.is_gone:
        raise ClozecraftError("That gap is no longer in the exam. It can only be dropped.")
    now = edits.find_gap(exam, gap.id)[1]
    if any(option.text == alike[0] for option in now.distractors):
        return edits.set_also_right(exam, gap.id, alike[0], True)
    # It has been replaced since, so only the class's counts can remember that it is right.
    counts = now.results or gap.results
    tallies = (replace(t, right=t.right or t.text == alike[0]) for t in counts.tallies)
    return edits.set_results(exam, {gap.id: replace(counts, tallies=tuple(tallies))})
