"""Makes an exam of many passages, and loses none that was finished."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from backends.errors import BackendError
from backends.interface import Progress, Report
from clozecraft.authoring import placing
from clozecraft.authoring.aim import GapRequest
from clozecraft.authoring.author import Author, Plan
from clozecraft.authoring.filling import selections_by_start, with_selections
from clozecraft.authoring.open_gaps import open_task
from clozecraft.authoring.terms import marked_keys, neighbouring_texts
from clozecraft.exam import edits
from clozecraft.exam.model import DEFAULT_OPTIONS, Exam, Passage
from clozecraft.exam.sections import NEEDS_TWO_GAPS, with_example
from clozecraft.failures import explain
from clozecraft.rules.finding import Finding
from clozecraft.tasks.registry import gap_findings


class Source(NamedTuple):
    file: Path
    passage: Passage
    takes_gaps: bool = True
    """False for a finished question from a bank."""
    wants_example: bool = False


@dataclass
class Generation:
    blank: Exam
    """It has the settings, and no passage."""
    request: GapRequest
    """Its count includes a passage's marked gaps."""
    warn: Callable[[str], None]
    done: list[Passage] = field(default_factory=list)
    warnings: list[list[Finding]] = field(default_factory=list)
    """For each gap of the exam, what keeps it from being a fair question."""
    failures: list[str] = field(default_factory=list)
    """A message for each file that gave no passage."""

    def run(self, author: Author, sources: Sequence[Source], report: Report) -> None:
        plans = self._plans(author, sources)
        for source, plan in author.engine.reading_ahead(plans, lambda j: author.first_read(j[1])):
            report(Progress(f"Writing options for {source.file.name}"))
            with self._failing_alone(source.file):
                self._finish(author, source, plan)
        for note in author.open_gaps.notes:
            self.warn(note)

    @property
    def exam(self) -> Exam:
        return edits.add_passages(self.blank, self.done)

    @property
    def unmatched(self) -> list[str]:
        """The entries of the word list that no passage holds."""
        missing = [set(placing.unmatched(passage, self.request.aim)) for passage in self.done]
        return [word for word in self.request.aim.words if all(word in one for one in missing)]

    def _plans(self, author: Author, sources: Sequence[Source]) -> Iterator[tuple[Source, Plan]]:
        passages = [source.passage for source in sources]
        for index, source in enumerate(sources):
            passage, focus = source.passage, self.request.aim.focus
            gaps = tuple(replace(gap, focus=focus or gap.focus) for gap in passage.gaps)
            # It is an exam of its own at first, so that its cost does not grow with the others.
            alone = edits.add_passage(self.blank, replace(passage, gaps=gaps))
            if alone.options_per_gap > DEFAULT_OPTIONS:  # asked for, so finished questions grow too
                shuffled = [gap.id for _, gap in alone.gaps() if gap.key_place is None]
                alone = edits.regenerate(alone, shuffled)
            with self._failing_alone(source.file):
                plan = author.plan(alone, 0, self._request_for(source))
                related, keys = neighbouring_texts(passages, index), marked_keys(passages, index)
                yield source, replace(plan, related=related, keys=keys)

    def _request_for(self, source: Source) -> GapRequest | None:
        """Return None if the gaps that it has are all that is wanted."""
        total, marked = self.request.count, len(source.passage.gaps)
        if not source.takes_gaps:
            return None
        if source.wants_example and (total or not (marked or self._takes_all(source))):
            total = placing.wanted_count(source.passage, self.request) + 1
        if total:
            return replace(self.request, count=total - marked) if total > marked else None
        return self.request if self.request.aim.names_words or not marked else None

    def _takes_all(self, source: Source) -> bool:
        """Return whether a rule says which words are gaps, so that no number is usual."""
        task = open_task(source.passage)
        return self.request.aim.names_words or bool(task and task.places_by_rule)

    def _finish(self, author: Author, source: Source, plan: Plan) -> None:
        aim, file, before = self.request.aim, source.file, source.passage
        new = author.carry_out(plan)
        exam = edits.add_gaps(plan.exam, 0, new.spans, aim.focus, automatic=not aim.names_words)
        chosen = selections_by_start(exam, 0, new.advice)
        exam = with_selections(exam, chosen)
        (passage,) = exam.passages
        is_unfinished = not all(selection.is_complete for selection in chosen.values())
        is_refused = self._request_for(source) and not plan.request
        if (is_unfinished or is_refused) and (note := author.language_note(passage)):
            self.warn(f"{file}: {note}")
        # A passage has as many key terms as it has, so only none is worth a warning.
        has_its_terms = self.request.wants_key_terms and passage.gaps
        if plan.request and (plan.request.count or not (self._takes_all(source) or has_its_terms)):
            wanted = len(before.gaps) + placing.wanted_count(before, plan.request)
            if len(passage.gaps) < wanted:
                self.warn(f"{file}: {placing.shortfall(len(passage.gaps), wanted, plan.request)}")
        if source.wants_example and len(passage.gaps) + passage.question > 1:
            passage = with_example(passage)
        elif source.wants_example:
            self.warn(f"{file}: {NEEDS_TWO_GAPS}")
        warnings = [
            [
                *gap_findings(exam, passage, gap, use_dictionaries=False),
                *(chosen[gap.id].doubts if gap.id in chosen else ()),
            ]
            for gap in passage.gaps
        ]
        self.warnings += warnings
        self.done.append(passage)
        # The passage is safe by now, so a failure or Ctrl+C here costs only the drafts.
        self.done[-1] = self._with_drafts(author, replace(exam, passages=(passage,)), file)

    def _with_drafts(self, author: Author, exam: Exam, file: Path) -> Passage:
        try:
            exam = edits.add_drafts(exam, author.drafts(exam, exam.passages[0]))
        except BackendError as error:
            self.warn(f"{file}: No feedback was drafted. {error}")
        return exam.passages[0]

    @contextmanager
    def _failing_alone(self, file: Path) -> Iterator[None]:
        """Record a failure that concerns one file, so that the others go on."""
        try:
            yield
        except BackendError:
            raise
        except Exception as error:
            self.failures.append(f"{file}: {explain(error)}")
