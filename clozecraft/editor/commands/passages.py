"""Commands for passages and for the exam as a whole."""

from pathlib import Path
from typing import TYPE_CHECKING

from textual import events

from clozecraft.editor.history import Place, Step
from clozecraft.editor.screens.editor_screen import EditorScreen
from clozecraft.exam import edits, storage
from clozecraft.exam.edits import EditError
from clozecraft.exam.fixed_order import as_ordered
from clozecraft.exam.model import Exam
from clozecraft.text import count

if TYPE_CHECKING:
    from clozecraft.banks.bank import Bank


class Passages(EditorScreen):
    def action_edit_text(self) -> None:
        from clozecraft.editor.dialogs.text import TextDialog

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
        self.app.paste_passage(text, self._add_passages)

    def action_file_passage(self) -> None:
        from clozecraft.banks import reading as banks
        from clozecraft.banks.bank import Bank
        from clozecraft.documents import reading as documents
        from clozecraft.editor.dialogs.files import OpenDialog
        from clozecraft.picking.assembling import passages_of

        def read(path: Path) -> Bank:
            if path.suffix.lower() != storage.SUFFIX:
                return banks.read_any(path)
            return Bank(passages=passages_of(storage.load(path)))

        suffixes = (storage.SUFFIX, *documents.SUFFIXES, *banks.SUFFIXES)
        self.ask(OpenDialog("Add an exam, a bank or a passage", read, suffixes), self._add_passages)

    def action_remove_passage(self) -> None:
        session = self.session
        if self.in_overview:
            self.current_gap()  # with no row listed, it would be one that is out of sight
        is_question = session.passage.question
        exam = edits.remove_passage(session.exam, session.index)
        self.do(exam, "remove the passage", Place(session.index, 0))
        if is_question and self.in_overview:  # toasts would pile up over the rows of a bank
            self.hint("Removed the question. u undoes this.")
        else:
            self.app.tell("Removed the passage. u undoes this.")

    def action_details(self) -> None:
        from clozecraft.editor.dialogs.forms import DetailsForm

        form = DetailsForm(self.session.exam, self.session.index)
        self.ask(form, lambda edit: self.do(edit(self.session.exam), "change the details"))

    def action_preview(self) -> None:
        from clozecraft.editor.screens.preview import Preview

        if not any(self.session.exam.gaps()):
            raise EditError("There are no gaps yet. Press a to choose some.")
        self.app.push_screen(Preview(as_ordered(self.session.exam)))

    def action_undo(self) -> None:
        self._stepped(self.session.document.history.undo(), "Undid", "undo")

    def action_redo(self) -> None:
        self._stepped(self.session.document.history.redo(), "Redid", "redo")

    def _stepped(self, step: Step | None, did: str, verb: str) -> None:
        if step:
            self.session.settle(step.place)
            self.changed()
        self.hint(f"{did}: {step.what}" if step else f"Nothing to {verb}.")

    def _add_passages(self, bank: "Bank") -> None:
        first = Place(len(self.session.exam.passages), 0)
        if self.in_overview and not all(passage.gaps for passage in bank.passages[:1]):
            self.close_overview()  # it would have no row there
        self.do(edits.add_passages(self.session.exam, bank.passages), "add a passage", first)
        bank.lose(["its category"] * (len(bank.categories) == 1))
        self.app.report_import(bank.notes())
