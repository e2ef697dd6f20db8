"""What is wrong with each gap, and which words would mend it. Each is worked out once."""

import time
from collections.abc import Iterable

from clozecraft.analysis.figures import concern
from clozecraft.editor.background import dictionaries_loaded
from clozecraft.editor.catalogue import Catalogue
from clozecraft.editor.models.advisor import Advisor
from clozecraft.exam.model import Gap
from clozecraft.rules.finding import Finding
from clozecraft.tasks.registry import gap_findings, task_of

RESULTS = "results"
"""The rule under which a class's answers speak against a gap."""
_WARNING, _ERROR = 1.5, 9
"""Their places among the levels of `concern`."""


class Checks:
    def __init__(self, catalogue: Catalogue, advisor: Advisor) -> None:
        self._catalogue, self._advisor = catalogue, advisor
        self.due: dict[str, None] = {}
        """The gaps that have changed since they were checked."""
        self.awaited: set[str] = set()
        """Those that were drawn before they were checked."""
        self._found: dict[str, list[Finding]] = {}
        """Only the gaps with a problem."""
        self._pending: set[str] = set()
        """Those of them that wait for a model."""
        self._seen: dict[str, Gap] = {}
        self._replacements: dict[str, dict[str, str]] = {}

    def forget(self, gap_ids: Iterable[str]) -> None:
        for gap_id in gap_ids:
            self.due[gap_id] = None
            self._replacements.pop(gap_id, None)

    def problems(self, gap_id: str) -> list[Finding]:
        """Return the errors, then what the class showed, then the warnings."""
        if gap_id in self.due:
            self._check(gap_id)
        return self.last_found(gap_id)

    def at_a_glance(self, gap: Gap) -> list[Finding]:
        """A gap that is due only because of its neighbours keeps its look until its turn."""
        return self.last_found(gap.id) if self._seen.get(gap.id) is gap else self.problems(gap.id)

    def in_turn(self, gap: Gap) -> list[Finding]:
        """Return what is known. A gap that is due goes to the front, and is `awaited`."""
        if gap.id in self.due:
            self.due[gap.id] = self.due.pop(gap.id)
            self.awaited.add(gap.id)
        return self.last_found(gap.id) if self._seen.get(gap.id) is gap else []

    def last_found(self, gap_id: str) -> list[Finding]:
        """Like `problems`, but this checks nothing, and so may be behind."""
        found, entry = self._found.get(gap_id), self._catalogue.entries.get(gap_id)
        return found if found and entry and not self._advisor.will_fill(entry.gap) else []

    def faulty(self) -> set[str]:
        found = self._found.keys() & self._catalogue.entries.keys()
        return found - self._pending if self._advisor.state == "busy" else found

    def urgency(self, gap_id: str) -> float:
        levels = [
            _ERROR if one.severity == "error" else one.penalty if one.rule == RESULTS else _WARNING
            for one in self.last_found(gap_id)
        ]
        return max(levels, default=0) + len(levels) / 100

    def catch_up(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        while self.due and time.perf_counter() < end:
            self._check(self.due.popitem()[0])

    def replacements(self, gap_id: str) -> dict[str, str]:
        """Return a sound word for each distractor at fault, where the model has one."""
        if not (faulty := [one.word for one in self.problems(gap_id) if one.word]):
            return {}
        if gap_id not in self._replacements:
            entry, exam = self._catalogue.entries[gap_id], self._catalogue.exam
            about = exam, entry.passage, entry.gap
            note = self._advisor.cache.note(self._advisor.settings, *about)
            self._replacements[gap_id] = (
                task_of(entry.passage).replacements(*about, faulty, note.candidates)
                if note and not entry.gap.locked
                else {}
            )
        return self._replacements[gap_id]

    def _check(self, gap_id: str) -> None:
        self.due.pop(gap_id, None)
        self._found.pop(gap_id, None)
        if not (entry := self._catalogue.entries.get(gap_id)):
            return
        about = self._catalogue.exam, entry.passage, entry.gap
        self._seen[gap_id] = entry.gap
        in_full = dictionaries_loaded.is_set()
        risks = self._advisor.cache.risks(self._advisor.settings, *about) if in_full else {}
        found = gap_findings(*about, risks, in_full)
        level, reason, word = concern(entry.gap)
        seen = Finding(RESULTS, level, reason, word=word)
        is_settled = seen.name in entry.gap.dismissed or gap_id in self._catalogue.exam.dropped
        if level and not is_settled:
            found.insert(sum(one.severity == "error" for one in found), seen)
        if found:
            self._found[gap_id] = found
            (self._pending.add if entry.gap.pending else self._pending.discard)(gap_id)
