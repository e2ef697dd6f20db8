"""Slow work off the thread that draws the screen."""

import asyncio
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from backends.english import wordnet
from backends.english.words import readings, zipf

Result = TypeVar("Result")

_dictionaries = threading.Lock()
dictionaries_loaded = threading.Event()


async def in_background(work: Callable[[], Result]) -> Result:
    """Unlike `asyncio.to_thread`, this never makes quitting wait."""
    future: Future[Result] = Future()

    def run() -> None:
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(work())
            except Exception as error:
                future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return await asyncio.wrap_future(future)


async def load_dictionaries() -> None:
    """They take a second or two to load on first use."""

    def load() -> None:
        with _dictionaries:
            readings("words")
            zipf("words")
            wordnet.rows()
        dictionaries_loaded.set()

    await in_background(load)
