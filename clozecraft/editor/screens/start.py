"""The first screen: unsaved work, ways to begin, and recent exams."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import ClassVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Footer, OptionList, Static
from textual.widgets.option_list import Option

from clozecraft.banks import reading as banks
from clozecraft.documents import reading as documents
from clozecraft.editor.dialogs.base import plain
from clozecraft.editor.dialogs.files import OpenDialog, short_path
from clozecraft.editor.document import Document
from clozecraft.editor.memory import recall
from clozecraft.editor.recovery import unsaved_work
from clozecraft.editor.shell import Shell
from clozecraft.editor.widgets.bars import Bar, destination, model_status
from clozecraft.exam import storage


class Start(Screen[None]):
    app: Shell
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("p", "paste", "Paste"),
        Binding("o,ctrl+o", "open", "Open"),
        Binding("e", "example", "Example"),
        Binding("question_mark,f1", "app.help", "Help"),
        Binding("q", "app.quit", "Quit"),
        Binding("escape", "app.stop_model", show=False),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._choices: dict[Option, Callable[[], object]] = {}

    def compose(self) -> ComposeResult:
        with Vertical(id="welcome"), Vertical():
            yield Static(Content.assemble("cloze", ("[1 craft]", "$text-accent")), id="logo")
            yield Static("From a passage to a cloze exam in Moodle.", id="motto")
            yield OptionList()
        advisor = self.app.advisor
        yield Bar(lambda: (model_status(advisor), destination(advisor)), id="status")
        yield Footer(compact=True)

    def on_screen_resume(self) -> None:
        # After the answer of the dialog that has just closed has been acted on.
        self.call_after_refresh(self._list_choices)

    def on_mount(self) -> None:
        self._list_choices()

    def _list_choices(self) -> None:
        self._choices = {}
        options: list[Option | None] = []

        def offer(key: str, title: str, detail: str, choose: Callable[[], object]) -> None:
            quiet = plain(f"  {detail}").stylize("dim")
            option = Option(Content.assemble((f"{key:^3} ", "bold"), plain(title), quiet))
            options.append(option)
            self._choices[option] = choose

        for work in unsaved_work():
            title = f"Unsaved work: {work.exam.title or 'untitled'}"
            offer("!", title, f"{work.when:%d %b %H:%M}", partial(self.app.offer_unsaved, work))
        options += [None] if options else []
        offer("p", "Paste a passage", "", self.action_paste)
        offer("o", "Open a file", "a passage, an exam or a question bank", self.action_open)
        offer("e", "Try the example", "", self.action_example)
        recent = [path for path in recall().recent if path.is_file()]
        options += [None] if recent else []
        for path in recent:
            offer(
                "", path.name, short_path(path.parent).removeprefix("."), partial(self._open, path)
            )
        self.query_one(OptionList).set_options(options).highlighted = 0

    @on(OptionList.OptionSelected)
    def _choose(self, event: OptionList.OptionSelected) -> None:
        self._choices[event.option]()

    def on_paste(self, event: events.Paste) -> None:
        self.app.paste_new(event.text)

    def action_paste(self) -> None:
        self.app.paste_new()

    def action_open(self) -> None:
        suffixes = (storage.SUFFIX, *documents.SUFFIXES, *banks.SUFFIXES)
        self.app.push_screen(OpenDialog("Open a file", Document.open, suffixes), self.app.edit)

    def action_example(self) -> None:
        self.app.edit(Document.example())

    def _open(self, path: Path) -> None:
        with self.app.refusals():
            self.app.edit(Document.open(path))
