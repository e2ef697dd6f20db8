"""Makes a new exam of some of a bank's gaps, or of several exams."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from backends.errors import ClozecraftError
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Passage
from clozecraft.exam.tags import with_shared_tags
from clozecraft.picking.duplicates import near_duplicates
from clozecraft.picking.search import Entry
from clozecraft.tasks.registry import task_of
from clozecraft.text import count, one_line


def sample(exam: Exam, found: Sequence[Entry], size: int, seed: int) -> list[Entry]:
    """Draw gaps in the bank's order. A repeat, or one with an error, only makes up the number."""
    if size > len(found):
        raise ClozecraftError(f"A sample of {size:,} cannot come from {count(len(found), 'gap')}.")
    draw = random.Random(seed).random  # the one method that every Python must repeat
    luck = {entry: draw() for entry in found}
    repeats = {e for own in near_duplicates(found) for e in sorted(own, key=luck.__getitem__)[1:]}

    def rank(entry: Entry) -> tuple[bool, bool, float]:
        findings = task_of(entry.passage).grading_findings(exam, entry.passage, entry.gap)
        return any(one.severity == "error" for one in findings), entry in repeats, luck[entry]

    chosen = set(sorted(found, key=rank)[:size])
    return [entry for entry in found if entry in chosen]


def exam_from(exam: Exam, chosen: Iterable[Entry], title: str = "") -> Exam:
    """A passage comes whole, with only the gaps that were chosen."""
    if not (ids := {entry.gap.id for entry in chosen}):
        raise ClozecraftError("No gap matches, so there is nothing to make a test of.")
    passages = (
        replace(passage, gaps=gaps)
        for passage in exam.passages
        if (gaps := tuple(gap for gap in passage.gaps if gap.id in ids))
    )
    return _new(replace(exam, title=one_line(title) or exam.title), passages)


def joined(exams: Sequence[Exam], title: str = "") -> Exam:
    """It has the first one's details. Each passage keeps its tags, and takes its exam's."""
    sizes = Counter(exam.options_per_gap for exam in exams for _ in exam.gaps())
    first = replace(
        exams[0],
        title=one_line(title) or exams[0].title,
        tags=(),
        options_per_gap=max(sizes, key=sizes.__getitem__, default=exams[0].options_per_gap),
    )
    return with_shared_tags(_new(first, (p for exam in exams for p in passages_of(exam))))


def passages_of(exam: Exam) -> list[Passage]:
    """Return them as another exam should get them: with all their tags, and no results."""
    return [replace(_without_results(p), tags=exam.tags_of(p)) for p in exam.passages]


def _new(details: Exam, passages: Iterable[Passage]) -> Exam:
    """Nobody has been given the new exam, so it has no records."""
    blank = replace(details, handouts=(), classes=(), exported=(), dropped=())
    blank = replace(blank, passages=(), next_id=1)
    return edits.add_passages(blank, map(_without_results, passages))


def _without_results(passage: Passage) -> Passage:
    gaps = (replace(gap, results=None) if gap.results else gap for gap in passage.gaps)
    return replace(passage, gaps=tuple(gaps))
