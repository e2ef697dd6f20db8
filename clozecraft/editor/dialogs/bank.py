"""Forms for a question's tags, and for a new test."""

from collections.abc import Iterable, Sequence, Set
from functools import partial
from pathlib import Path

from textual.widget import Widget
from textual.widgets import Input, Static

from backends.language.spelling import fold
from clozecraft.editor.dialogs.base import Dialog, field, line_input, plain, select, whole_number
from clozecraft.editor.dialogs.files import SaveDialog, free_path, short_path
from clozecraft.editor.document import Document
from clozecraft.editor.history import Edit
from clozecraft.editor.places import Claim
from clozecraft.exam import storage
from clozecraft.exam.edits import EditError
from clozecraft.exam.model import Exam
from clozecraft.exam.tags import distinct_tags, retag
from clozecraft.picking import assembling
from clozecraft.picking.search import Entry
from clozecraft.text import count

_MOST_SEED = 10**8 - 1


class TagsForm(Dialog[Edit]):
    """It edits the tags that the ticked passages share, or else this passage's.

    A change to this passage's can be made to all that are listed.
    """

    def __init__(self, exam: Exam, index: int, others: Set[int], is_ticked: bool) -> None:
        super().__init__("Tags")
        noun = "question" if exam.passages[index].question else "passage"
        many = f"the {count(len(others), noun)} {'ticked' if is_ticked else 'listed'}"
        self._scopes = {} if is_ticked else {f"this {noun}": {index}}
        if is_ticked or others - {index}:
            self._scopes[many] = set(others)
        first, *rest = (exam.tags_of(exam.passages[at]) for at in next(iter(self._scopes.values())))
        self._tags = [tag for tag in first if all(tag in own for own in rest)]

    def body(self) -> Iterable[Widget]:
        yield Static(f"Add or delete tags of {next(iter(self._scopes))}.", classes="hint")
        typed = "".join(f"{tag}, " for tag in self._tags)
        yield field("Tags", line_input("tags", typed))
        if len(self._scopes) > 1:
            yield field("Change them for", select("scope", self._scopes, next(iter(self._scopes))))

    def result(self) -> Edit:
        line = self.value("tags")
        whole = [tag for tag in self._tags if "," in tag and tag in line]
        for tag in whole:
            line = line.replace(tag, "", 1)
        typed = distinct_tags([*whole, *line.split(",")])
        scope = self.selected("scope") if len(self._scopes) > 1 else next(iter(self._scopes))
        added = [tag for tag in typed if tag not in self._tags]
        removed = [fold(tag) for tag in self._tags if tag not in typed]
        return partial(retag, indexes=self._scopes[scope], add=added, remove=removed)


class NewTestDialog(SaveDialog):
    def __init__(self, document: Document, chosen: Sequence[Entry]) -> None:
        super().__init__(document, title="Make a test")
        self._chosen = chosen

    def body(self) -> Iterable[Widget]:
        usual = self._document.suggested_path(storage.SUFFIX)
        path = free_path(usual.with_stem(f"{usual.stem}-test"))
        hint = f"From {count(len(self._chosen), 'gap')}. Ask for fewer to draw a sample."
        yield Static(plain(hint), classes="hint")
        yield field("Gaps", Input(str(len(self._chosen)), id="size", compact=True))
        yield field("Title", Input(self._document.exam.title, id="name", compact=True))
        yield field("Seed", Input("0", id="seed", compact=True))
        yield field("File", Input(short_path(path), id="path", compact=True))

    def target(self) -> Path:
        self._document.check_not_an_original(path := super().target())
        return path

    def result(self) -> Path:
        size = whole_number(self.value("size"), "Gaps", len(self._chosen))
        seed = whole_number(self.value("seed"), "The seed", _MOST_SEED, 0)
        exam, path = self._document.exam, self.target()
        chosen = self._chosen
        chosen = assembling.sample(exam, chosen, size, seed) if size < len(chosen) else chosen
        claim = Claim(path)
        try:
            if claim.taken_by_another:
                raise EditError(f"{path.name} is open in another editor. Choose another name.")
            storage.save(assembling.exam_from(exam, chosen, self.value("name")), path)
        finally:
            claim.release()
        return path
