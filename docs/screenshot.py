"""Makes the README's pictures from the real editor and model: `python docs/screenshot.py`."""

import asyncio
import os
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import pypdfium2

from clozecraft.editor.app import Editor
from clozecraft.editor.document import Document
from clozecraft.exam.model import Exam
from clozecraft.exports.formats import FORMATS, export
from clozecraft.settings import Settings

DOCS = Path(__file__).parent


async def edit_the_example() -> Exam:
    editor = Editor(Settings(), document := Document.example())
    async with editor.run_test(size=(116, 30)) as pilot:

        async def until(done: Callable[[], object]) -> None:
            async with asyncio.timeout(300):
                while not done():
                    await pilot.pause(0.2)

        await pilot.press("a", "enter")
        await until(lambda: editor.bench and (gap := editor.bench.session.gap) and gap.distractors)
        await pilot.press(*"n" * 8)
        await until(lambda: editor.advisor.state == "ready")
        save_screen(editor, "editor.svg")
        await pilot.press("o", "up", "up", "up", "enter", "end")
        await pilot.pause(1)
        save_screen(editor, "overview.svg")
        return document.exam


def save_screen(editor: Editor, name: str) -> None:
    svg = editor.export_screenshot(title="clozecraft", simplify=True)
    # The picture must not make its viewer fetch a font.
    svg = re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    (DOCS / name).write_text(svg, encoding="utf-8")


def save_sheet(exam: Exam) -> None:
    sheet, _ = export(exam, FORMATS["pdf"])
    page = pypdfium2.PdfDocument(sheet)[0].render(scale=1.4, grayscale=True)
    page.to_pil().quantize(16).save(DOCS / "sheet.png", optimize=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        save_sheet(asyncio.run(edit_the_example()))
