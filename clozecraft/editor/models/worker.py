"""The child process in which the editor's models live."""

import os
import sys
import threading
from functools import lru_cache
from queue import SimpleQueue

from backends.interface import Progress, Report
from clozecraft.editor.background import load_dictionaries_now
from clozecraft.editor.models.protocol import REPLIES, REQUESTS, Reply, Request
from clozecraft.failures import explain
from clozecraft.gaps.choosing import choose_gaps
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Advice, Engine
from clozecraft.wording.language import NOT_ENGLISH, looks_english


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # the models use every core, and keystrokes must come first
    # Whatever a library prints must not end up among the replies.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    requests: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=(requests,), daemon=True).start()

    def send(reply: Reply) -> None:
        replies.write(REPLIES.dump_json(reply) + b"\n")
        replies.flush()

    def report(progress: Progress) -> None:
        send(Reply(progress=progress))

    while True:
        request = REQUESTS.validate_json(requests.get())
        try:
            send(_answer(request, report))
        except Exception as error:
            send(Reply(error=explain(error)))


def _listen(requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the editor ends in any way, `kill -9` included."""
    for line in sys.stdin.buffer:
        requests.put(line)
    os._exit(0)


@lru_cache(maxsize=2)
def _engine(settings: Settings, report: Report) -> Engine:
    engine = Engine(settings, report)
    engine.load()
    load_dictionaries_now()
    return engine


def _answer(request: Request, report: Report) -> Reply:
    engine = _engine(request.settings, report)
    if wish := request.wish:
        spans = choose_gaps(wish.passage, wish.wanted, wish.seed, wish.aim, engine)
        return Reply(spans=tuple(spans))
    if not request.cloze:
        return Reply()
    if not request.settings.model and not looks_english(request.cloze.text):
        return Reply(advice=(Advice(()),) * len(request.cloze.gaps), note=NOT_ENGLISH)
    if request.first_look:
        words = engine.first_look(request.cloze.text, request.cloze.gaps[0], request.grammar[0])
        return Reply(words=tuple(words))
    report(Progress("Finding options"))
    return Reply(advice=tuple(engine.advise(request.cloze, request.own, grammar=request.grammar)))


if __name__ == "__main__":
    main()
