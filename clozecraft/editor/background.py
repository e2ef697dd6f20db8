"""Slow work off the thread that draws the screen."""

import asyncio
import gc
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from backends.language.languages import language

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


def load_dictionaries_now() -> None:
    language("en").load()
    gc.freeze()  # a search through them for garbage would hold up a keystroke


async def load_dictionaries() -> None:
    """They take a second or two to load on first use."""

    def load() -> None:
        with _dictionaries:
            if not dictionaries_loaded.is_set():
                load_dictionaries_now()
                dictionaries_loaded.set()

    await in_background(load)
