"""Progress and messages of the training commands, on standard error."""

from collections.abc import Iterable
from typing import TypeVar

from rich import progress
from rich.console import Console

Step = TypeVar("Step")

console = Console(stderr=True, markup=False, highlight=False, soft_wrap=True)


def track(steps: Iterable[Step], what: str, total: int) -> Iterable[Step]:
    return progress.track(steps, what, total=total, console=console, disable=not total)
