"""Commands for a bank: tags, and a test made of some of its gaps."""

from pathlib import Path

from clozecraft.editor.commands.filing import Filing
from clozecraft.editor.dialogs.base import Choice
from clozecraft.editor.document import Document
from clozecraft.exam.edits import EditError


class Banking(Filing):
    def action_tags(self) -> None:
        from clozecraft.editor.dialogs.bank import TagsForm

        session = self.session
        indexes = session.catalogue.passage_indexes
        others = {indexes[entry.gap.id] for entry in self.chosen()} if self.in_overview else set()
        is_ticked = self.in_overview and not self.listing.ticked.isdisjoint(indexes)
        form = TagsForm(session.exam, session.index, others, is_ticked)
        self.ask(form, lambda edit: self.do(edit(session.exam), "change the tags"))

    def action_new_test(self) -> None:
        from clozecraft.editor.dialogs.bank import NewTestDialog

        if not (chosen := self.chosen()):
            raise EditError("There are no gaps to make a test of.")
        self.ask(NewTestDialog(self.session.document, chosen), self._offer_to_open)

    def _offer_to_open(self, path: Path) -> None:
        from clozecraft.editor.dialogs.files import short_path

        def switch(discard: bool) -> None:
            with self.app.refusals():
                document = Document.open(path)
                self.app.to_start(discard)
                self.app.edit(document)

        question = Choice(
            "The test is saved",
            f"It is in {short_path(path.resolve())}.",
            "Open it",
            cancel="Stay here",
        )
        self.ask(question, lambda _: self.leave(switch))
