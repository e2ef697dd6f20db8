"""`python -m training.benchmarks.editor`: the real editor in a pseudo-terminal, on a huge exam."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from clozecraft.cli.terminal import new_app, run
from clozecraft.documents.reading import EXAMPLE, read_passage
from clozecraft.exam import edits, storage
from clozecraft.exam.model import Exam, Passage
from clozecraft.text import words

RIGHT, DOWN = "\x1b[C", "\x1b[B"
KEYSTROKES = {
    "Next word": [RIGHT],
    "Next line": [DOWN],
    "Next gap": ["n"],
    "Lock, unlock": ["l"],
    "Remove a gap, undo": [" ", "u"],
}
_PAUSE = 0.15
"""Seconds between keystrokes."""

app = new_app("Time start-up and keystrokes, from the key to the end of the frame that shows it.")


class Terminal:
    def __init__(self, exam: Path) -> None:
        self._screen, child = pty.openpty()
        termios.tcsetwinsize(child, (40, 140))
        size = {"COLUMNS": "140", "LINES": "40"}
        self.editor = subprocess.Popen(
            [sys.executable, "-P", "-m", "clozecraft", str(exam)],
            stdin=child,
            stdout=child,
            stderr=child,
            env=os.environ | size | {"TERM": "xterm-256color", "XDG_STATE_HOME": str(exam.parent)},
        )

    def close(self) -> None:
        self.editor.kill()
        self.editor.wait()

    def type(self, key: str) -> None:
        os.write(self._screen, key.encode())

    def settle(self) -> None:
        self._read_until_quiet(0.5)

    def wait_for(self, text: str) -> None:
        """`text` is a regular expression."""
        seen = b""
        while not re.search(text.encode(), seen):
            if not select.select([self._screen], [], [], 120)[0]:
                raise TimeoutError(f"the editor never showed {text!r}")
            seen = seen[-100:] + os.read(self._screen, 1 << 16)

    def press(self, key: str) -> float:
        """Milliseconds until the next frame has been written."""
        self._read_until_quiet(_PAUSE)
        start = time.perf_counter()
        self.type(key)
        select.select([self._screen], [], [], 5)
        return 1000 * (self._read_until_quiet(0.004) - start)

    def _read_until_quiet(self, seconds: float) -> float:
        last = time.perf_counter()
        while select.select([self._screen], [], [], seconds)[0]:
            os.read(self._screen, 1 << 16)
            last = time.perf_counter()
        return last


@app.command()
def keys(size: int = 5000, gaps: int = 1000, repeats: int = 40) -> None:
    with TemporaryDirectory() as folder:
        storage.save(_exam(size, gaps), path := Path(folder) / "huge.cloze")
        start = time.perf_counter()
        terminal = Terminal(path)
        try:
            terminal.wait_for("thirty")
            print(f"Passage on screen: {time.perf_counter() - start:.2f} s")
            terminal.wait_for("is ready")
            for name, keys in KEYSTROKES.items():
                _report(name, [terminal.press(keys[n % len(keys)]) for n in range(repeats)])
            terminal.press("e")
            terminal.wait_for("follow")
            _report(
                "Typing in the text", [terminal.press("x "[n % 6 == 0]) for n in range(repeats)]
            )
        finally:
            terminal.close()


@app.command()
def new_gap(repeats: int = 12) -> None:
    """From the space bar to a new gap's first candidates, and to the judge's verdict on them."""
    with TemporaryDirectory() as folder:
        storage.save(_exam(300, 1), path := Path(folder) / "short.cloze")
        terminal = Terminal(path)
        try:
            terminal.wait_for("━")
            times: dict[str, list[float]] = {"First candidates": [], "With the verdict": []}
            for _ in range(repeats):
                for key in 7 * [RIGHT]:
                    terminal.press(key)
                terminal.settle()
                start = time.perf_counter()
                terminal.type(" ")
                for own, sign in zip(times.values(), (r" … [a-zA-Z]{2}", "━"), strict=True):
                    terminal.wait_for(sign)
                    own.append(1000 * (time.perf_counter() - start))
            for name, own in times.items():
                _report(name, own)
        finally:
            terminal.close()


def _exam(size: int, gaps: int) -> Exam:
    example = read_passage(EXAMPLE).text
    text = "\n\n".join([example] * (size // len(words(example)) + 1))
    spans = words(text)[:size]
    exam = edits.add_passage(Exam(), Passage(text[: spans[-1].end]))
    exam = edits.add_gaps(exam, 0, spans[3 :: size // gaps][:gaps])
    return edits.fill(exam, {gap.id: ["apple", "river", "quickly"] for _, gap in exam.gaps()})


def _report(name: str, times: list[float]) -> None:
    print(
        f"{name}: median {median(times):.0f} ms, 9 in 10 within {quantiles(times, n=10)[-1]:.0f} ms"
    )


if __name__ == "__main__":
    run(app)
