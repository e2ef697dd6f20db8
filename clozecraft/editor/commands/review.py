"""Commands that act on what the checks, or a class, have found."""

from functools import partial

from rich.text import Text

from clozecraft.analysis import reading, report
from clozecraft.analysis.statistics import Analysis
from clozecraft.editor.dialogs.base import Report
from clozecraft.editor.dialogs.files import OpenDialog
from clozecraft.editor.dialogs.warnings import WarningsDialog
from clozecraft.editor.screens.bench import Bench
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError


class Review(Bench):
    def action_warnings(self) -> None:
        gap, passage = self.current_gap(), self.session.passage
        if not gap.distractors:
            raise EditError("This gap has no distractors yet.")
        dialog = WarningsDialog(passage.key(gap), gap, self.session.problems(passage, gap))
        self.ask(dialog, lambda edit: self.do(edit(self.session.exam), "settle a warning"))

    def action_analyse(self) -> None:
        def show(analysis: Analysis) -> None:
            self.do(edits.set_results(self.session.exam, analysis.results), "analyse responses")
            lines = [*map(Text, [*report.summary(analysis), ""]), *report.bars(analysis)]
            self.app.push_screen(Report("What the class's answers say", lines))

        analyse = partial(reading.analyse_file, self.session.exam)
        title = "Open Moodle's Responses download, or a sheet of letters"
        self.ask(OpenDialog(title, analyse, reading.SUFFIXES), show)
