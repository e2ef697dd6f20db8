"""`python -m training.benchmarks.editor`: the real editor in a pseudo-terminal, on a huge exam."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from clozecraft.console.terminal import new_app, run
from clozecraft.documents.reading import EXAMPLE, read_passage
from clozecraft.exam import edits, storage
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.text import words

RIGHT, DOWN, PAGE_DOWN, BACKSPACE = "\x1b[C", "\x1b[B", "\x1b[6~", "\x7f"
KEYSTROKES = {
    "Next word": [RIGHT],
    "Next line": [DOWN],
    "Next gap": ["n"],
    "Lock, unlock": ["l"],
    "Remove a gap, undo": [" ", "u"],
}
IN_THE_OVERVIEW = {
    "Next row": [DOWN],
    "Next page": [PAGE_DOWN],
    "Lock, unlock": ["l"],
    "Remove a question, undo": ["-", "u"],
}
_BETWEEN_FRAMES = 0.05
"""Seconds after a frame in which another still counts as the same key's."""
_PAUSE = 0.125
"""Further seconds before the next key."""

app = new_app("Time start-up and keystrokes, from the key to the end of the frame that shows it.")


class Terminal:
    def __init__(self, exam: Path) -> None:
        self._screen, child = pty.openpty()
        termios.tcsetwinsize(child, (40, 140))
        own = {"COLUMNS": "140", "LINES": "40", "TERM": "xterm-256color"}
        # An installed program has its bytecode.
        own |= {"XDG_STATE_HOME": str(exam.parent), "PYTHONDONTWRITEBYTECODE": ""}
        self.editor = subprocess.Popen(
            [sys.executable, "-P", "-m", "clozecraft", str(exam)],
            stdin=child,
            stdout=child,
            stderr=child,
            env=os.environ | own,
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
        """Milliseconds until the frames that show it have been written."""
        self._read_until_quiet(_PAUSE)
        start = time.perf_counter()
        self.type(key)
        # A field moves the terminal's cursor before it draws, and a new one takes two frames.
        self.wait_for(r"\x1b\[[\d;]+m")
        return 1000 * (self._read_until_quiet(_BETWEEN_FRAMES) - start)

    def _read_until_quiet(self, seconds: float) -> float:
        last = time.perf_counter()
        while select.select([self._screen], [], [], seconds)[0]:
            os.read(self._screen, 1 << 16)
            last = time.perf_counter()
        return last


@app.command()
def start(repeats: int = 9) -> None:
    """From the command to the passage on screen. The first start, which compiles, is not timed."""
    with TemporaryDirectory() as folder:
        text, short, huge = (Path(folder) / name for name in ("a.txt", "a.cloze", "huge.cloze"))
        text.write_bytes(EXAMPLE.read_bytes())
        storage.save(_exam(300, 15), short)
        storage.save(_exam(5000, 1000), huge)
        for name, path in {"A text file": text, "An exam": short, "1,000 gaps": huge}.items():
            _report(name, [_first_screen(path) for _ in range(1 + repeats)][1:])


def _first_screen(path: Path) -> float:
    began = time.perf_counter()
    with closing(Terminal(path)) as terminal:
        terminal.wait_for("thirty")
        return 1000 * (time.perf_counter() - began)


@app.command()
def bank(questions: int = 10_000, repeats: int = 24) -> None:
    """Keystrokes in the overview, while the model and the rules are still checking the bank."""
    with TemporaryDirectory() as folder:
        storage.save(_bank(questions), path := Path(folder) / "bank.cloze")
        began = time.perf_counter()
        with closing(Terminal(path)) as terminal:
            terminal.wait_for("Distractors")
            print(f"Overview on screen: {time.perf_counter() - began:.2f} s")
            terminal.wait_for("Finding options")
            for name, keys in IN_THE_OVERVIEW.items():
                _report(name, [terminal.press(keys[n % len(keys)]) for n in range(repeats)])
            steps = [[*map(terminal.press, ("t", "abc"[n % 3], "\r"))] for n in range(repeats)]
            names = ("Open a row's options", "Type in them", "Enter them")
            for name, times in zip(names, zip(*steps, strict=True), strict=True):
                _report(name, [*times])
            terminal.press("/")
            typed = [*"tool", *[BACKSPACE] * 4]
            _report("Type a search", [terminal.press(typed[n % 8]) for n in range(repeats)])


@app.command()
def keys(size: int = 5000, gaps: int = 1000, repeats: int = 24) -> None:
    """Keystrokes in a long passage, while the model is still checking its gaps."""
    with TemporaryDirectory() as folder:
        storage.save(_exam(size, gaps), path := Path(folder) / "huge.cloze")
        with closing(Terminal(path)) as terminal:
            terminal.wait_for("Finding options")
            for name, keys in KEYSTROKES.items():
                _report(name, [terminal.press(keys[n % len(keys)]) for n in range(repeats)])
            terminal.press("e")
            terminal.wait_for("follow")
            _report(
                "Typing in the text", [terminal.press("x "[n % 6 == 0]) for n in range(repeats)]
            )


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


def _bank(questions: int) -> Exam:
    """Each question is a stretch of the example with a number, so that no two are the same."""
    text = " ".join(read_passage(EXAMPLE).text.split())
    spans, options = words(text), tuple(Option(w, "teacher") for w in ("apple", "river", "quickly"))
    passages = []
    for number in range(questions):
        first, *_, key, _, _, last = spans[number % (len(spans) - 12) :][:12]
        gap = Gap("", key.start - first.start, key.end - first.start, options)
        stem = f"{text[first.start : last.end]} in {number}."
        passages.append(Passage(stem, gaps=(gap,), question=True, tags=(f"Unit {number % 12}",)))
    return edits.add_passages(Exam(), passages)


def _report(name: str, times: list[float]) -> None:
    print(
        f"{name}: median {median(times):.0f} ms, 9 in 10 within {quantiles(times, n=10)[-1]:.0f} ms"
    )


if __name__ == "__main__":
    run(app)
