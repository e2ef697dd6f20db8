"""Drives the editor as a teacher does, with the fake backend in a real child process."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from helpers import FAKE, exam_of
from textual import events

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

    async def answer(self, text):
        """Replace what a dialog's field holds, and accept."""
        self.app.focused.value = text
        await self.press("enter")

    async def click(self, text, offset=0, **options):
        await self.see(text)
        y, line = next((y, line) for y, line in enumerate(self.screen.split("\n")) if text in line)
        await self.pilot.click(offset=(line.index(text) + offset, y), **options)
        await self.pilot.pause()

    async def until(self, condition):
        try:
            async with asyncio.timeout(30):
                while not condition():
                    await self.pilot.pause(0.02)
        except TimeoutError:
            raise AssertionError(f"It never happened. {self.told}\n{self.screen}") from None

    async def see(self, text):
        await self.until(lambda: text in self.screen)

    async def settled(self):
        advisor = self.app.advisor
        await self.until(lambda: advisor.state == "ready" and not self.session.next_question())
        await self.pilot.pause()


@asynccontextmanager
async def editing(source=TEXT, size=(80, 24)):
    """`source` is marked text, a path, or None for the first screen."""
    if isinstance(source, str):
        document = Document(exam_of(source))
    else:
        document = source and Document.open(source)
    async with Editor(FAKE, document).run_test(size=size) as pilot:
        await pilot.pause()
        yield Teacher(pilot)


def saved_exam():
    exam = edits.fill(exam_of(TEXT), {"g1": ["sank", "broke", "stayed"], "g2": ["a", "b", "c"]})
    storage.save(exam, path := Path("exam.cloze"))
    return path
