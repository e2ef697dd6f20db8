"""Commands for a class's answers and marks."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from clozecraft.editor.dialogs.base import Report
from clozecraft.editor.screens.editor_screen import EditorScreen
from clozecraft.exam.edits import EditError
from clozecraft.exam.records import Sitting

if TYPE_CHECKING:
    from clozecraft.analysis.reading import Reading


class Classes(EditorScreen):
    _readings: tuple["Reading", ...] = ()
    """The files that were opened. They have the students' names, and stay in memory only."""

    def action_analyse(self) -> None:
        from clozecraft.analysis import classes
        from clozecraft.editor.dialogs.lists import ListDialog

        kept = classes.classes_of(self.session.exam)
        if not kept:
            self._open_responses()
            return
        choices: dict[str, Callable[[], None]] = {"Add a class…": self._open_responses}
        if len(kept) > 1:
            choices["Show all together"] = partial(self._show_figures, kept)
        choices |= {f"Show “{own.name}”": partial(self._show_figures, [own]) for own in kept}
        choices |= {f"Remove “{own.name}”": partial(self._forget, own.name) for own in kept}
        self.ask(ListDialog("The classes' answers", choices), lambda chosen: chosen())

    def action_marks(self) -> None:
        sources = {one.source for one in self._readings}
        if named := [own for own in self.session.exam.classes if own.source in sources]:
            self._show_figures(named)
        else:
            self._open_responses()

    def action_drop(self) -> None:
        from clozecraft.analysis.regrading import set_dropped

        gap, exam = self.current_gap(), self.session.exam
        if not (is_dropped := gap.id in exam.dropped) and not gap.results:
            raise EditError("No class has answered this gap. Press A to open their answers.")
        what = "count the gap again" if is_dropped else "drop the gap from the marks"
        self.do(set_dropped(exam, gap.id, not is_dropped), what)
        self.hint(f"It {'counts again' if is_dropped else 'is dropped'}. M shows the marks.")

    def _open_responses(self) -> None:
        from clozecraft.analysis import reading
        from clozecraft.editor.dialogs.files import OpenDialog
        from clozecraft.editor.dialogs.lists import ListDialog

        def read(path: Path) -> Callable[[], None]:
            exam = self.session.exam
            try:
                return partial(self._keep, reading.read_classes(exam, path))
            except reading.WhichPrintingError as doubt:
                choices = {
                    label: partial(reading.read_classes, exam, path, printing=number)
                    for number, label in doubt.printings.items()
                }
                dialog = ListDialog("Which did this class have?", choices, doubt.reason)
                return lambda: self.ask(dialog, lambda chosen: self._keep(chosen()))

        title = "Open Moodle's Responses download, or a sheet of answers"
        self.ask(OpenDialog(title, read, reading.SUFFIXES), lambda then: then())

    def _keep(self, readings: list["Reading"]) -> None:
        from clozecraft.analysis import classes

        exam, new, notes = classes.keep(self.session.exam, readings)
        self._readings += tuple(readings)
        self.do(exam, "analyse responses")
        if len(exam.classes) > len(new):
            notes.append(f"The figures beside each gap are of all {len(exam.classes)} classes.")
        self.call_later(self._list_by_attention)
        self._show_figures(new, [*classes.notes_on(readings), *notes])

    async def _list_by_attention(self) -> None:
        await self.open_overview()
        self.listing.by_attention = True
        self.list_all()
        self.list_anew()

    def _forget(self, name: str) -> None:
        from clozecraft.analysis import classes

        self.do(classes.forget(self.session.exam, name), "remove a class")

    def _show_figures(self, shown: Sequence[Sitting], notes: Sequence[str] = ()) -> None:
        from clozecraft.analysis import marks, report
        from clozecraft.analysis.statistics import analyse
        from clozecraft.editor.dialogs.marks import MarksReport  # it loads every format

        exam, sources = self.session.exam, {own.source for own in shown}
        analysis = analyse(exam, shown)
        lines: list[str | Text] = [*report.summary(analysis, notes), ""]
        if listed := marks.marks_of(exam, [one for one in self._readings if one.source in sources]):
            lines += [*marks.lines(listed), "", *report.bars(analysis)]
            self.app.push_screen(MarksReport(lines, self.session.document, listed))
        else:
            lines += report.bars(analysis)
            self.app.push_screen(Report("What the class's answers say", lines))
