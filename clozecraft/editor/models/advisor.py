"""Keeps the model process working on whatever the editor needs next."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Any, Literal

from backends.interface import Progress, Span
from clozecraft.editor.background import load_dictionaries
from clozecraft.editor.models.notebook import Notebook, Question
from clozecraft.editor.models.process import ModelProcess, ProcessDiedError
from clozecraft.editor.models.protocol import Reply, Request, Wish
from clozecraft.settings import Settings

State = Literal["busy", "ready", "stopped", "failed"]
_MOST_DEATHS_IN_A_ROW = 3
_TIME_TO_DRAW = 0.04
"""Seconds in which the first candidates get onto the screen, before the model takes every core."""


class Advisor:
    def __init__(
        self,
        settings: Settings,
        next_question: Callable[[], Question | None],
        on_progress: Callable[[], None],
        on_answer: Callable[[], None],
        tell: Callable[[str], None],
    ) -> None:
        self.settings = settings
        self.compared: Settings | None = None
        """A second backend, whose candidates are shown beside the first's."""
        self.notebook = Notebook()
        self.process = ModelProcess()
        self.state: State = "busy"
        self.progress = Progress("Starting the model")
        self._next_question, self._tell = next_question, tell
        self._on_progress, self._on_answer = on_progress, on_answer
        self._wanted = asyncio.Event()
        self._task: asyncio.Task[None] | None = None
        self._wishes: list[tuple[Wish, asyncio.Future[Sequence[Span]]]] = []
        self._deaths = 0
        self._told: set[str] = set()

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

    async def choose_gaps(self, wish: Wish) -> Sequence[Span] | None:
        """None if there is no model to ask, or it stops before it answers."""
        if not self._task or self._task.done():
            return None
        answer: asyncio.Future[Sequence[Span]] = asyncio.Future()
        self._wishes.append((wish, answer))
        self.wake()
        either: list[asyncio.Future[Any]] = [answer, self._task]
        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        self._wishes.remove((wish, answer))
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
        """Returns only with an error."""
        self._report(Progress("Starting the model"))
        reply = await self.process.ask(Request(self.settings), self._report)
        await load_dictionaries()  # choosing among the answers needs them
        while not reply.error:
            self._wanted.clear()
            if waiting := next((pair for pair in self._wishes if not pair[1].done()), None):
                self._report(Progress("Choosing gaps"))
                request = Request(self.settings, wish=waiting[0])
                if not (reply := await self.process.ask(request, self._report)).error:
                    waiting[1].set_result(reply.spans)
            elif question := self._next_question():
                self._report(Progress("Finding options"))
                reply = await self.process.ask(question.request, self._report)
                reply = self._accept(question, reply)
                if question.request.first_look:
                    await asyncio.sleep(_TIME_TO_DRAW)
            else:
                self._set("ready")
                await self._idle()
        return reply

    def _accept(self, question: Question, reply: Reply) -> Reply:
        asked = question.request.settings
        if reply.error and asked != self.settings:
            # It is the compared backend that failed, or one that is no longer chosen.
            if asked == self.compared:
                self.compared = None
                self._tell(reply.error)
            reply = Reply()
        elif not reply.error:
            self._deaths = 0
            self.notebook.file(question, reply)
            if reply.note and reply.note not in self._told:
                self._told.add(reply.note)
                self._tell(reply.note)
        self._on_answer()
        return reply

    async def _idle(self) -> None:
        """It wakes in one step of the event loop, so that the model starts before the redraw."""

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
