"""Drives the editor as a teacher does, with the fake backend."""

import asyncio
import re
import time
from contextlib import asynccontextmanager
from pathlib import Path

from helpers import FAKE, exam_of
from own_process import OwnProcess
from textual import events
from textual._xterm_parser import XTermParser

from clozecraft.editor.app import Editor
from clozecraft.editor.document import Document
from clozecraft.exam import edits, storage

TEXT = "The harbour\n\nThe boats [[left]] at dawn. By noon the sky had [[turned]] black."


class Teacher:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def session(self):
        return self.app.bench.session

    @property
    def exam(self):
        return self.session.exam

    @property
    def screen(self):
        return "\n".join(
            strip.text.rstrip() for strip in self.app.screen._compositor.render_strips()
        )

    @property
    def told(self):
        return " ".join(note.message for note in self.app._notifications)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def paste(self, text):
        self.app.post_message(events.Paste(text))
        await self.pilot.pause()

    async def type(self, text):
        """All at once, as a quick typist's keys arrive. After a tab or enter they look up."""
        for burst in re.findall(r"[^\r\t]*[\r\t]?", text)[:-1]:
            for event in XTermParser().feed(burst):
                self.app.post_message(event)
            await self.pilot.pause()
            await self.pilot.pause()

    async def answer(self, text):
        """Replace what a dialog's field holds, and accept."""
        await self.until(lambda: hasattr(self.app.focused, "value"))
        self.app.focused.value = text
        await self.press("enter")

    async def choose(self, start):
        """Pick the line of a dialog's list that begins so."""
        listing = self.app.focused
        lines = [str(option.prompt) for option in listing.options]
        listing.highlighted = [line.startswith(start) for line in lines].index(True)
        await self.press("enter")

    async def click(self, text, offset=0, **options):
        await self.see(text)
        y, line = next((y, line) for y, line in enumerate(self.screen.split("\n")) if text in line)
        await self.pilot.click(offset=(line.index(text) + offset, y), **options)
        await self.pilot.pause()

    async def until(self, condition):
        """Ask ever less often: the model's process has a low priority, and would be starved."""
        started = time.monotonic()
        try:
            async with asyncio.timeout(180):
                while not condition():
                    await self.pilot.pause(0.02 + (time.monotonic() - started) / 15)
        except TimeoutError:
            raise AssertionError(f"It never happened. {self.told}\n{self.screen}") from None

    async def see(self, text):
        await self.until(lambda: text in self.screen)

    async def settled(self):
        advisor = self.app.advisor
        await self.until(lambda: advisor.state == "ready" and not self.session.next_question())
        await self.pilot.pause()


@asynccontextmanager
async def editing(source=TEXT, size=(80, 24), settings=FAKE, child=False):
    """`source` is marked text, a path, or None for the first screen.

    With `child` the model has a process of its own, as it has for a teacher.
    """
    if isinstance(source, str):
        document = Document(exam_of(source))
    else:
        document = source and Document.open(source)
    editor = Editor(settings, document)
    if not child:
        editor.advisor.process = OwnProcess()
    async with editor.run_test(size=size) as pilot:
        await pilot.pause()
        yield Teacher(pilot)


def saved_exam():
    exam = edits.fill(exam_of(TEXT), {"g1": ["sank", "broke", "stayed"], "g2": ["a", "b", "c"]})
    storage.save(exam, path := Path("exam.cloze"))
    return path
