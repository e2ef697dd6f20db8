"""Every gap of the exam by its id, kept up to date at the cost of what each edit changed."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress, count
from operator import is_not

from clozecraft.editor.history import Place
from clozecraft.exam.model import Exam, Passage
from clozecraft.picking.search import Entry

Changes = list[tuple[Entry | None, Entry]]


class Catalogue:
    def __init__(self) -> None:
        self.exam = Exam()
        self.entries: dict[str, Entry] = {}
        """In the exam's order."""
        self.numbers: dict[str, int] = {}
        self.passage_indexes: dict[str, int] = {}

    def place(self, gap_id: str) -> Place:
        return Place(self.passage_indexes[gap_id], self.entries[gap_id].gap.start)

    def update(self, exam: Exam) -> Changes:
        """Return the entries of each passage that has changed, after those that they replace."""
        before, self.exam = self.exam, exam
        if exam.tags != before.tags:
            self.entries, self.passage_indexes = {}, {}
            return self._splice((), exam.passages)
        if len(exam.passages) == len(before.passages):
            changed = [*compress(count(), map(is_not, exam.passages, before.passages))]
            if all(_ids(exam.passages[at]) == _ids(before.passages[at]) for at in changed):
                new = [entry for at in changed for entry in self._entries_of(exam.passages[at])]
                changes: Changes = [(self.entries[entry.gap.id], entry) for entry in new]
                self.entries |= {entry.gap.id: entry for entry in new}
                return changes
        return self._splice(before.passages, exam.passages)

    def _splice(self, before: Sequence[Passage], after: Sequence[Passage]) -> Changes:
        """Replace the entries between the first and the last passage that differ."""
        first = _shared(before, after)
        tail = _shared(before[first:][::-1], after[first:][::-1])
        old, changes = self.entries, []
        ids, entries, indexes = [*old], [*old.values()], [*self.passage_indexes.values()]
        start, end = bisect_left(indexes, first), bisect_left(indexes, len(before) - tail)
        new, new_indexes = [], []
        for index in range(first, len(after) - tail):
            passage = after[index]
            tags = self.exam.tags_of(passage)
            for gap in passage.gaps:
                if (entry := old.get(gap.id)) is None or entry.passage is not passage:
                    entry = Entry(passage, gap, tags)
                    changes.append((old.get(gap.id), entry))
                new.append(entry)
                new_indexes.append(index)
        shift = len(after) - len(before)
        ids[start:end], entries[start:end] = [entry.gap.id for entry in new], new
        indexes[start:] = new_indexes + [index + shift for index in indexes[end:]]
        self.entries = dict(zip(ids, entries, strict=True))
        self.passage_indexes = dict(zip(ids, indexes, strict=True))
        self.numbers = dict(zip(ids, count(1)))
        return changes

    def _entries_of(self, passage: Passage) -> list[Entry]:
        tags = self.exam.tags_of(passage)
        return [Entry(passage, gap, tags) for gap in passage.gaps]


def _ids(passage: Passage) -> list[str]:
    return [gap.id for gap in passage.gaps]


def _shared(one: Sequence[Passage], other: Sequence[Passage]) -> int:
    """Return how many passages both begin with."""
    return next(compress(count(), map(is_not, one, other)), min(len(one), len(other)))
