"""Commands that save, export and close."""

from collections.abc import Callable
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.editor.commands.sheet import Sheet
from clozecraft.editor.dialogs.base import Choice


class Filing(Sheet):
    def action_save(self, then: Callable[[], object] = lambda: None) -> None:
        document = self.session.document
        if not document.origin.path:
            self.action_save_as(then)
            return
        try:
            document.save()
        except ClozecraftError as error:
            self.action_save_as(then, reason=str(error))
        else:
            self._saved(document.origin.path, then)

    def action_save_as(self, then: Callable[[], object] = lambda: None, reason: str = "") -> None:
        from clozecraft.editor.dialogs.files import SaveDialog

        self.ask(SaveDialog(self.session.document, reason), lambda path: self._saved(path, then))

    def action_export(self) -> None:
        from clozecraft.editor.dialogs.export import ExportDialog  # it loads every format

        def exported(message: str) -> None:
            self.changed()
            self.app.tell(message)

        self.ask(ExportDialog(self.session.document, self.action_sheet_setup), exported)

    def action_close(self) -> None:
        self.leave(self.app.to_start)

    def leave(self, then: Callable[[bool], object]) -> None:
        """Ask about unsaved work first. `then` hears whether it is to be discarded."""
        if not self.session.document.is_changed:
            then(False)
            return

        def decided(answer: str) -> None:
            if answer == "Save":
                self.action_save(lambda: then(False))
            else:
                then(True)

        question = "The exam has changes that are not saved."
        self.ask(Choice("Save first?", question, "Save", "Discard"), decided)

    def _saved(self, path: Path, then: Callable[[], object]) -> None:
        self.changed()
        self.hint(f"Saved {path.name}.")
        then()
