"""What all dialogs share, and the two simplest."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, TypeVar

from rich.text import Text
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Button, Input, Label, Select, Static

from backends.errors import ClozecraftError
from clozecraft.text import printable

Result = TypeVar("Result")


def plain(text: str) -> Content:
    """Textual would read brackets in a string as markup."""
    return Content(printable(text))


def field(label: str, widget: Widget) -> Horizontal:
    return Horizontal(Label(plain(label)), widget, classes="field")


def line_input(name: str, value: object, placeholder: str = "") -> Input:
    return Input(str(value), placeholder, id=name, compact=True, select_on_focus=False)


class Dialog(ModalScreen[Result | None]):
    """Gives None if it is cancelled. A refused answer keeps it open, with the reason."""

    AUTO_FOCUS = "Input, TextArea, OptionList, Select, Button"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "cancel", "Cancel"),
        Binding("ctrl+s", "accept", "OK"),
    ]

    def __init__(self, title: str, accept: str = "OK") -> None:
        super().__init__()
        self._heading, self._accept = title, accept

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def result(self) -> Result:
        raise NotImplementedError

    def buttons(self) -> Iterable[Button]:
        yield Button(plain(self._accept), "primary", id="accept", compact=True)
        yield Button("Cancel (esc)", id="cancel", compact=True)

    def compose(self) -> ComposeResult:
        with Vertical(classes="dialog") as frame:
            frame.border_title = plain(self._heading)
            yield VerticalScroll(*self.body(), classes="body", can_focus=False)
            with Vertical(classes="foot"):
                yield Static(id="refusal")
                yield Horizontal(*self.buttons(), classes="buttons")

    @on(Input.Submitted)
    @on(Button.Pressed, "#accept")
    def _accepted(self) -> None:
        # Textual calls the very function that is decorated, never a subclass's override of it.
        self.action_accept()

    @on(Button.Pressed, "#cancel")
    def _cancelled(self) -> None:
        self.action_cancel()

    def action_accept(self) -> None:
        try:
            self.finish(self.result())
        except ClozecraftError as error:
            self.refuse(str(error))

    def action_cancel(self) -> None:
        self.finish(None)

    def finish(self, result: Result | None) -> None:
        if self.is_active:  # a key pressed twice must not close the screen beneath
            self.dismiss(result)

    def refuse(self, reason: str) -> None:
        refusal = self.query_one("#refusal", Static)
        refusal.update(plain(f"! {reason}"))
        refusal.display = True

    def value(self, name: str) -> str:
        return self.query_one(f"#{name}", Input).value

    def selected(self, name: str) -> Any:
        return self.query_one(f"#{name}", Select).value


class Prompt(Dialog[Result]):
    """Asks for one line, which `use` turns into the result or refuses."""

    def __init__(
        self, title: str, hint: str, use: Callable[[str], Result], initial: str = ""
    ) -> None:
        super().__init__(title)
        self._hint, self._use, self._initial = hint, use, initial

    def body(self) -> Iterable[Widget]:
        yield Static(plain(self._hint), classes="hint")
        yield Input(self._initial, id="answer", compact=True)

    def result(self) -> Result:
        return self._use(self.value("answer"))


class Choice(Dialog[str]):
    """Gives the label of the button that was pressed. The first is the default."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "app.focus_next", show=False),
        Binding("left", "app.focus_previous", show=False),
    ]

    def __init__(self, title: str, question: str, *answers: str, cancel: str = "Cancel") -> None:
        super().__init__(title)
        self._question, self._answers, self._cancel = question, answers, cancel

    def body(self) -> Iterable[Widget]:
        yield Static(plain(self._question))

    def buttons(self) -> Iterable[Button]:
        first, *others = self._answers
        yield Button(first, "primary", id="accept", compact=True)
        yield from (Button(other, name=other, classes="other", compact=True) for other in others)
        yield Button(f"{self._cancel} (esc)", id="cancel", compact=True)

    def result(self) -> str:
        return self._answers[0]

    @on(Button.Pressed, ".other")
    def _choose(self, event: Button.Pressed) -> None:
        self.finish(event.button.name)


class Notice(Choice):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, text, "OK")

    def buttons(self) -> Iterable[Button]:
        yield Button("OK", "primary", id="accept", compact=True)


class Report(Dialog[None]):
    """A long text to read."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "cancel", show=False)]

    def __init__(self, title: str, lines: Iterable[str | Text]) -> None:
        super().__init__(title)
        self.add_class("large")
        self._text = Text("\n").join(
            t if isinstance(t, Text) else Text(printable(t)) for t in lines
        )

    def body(self) -> Iterable[Widget]:
        yield Static(Content.from_rich_text(self._text))

    def buttons(self) -> Iterable[Button]:
        yield Button("Close (esc)", "primary", id="cancel", compact=True)

    def on_mount(self) -> None:
        body = self.query_one(".body")
        body.can_focus = True
        body.focus()

    def result(self) -> None:
        return None


class DropDown(Select[Result]):
    """Once a value has been chosen in it, enter accepts the dialog, as it does in a field."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter", "open_or_accept", show=False)]
    _was_opened = False

    def watch_expanded(self, expanded: bool) -> None:
        self._was_opened |= expanded

    async def action_open_or_accept(self) -> None:
        if self._was_opened:
            await self.app.run_action("accept", self.screen)
        else:
            self.action_show_overlay()


def select(name: str, choices: Iterable[str], value: str) -> Select[str]:
    options = [(plain(choice), choice) for choice in dict.fromkeys([*choices, value])]
    return DropDown(options, value=value, allow_blank=False, id=name, compact=True)


def whole_number(text: str, what: str, most: int, least: int = 1) -> int:
    if not (text.strip().isdecimal() and len(text) < 9 and least <= int(text) <= most):
        raise ClozecraftError(f"{what} must be a whole number from {least} to {most:,}.")
    return int(text)
