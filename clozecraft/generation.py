"""Makes an exam of many passages, and loses none that was finished."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from backends.errors import BackendError, ClozecraftError
from backends.interface import Cloze, Progress, Report
from clozecraft.documents.reading import read_passage
from clozecraft.documents.word import Emphasis
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Passage
from clozecraft.failures import explain
from clozecraft.gaps.aim import Aim
from clozecraft.gaps.choosing import choose_gaps, default_count, shortfall
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Engine
from clozecraft.suggestions.filling import fill_from, fill_passage
from clozecraft.wording.language import NOT_ENGLISH, looks_english

MAX_FILES, MAX_TEXT = 5000, 10 * 10**6


@dataclass
class Generation:
    blank: Exam
    """It has the settings, and no passage."""
    gaps: int | None
    seed: int
    aim: Aim
    settings: Settings
    warn: Callable[[str], None]
    done: list[Passage] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    """A message for each file that gave no passage."""

    def run(self, files: Sequence[Path], gaps_from: Emphasis | None, report: Report) -> None:
        engine = Engine(self.settings, report)
        jobs = [(self._first_read(pair[1]), pair) for pair in self._read(files, gaps_from)]
        for file, passage in engine.reading_ahead(jobs):
            report(Progress(f"Writing options for {file.name}"))
            # It is an exam of its own at first, so that its cost does not grow with the others.
            alone = edits.add_passage(self.blank, passage)
            try:
                self.done += self._filled(alone, engine, file).passages
            except BackendError:
                raise
            except Exception as error:
                self.failures.append(f"{file}: {explain(error)}")

    @property
    def exam(self) -> Exam:
        exam = self.blank
        for passage in self.done:
            exam = edits.add_passage(exam, passage)
        return exam

    def _read(
        self, files: Sequence[Path], gaps_from: Emphasis | None
    ) -> list[tuple[Path, Passage]]:
        read, size = [], 0
        for file in files:
            if len(files) > MAX_FILES or size > MAX_TEXT:
                raise ClozecraftError(
                    f"An exam takes {MAX_FILES:,} files and {MAX_TEXT:,} characters at most."
                )
            try:
                read.append((file, passage := read_passage(file, gaps_from)))
                size += len(passage.text)
            except ClozecraftError as error:
                self.failures.append(str(error))
        return read

    def _first_read(self, passage: Passage) -> Cloze:
        """With no gaps, unless it is known already which ones the models will be asked about."""
        is_final = (self.gaps or 0) <= len(passage.gaps) and not self.aim.takes_all
        has_room = any(edits.room(self.blank, gap) for gap in passage.gaps)
        return passage.cloze if is_final and has_room and self._can_read(passage) else Cloze("", ())

    def _can_read(self, passage: Passage) -> bool:
        return bool(self.settings.model) or looks_english(passage.text)

    def _filled(self, exam: Exam, engine: Engine, file: Path) -> Exam:
        (passage,) = exam.passages
        if self._can_read(passage):
            return fill_passage(self._with_gaps(exam, engine, file), 0, engine)
        exam = fill_from(exam, 0, {})
        if self.gaps or not passage.gaps or any(gap.pending for _, gap in exam.gaps()):
            self.warn(f"{file}: {NOT_ENGLISH}")
        return exam

    def _with_gaps(self, exam: Exam, engine: Engine, file: Path) -> Exam:
        grammar = self.aim.focus == "grammar"
        (passage,) = exam.passages
        passage = replace(passage, gaps=tuple(replace(g, grammar=grammar) for g in passage.gaps))
        exam, marked = replace(exam, passages=(passage,)), len(passage.gaps)
        wanted = self.gaps or (
            None if self.aim.takes_all else marked or default_count(passage.text)
        )
        if wanted and wanted <= marked:
            return exam
        spans = choose_gaps(passage, wanted and wanted - marked, self.seed, self.aim, engine)
        if wanted and marked + len(spans) < wanted:
            self.warn(f"{file}: {shortfall(marked + len(spans), wanted, self.aim)}")
        return edits.add_gaps(exam, 0, spans, grammar, automatic=True)
