"""This process's place among those that `accelerate launch` starts."""

import os


def process_count() -> int:
    return int(os.environ.get("WORLD_SIZE", "1"))


def is_main_process() -> bool:
    """The one that speaks and saves."""
    return os.environ.get("RANK", "0") == "0"
