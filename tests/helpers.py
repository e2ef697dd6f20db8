from pathlib import Path
from typing import NamedTuple

from typer.testing import CliRunner

from clozecraft.documents.marks import parse_marks
from clozecraft.documents.reading import parse_passage
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.settings import Settings

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "examples" / "passage.txt"
FAKE = Settings(backend="fake", judge="fake")
HARBOUR = (
    "The harbour\n\n"
    "The boats [[left|sank|broke|stayed]] at dawn. Nobody had [[forecast|told|meant|sold]] a "
    "storm, so the crews were in [[high|tall|upper|steep]] spirits.\n\nBy noon the sky was black."
)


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


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)
