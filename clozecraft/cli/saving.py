"""Saves the exam that a command has made."""

from pathlib import Path

from clozecraft.console.terminal import warn
from clozecraft.exam import storage
from clozecraft.exam.model import Exam


def save_new(exam: Exam, output: Path, force: bool) -> None:
    if kept := storage.save_over(exam, output, force):
        warn(
            f"The exam that was in {output} is now {kept}, with its record of printings, exports "
            "and classes. Analyze the answers to that exam with that file."
        )
