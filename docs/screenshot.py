"""Makes the README's picture from the real editor and model: `python docs/screenshot.py`."""

import asyncio
import os
import re
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from clozecraft.editor.app import Editor
from clozecraft.editor.document import Document
from clozecraft.settings import Settings


async def screenshot() -> str:
    editor = Editor(Settings(), Document.example())
    async with editor.run_test(size=(110, 30)) as pilot:

        async def until(done: Callable[[], object]) -> None:
            async with asyncio.timeout(300):
                while not done():
                    await pilot.pause(0.2)

        await pilot.press("a", "enter")
        await until(lambda: editor.bench and (gap := editor.bench.session.gap) and gap.distractors)
        await pilot.press(*"n" * 8)
        await until(lambda: editor.advisor.state == "ready")
        return editor.export_screenshot(title="clozecraft", simplify=True)


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = folder
        # The picture must not make its viewer fetch a font.
        svg = re.sub(r"@font-face \{.*?\}", "", asyncio.run(screenshot()), flags=re.DOTALL)
    svg = svg.replace("<svg ", '<svg xml:space="preserve" ', 1)
    Path(__file__).with_name("editor.svg").write_text(svg, encoding="utf-8")
