"""Puts any failure into words for the user."""

import traceback
from contextlib import suppress

from platformdirs import user_log_path

from backends.errors import ClozecraftError, lacking


def explain(error: Exception) -> str:
    """What to tell the user. A fault of ours leaves its traceback in a log."""
    # A file's name need not be valid Unicode, which the editor's replies must be.
    return _words_for(error).encode(errors="replace").decode()


def _words_for(error: Exception) -> str:
    if isinstance(error, ClozecraftError):
        return str(error)
    if isinstance(error, ModuleNotFoundError) and error.name:
        return lacking(error.name.partition(".")[0])
    if isinstance(error, ImportError):
        reason = str(error).strip().partition("\n")[0]
        return f"A package that this needs cannot be loaded ({reason}). Install clozecraft again."
    if isinstance(error, MemoryError):
        return "Memory ran out. Close other programs, and try again."
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}." if error.filename else f"{error.strerror}."
    log = user_log_path("clozecraft") / "error.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text("".join(traceback.format_exception(error)), "utf-8", "backslashreplace")
    return f"Something went wrong ({type(error).__name__}). The details are in {log}."
