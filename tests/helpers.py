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


def write(name, text):
    Path(name).write_text(text, encoding="utf-8")
    return Path(name)
