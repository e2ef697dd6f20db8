"""This process's place among those that `accelerate launch` starts."""

import os

from backends.errors import ClozecraftError


def process_count() -> int:
    return int(os.environ.get("WORLD_SIZE", "1"))


def is_main_process() -> bool:
    """The one that speaks and saves."""
    return os.environ.get("RANK", "0") == "0"


def check_alone() -> None:
    if process_count() > 1:
        raise ClozecraftError("This recipe runs in one process. Start it without accelerate.")
