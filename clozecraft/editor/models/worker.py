"""The child process in which the editor's models live."""

import os
import sys
import threading
from dataclasses import replace
from functools import lru_cache
from queue import SimpleQueue
from typing import BinaryIO

from backends.interface import Progress, Report
from clozecraft.authoring.author import Author
from clozecraft.editor.background import load_dictionaries_now
from clozecraft.editor.models import protocol
from clozecraft.editor.models.protocol import (
    Draft,
    FindGaps,
    FirstLook,
    Load,
    Reply,
    Request,
)
from clozecraft.exam import edits
from clozecraft.failures import explain
from clozecraft.settings import Settings

_NO_EXPLAINER = "Drafts need a language model of your own. Press m, and choose the backend llm."


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # the models use every core, and keystrokes must come first
    incoming, replies = _take_pipes()
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(incoming, requests), daemon=True).start()

    def send(reply: Reply) -> None:
        replies.write(protocol.replies().dump_json(reply) + b"\n")
        replies.flush()

    def report(progress: Progress) -> None:
        send(Reply(progress=progress))

    while True:
        request = protocol.requests().validate_json(requests.get())
        try:
            send(_answer(request, report))
        except Exception as error:
            send(Reply(error=explain(error)))


def _take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the pipes from standard input and output to where no library can touch them.

    What one prints must not end up among the replies. And on Windows, loading NumPy looks at
    standard input, which waits for ever while a thread is reading from it.
    """
    incoming, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return incoming, replies


def _listen(incoming: BinaryIO, requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the editor ends in any way, `kill -9` included."""
    for line in incoming:
        requests.put(line)
    os._exit(0)


@lru_cache(maxsize=2)
def _author(settings: Settings, report: Report) -> Author:
    author = Author(settings, report)
    author.engine.load()
    load_dictionaries_now()
    return author


def _answer(request: Request, report: Report) -> Reply:
    author = _author(request.settings, report)
    if isinstance(request, Load):
        return Reply()
    exam, (passage,) = request.exam, request.exam.passages
    if isinstance(request, Draft):
        note = "" if author.engine.explainer else _NO_EXPLAINER
        return Reply(drafts=author.drafts(exam, passage), note=note)
    note = author.language_note(passage)
    if isinstance(request, FindGaps):
        plan = replace(author.plan(exam, 0, request.request), related=request.related)
        return Reply(gaps=author.carry_out(plan), note=note)
    gap = edits.find_gap(exam, request.gap_id)[1]
    if isinstance(request, FirstLook):
        return Reply(words=tuple(author.first_look(exam, passage, gap)))
    report(Progress("Finding options"))
    return Reply(advice=author.advise_around(exam, passage, gap, request.related), note=note)


if __name__ == "__main__":
    main()
