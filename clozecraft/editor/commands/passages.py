"""Commands for passages and for the exam as a whole."""

from textual import events

from clozecraft.documents.reading import SUFFIXES, read_passage
from clozecraft.editor.dialogs.files import OpenDialog
from clozecraft.editor.dialogs.forms import DetailsForm
from clozecraft.editor.dialogs.text import TextDialog
from clozecraft.editor.history import Place, Step
from clozecraft.editor.screens.bench import Bench
from clozecraft.editor.screens.preview import Preview
from clozecraft.exam import edits
from clozecraft.exam.edits import EditError
from clozecraft.exam.model import Exam, Passage
from clozecraft.text import count


class Passages(Bench):
    def action_edit_text(self) -> None:
        session = self.session

        def edited(text: str) -> Exam:
            return edits.set_text(session.exam, session.index, text)

        def use(exam: Exam) -> None:
            if lost := len(session.passage.gaps) - len(exam.passages[session.index].gaps):
                self.app.tell(f"Removed {count(lost, 'gap')} whose words are gone. u undoes this.")
            self.do(exam, "edit the text")

        dialog = TextDialog(
            "Edit the passage",
            "Gaps follow their words.",
            edited,
            lambda text: self.app.keep_draft(edited, text),
            session.passage.text,
            session.cursor.start,
        )
        self.app.type_text(dialog, use)

    def on_paste(self, event: events.Paste) -> None:
        self.action_paste_passage(event.text)

    def action_paste_passage(self, text: str = "") -> None:
        self.app.paste_passage(text, self._add_passage)

    def action_file_passage(self) -> None:
        self.ask(OpenDialog("Add a passage", read_passage, SUFFIXES), self._add_passage)

    def action_remove_passage(self) -> None:
        session = self.session
        exam = edits.remove_passage(session.exam, session.index)
        self.do(exam, "remove the passage", Place(session.index, 0))
        self.app.tell("Removed the passage. u undoes this.")

    def action_details(self) -> None:
        form = DetailsForm(self.session.exam, self.session.index)
        self.ask(form, lambda edit: self.do(edit(self.session.exam), "change the details"))

    def action_preview(self) -> None:
        if not any(self.session.exam.gaps()):
            raise EditError("There are no gaps yet. Press a to choose some.")
        self.app.push_screen(Preview(self.session.exam))

    def action_undo(self) -> None:
        self._stepped(self.session.document.history.undo(), "Undid", "undo")

    def action_redo(self) -> None:
        self._stepped(self.session.document.history.redo(), "Redid", "redo")

    def _stepped(self, step: Step | None, did: str, verb: str) -> None:
        if step:
            self.session.settle(step.place)
            self.changed()
        self.hint(f"{did}: {step.what}" if step else f"Nothing to {verb}.")

    def _add_passage(self, passage: Passage) -> None:
        exam = edits.add_passage(self.session.exam, passage)
        self.do(exam, "add a passage", Place(len(exam.passages) - 1, 0))
