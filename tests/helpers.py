import signal
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from hypothesis import strategies as st
from typer.testing import CliRunner

from clozecraft.documents.marks import parse_marks
from clozecraft.documents.reading import parse_passage
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.settings import Settings
from clozecraft.text import one_line

KILLED = 9 if sys.platform == "win32" else -9
"""The status of a process after `os.kill(pid, 9)`."""
ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "passage.txt"
FAKE = Settings(backend="fake", judge="fake", rater=None)
HARBOUR = (
    "The harbour\n\n"
    "The boats [[left|sank|broke|stayed]] at dawn. Nobody had [[forecast|told|meant|sold]] a "
    "storm, so the crews were in [[high|tall|upper|steep]] spirits.\n\nBy noon the sky was black."
)
SYNTAX = [*"&<>{}[]~#\\=%$():;|^@-8x0*/'\"é日😀 ", "&amp;", "]]>", "[[1]]", "{#1}", "www.", "<br>"]
AWKWARD = st.lists(st.sampled_from(SYNTAX), min_size=1, max_size=8).map("".join).map(one_line)

OFFLINE = ("--backend", "fake", "--judge", "fake", "--rater", "none")


class Result(NamedTuple):
    status: int
    out: str
    err: str


def cloze(marked):
    return parse_marks(marked, "test").cloze


def run_app(app, *arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def exam_of(*texts):
    exam = Exam()
    for text in texts:
        exam = edits.add_passage(exam, parse_passage(text, "test"))
    return exam


def described():
    exam = edits.set_details(exam_of(HARBOUR), "Boats & <storms>", "Year 9 / Unit 4", ["B1"])
    exam = edits.set_feedback(exam, "g1", {"left": "Yes: 100%.", "sank": "Not yet!"})
    return edits.set_marks(exam, "g2", 2)


def exam_around(before, key, distractor, feedback):
    """An exam with any text at all, which marks could not express."""
    text = f"{before} is {key} here."
    start = len(before) + 4
    options = (Option(distractor, "teacher", feedback), Option("plain word", "model"))
    gap = Gap("g1", start, start + len(key), options, feedback=feedback)
    return Exam(next_id=2, passages=(Passage(text, gaps=(gap,)),))


def keys(exam):
    return [passage.key(gap) for passage, gap in exam.gaps()]


def distractors(exam, number=0):
    return [option.text for option in list(exam.gaps())[number][1].distractors]


def marked(passages):
    """Each passage with its gaps as marks. = is a second right answer, and @ the key's place."""
    texts = []
    for passage in passages:
        text = passage.text
        for gap in reversed(passage.gaps):
            options = [
                passage.key(gap),
                *("=" * o.right + o.text for o in (*gap.distractors, *gap.answers)),
            ]
            place = "" if gap.key_place is None else f"@{gap.key_place}"
            text = f"{text[: gap.start]}[[{'|'.join(options)}{place}]]{text[gap.end :]}"
        texts.append(text)
    return texts


def write(name, text):
    Path(name).write_text(text, encoding="utf-8", newline="")
    return Path(name)


# Windows can send Ctrl+C only to a whole console. There a thread raises it, as Windows' own would.
_INTERRUPTIBLE = """
import os, signal, threading, time

def wait():
    while not os.path.exists(".interrupt"):
        time.sleep(0.02)
    signal.raise_signal(signal.SIGINT)

threading.Thread(target=wait, daemon=True).start()
import clozecraft.__main__
"""


def start(*arguments):
    """`clozecraft` in a process of its own."""
    program = ["-c", _INTERRUPTIBLE] if sys.platform == "win32" else ["-m", "clozecraft"]
    command, pipe = [sys.executable, *program, *arguments], subprocess.PIPE
    return subprocess.Popen(command, stdout=pipe, stderr=pipe, encoding="utf-8")


def interrupt(child):
    if sys.platform == "win32":
        Path(".interrupt").touch()
    else:
        child.send_signal(signal.SIGINT)
