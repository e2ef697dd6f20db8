"""Keeps the model process working on whatever the editor needs next."""

import asyncio
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal

from backends.errors import BackendError
from backends.interface import Progress
from clozecraft.authoring.engine import Engine
from clozecraft.editor.background import load_dictionaries
from clozecraft.editor.models.advice_cache import AdviceCache
from clozecraft.editor.models.process import ModelProcess, ProcessDiedError
from clozecraft.editor.models.protocol import Advise, Draft, FindGaps, FirstLook, Load, Reply
from clozecraft.exam.model import Gap
from clozecraft.settings import Settings

State = Literal["busy", "ready", "stopped", "failed"]
_MOST_DEATHS_IN_A_ROW = 3
_TIME_TO_DRAW = 0.04
"""Seconds in which the first candidates get onto the screen, before the model takes every core."""


class Advisor:
    def __init__(
        self,
        settings: Settings,
        next_question: Callable[[], Advise | FirstLook | None],
        on_progress: Callable[[], None],
        on_answer: Callable[[], None],
        tell: Callable[[str], None],
    ) -> None:
        self.settings = settings
        self.compared: Settings | None = None
        """A second backend, whose candidates are shown beside the first's."""
        self.cache = AdviceCache()
        self.process = ModelProcess()
        self.state: State = "busy"
        self.progress = Progress("Starting the model")
        self._next_question, self._tell = next_question, tell
        self._on_progress, self._on_answer = on_progress, on_answer
        self._wanted = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._orders: list[tuple[FindGaps | Draft, asyncio.Future[Reply]]] = []
        self._deaths = 0
        self._told: set[str] = set()

    @property
    def addresses(self) -> list[str]:
        """The servers that get the teacher's text."""
        used = filter(None, (self.settings, self.compared))
        return list(dict.fromkeys(address for one in used for address in _addresses(one)))

    def start(self) -> None:
        """Start, or start again after a failure or `stop`."""
        if self._task is None or self._task.done():
            self._deaths = 0
            self._report(Progress("Starting the model"))
            self._task = asyncio.create_task(self._run())
        self.wake()

    def wake(self) -> None:
        """The exam or the cursor has changed."""
        self._wanted.set()

    def will_fill(self, gap: Gap) -> bool:
        return gap.pending and self.state == "busy"

    async def order(self, request: FindGaps | Draft) -> Reply | None:
        """Ask before anything else. Return None if the model is stopped, or stops meanwhile."""
        if not self._task or self._task.done():
            return None
        answer: asyncio.Future[Reply] = asyncio.Future()
        self._orders.append((request, answer))
        self.wake()
        either: list[asyncio.Future[Any]] = [answer, self._task]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        self._orders.remove((request, answer))
        return answer.result() if answer.done() else None

    async def stop(self) -> None:
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])
        await self.process.stop()
        self._set("stopped")

    async def _run(self) -> None:
        while True:
            try:
                reply = await self._serve()
            except (ProcessDiedError, OSError):
                await self.process.stop()
                self._deaths += 1
                if self._deaths < _MOST_DEATHS_IN_A_ROW:
                    self._tell("The model stopped unexpectedly and is restarting. Nothing is lost.")
                    continue
                reply = Reply(error="The model keeps stopping; memory may be short.")
            self._set("failed")
            self._tell(f"{reply.error} You can still type options and export. Ctrl+R tries again.")
            return

    async def _serve(self) -> Reply:
        """Answer what is wanted until something fails, and return that reply."""
        self._report(Progress("Starting the model"))
        reply = await self.process.ask(Load(self.settings), self._report)
        await load_dictionaries()  # choosing among the answers needs them
        while not reply.error:
            self._wanted.clear()
            if waiting := next((pair for pair in self._orders if not pair[1].done()), None):
                is_draft = isinstance(waiting[0], Draft)
                self._report(Progress("Drafting feedback" if is_draft else "Choosing gaps"))
                if not (reply := await self.process.ask(waiting[0], self._report)).error:
                    waiting[1].set_result(reply)
            elif question := self._next_question():
                self._report(Progress("Finding options"))
                reply = await self.process.ask(question, self._report)
                reply = self._accept(question, reply)
                if isinstance(question, FirstLook):
                    await asyncio.sleep(_TIME_TO_DRAW)
            else:
                self._set("ready")
                await self._idle()
        return reply

    def _accept(self, question: Advise | FirstLook, reply: Reply) -> Reply:
        asked = question.settings
        if reply.error and asked != self.settings:
            # It is the compared backend that failed, or one that is no longer chosen.
            if asked == self.compared:
                self.compared = None
                self._tell(reply.error)
            reply = Reply()
        elif not reply.error:
            self._deaths = 0
            self.cache.file(question, reply)
            if reply.note and reply.note not in self._told:
                self._told.add(reply.note)
                self._tell(reply.note)
        self._on_answer()
        return reply

    async def _idle(self) -> None:
        """Wait for work. Waking takes one step of the loop, so it comes before the redraw."""

        def ended(watch: asyncio.Task[None]) -> None:
            if not watch.cancelled():
                self.wake()

        dying = asyncio.create_task(self.process.watch())
        dying.add_done_callback(ended)
        try:
            await self._wanted.wait()
            if dying.done():
                dying.result()
        finally:
            dying.cancel()

    def _report(self, progress: Progress) -> None:
        self.progress, self.state = progress, "busy"
        self._on_progress()

    def _set(self, state: State) -> None:
        if state != self.state:
            self.state = state
            self._on_progress()


@lru_cache(maxsize=8)
def _addresses(settings: Settings) -> list[str]:
    """The usual models have none, and opening their backends would delay the first screen."""
    try:
        return [] if settings == Settings() else Engine(settings).addresses
    except BackendError:
        return []  # the model's process fails alike, before it sends anything
