"""Messages, progress and errors on standard error, for every command."""

import atexit
import gc
import io
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from rich.console import Console
from rich.text import Text

from backends.interface import Progress, Report
from clozecraft.failures import explain
from clozecraft.files import write_output
from clozecraft.text import printable

if TYPE_CHECKING:
    from typer import Typer  # the editor can start without it

messages = Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True)


def new_app(summary: str) -> "Typer":
    from typer import Typer

    return Typer(
        help=summary,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )


def say(message: str, label: str = "", style: str = "") -> None:
    for line in printable(message).split("\n"):
        messages.print(Text.assemble((label, style), line))


def warn(message: str) -> None:
    say(message, "Warning: ", "bold yellow")


def write_json(record: object) -> None:
    write_output((json.dumps(record, ensure_ascii=False, indent=2) + "\n").encode())


def run(app: "Typer", arguments: Iterable[str] | None = None) -> None:
    """Run a command. The user never sees a traceback."""
    with errors_explained():
        app(None if arguments is None else list(arguments))


@contextmanager
def errors_explained() -> Iterator[None]:
    """Wrap all that a command does. An error ends it with a message and a status."""
    atexit.register(gc.freeze)  # a last search for garbage would only delay the exit
    _write_any_character()
    try:
        yield
    except KeyboardInterrupt:
        sys.exit(130)
    except Exception as error:
        say(explain(error), "Error: ", "bold red")
        sys.exit(1)


def _write_any_character() -> None:
    """Windows gives a file or a pipe its old code page, which lacks most of the world's letters."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


@contextmanager
def model_progress() -> Iterator[Report]:
    """A spinner while models load, with a bar while they download."""
    from rich import progress

    display = progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TextColumn("{task.fields[size]}"),
        console=messages,
        transient=True,
        disable=not messages.is_terminal,
    )
    task = display.add_task("", total=None, size="", visible=False)
    announced = set()

    def report(step: Progress) -> None:
        if (step.done or step.once) and step.what not in announced:
            announced.add(step.what)
            say(f"{step.what}. This happens once.")
        display.tasks[task].total = step.total or None
        description = printable(step.what)
        display.update(
            task, description=description, completed=step.done, size=step.size, visible=True
        )

    usual = gc.get_threshold()
    # The dictionaries are a million objects and no garbage, and would be searched again and again.
    gc.set_threshold(200_000, 20, 20)
    try:
        with display:
            yield report
    finally:
        gc.set_threshold(*usual)
