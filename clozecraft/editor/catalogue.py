"""Every gap of the exam by its id, kept up to date at the cost of what each edit changed."""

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
            self.entries = {}
        elif len(exam.passages) == len(before.passages):
            changed = [*compress(count(), map(is_not, exam.passages, before.passages))]
            if all(_ids(exam.passages[at]) == _ids(before.passages[at]) for at in changed):
                new = [entry for at in changed for entry in self._entries_of(exam.passages[at])]
                changes: Changes = [(self.entries[entry.gap.id], entry) for entry in new]
                self.entries |= {entry.gap.id: entry for entry in new}
                return changes
        return self._rebuild()

    def _rebuild(self) -> Changes:
        old, changes, entries, indexes = self.entries, [], {}, {}
        for index, passage in enumerate(self.exam.passages):
            for gap in passage.gaps:
                if (entry := old.get(gap.id)) is None or entry.passage is not passage:
                    entry = Entry(passage, gap, self.exam.tags_of(passage))
                    changes.append((old.get(gap.id), entry))
                entries[gap.id], indexes[gap.id] = entry, index
        self.entries, self.passage_indexes = entries, indexes
        self.numbers = dict(zip(entries, count(1)))
        return changes

    def _entries_of(self, passage: Passage) -> list[Entry]:
        tags = self.exam.tags_of(passage)
        return [Entry(passage, gap, tags) for gap in passage.gaps]


def _ids(passage: Passage) -> list[str]:
    return [gap.id for gap in passage.gaps]
