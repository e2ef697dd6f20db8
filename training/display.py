"""Progress and messages of the training commands, on standard error."""

from collections.abc import Iterable
from typing import TypeVar

from rich import progress
from rich.console import Console

from training.processes import is_main_process

Step = TypeVar("Step")

console = Console(
    stderr=True,
    markup=False,
    emoji=False,
    highlight=False,
    soft_wrap=True,
    quiet=not is_main_process(),
)


def track(steps: Iterable[Step], what: str, total: int) -> Iterable[Step]:
    return progress.track(steps, what, total=total, console=console, disable=not total)
