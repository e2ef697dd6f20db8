"""`python -m training.benchmarks.speed`: one passage, against one fill-mask call per gap."""

import resource
import sys
import time
from collections.abc import Callable
from statistics import median

from backends.english.sentences import context
from backends.hub import fetch
from backends.interface import Cloze, Span
from clozecraft.cli.terminal import model_progress, new_app, run
from clozecraft.documents.reading import EXAMPLE, read_passage
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Passage
from clozecraft.gap_choice import choose_gaps
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Engine
from clozecraft.suggestions.filling import fill_passage
from clozecraft.text import words

PEER = "google-bert/bert-base-uncased"

app = new_app("Time 20 gaps in a 300-word passage, with the models already loaded.")


@app.command()
def speed(gaps: int = 20, runs: int = 7) -> None:
    text = read_passage(EXAMPLE).text
    text = text[: words(text)[299].end] + "."
    # A different opening and different gaps for each run, so that no read is served from a cache.
    exams = [_exam(f"{number}. {text}", gaps, seed=number) for number in range(runs + 1)]
    with model_progress() as report:
        engine = Engine(Settings(), report)
        engine.load()
        peer = fetch(PEER, report)
    ours = _seconds(lambda exam: fill_passage(exam, 0, engine), exams)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    gigabytes = peak / (1e9 if sys.platform == "darwin" else 1e6)

    from transformers import pipeline

    fill_mask = pipeline("fill-mask", model=str(peer), device="cpu")

    def call_per_gap(exam: Exam) -> None:
        cloze = exam.passages[0].cloze
        for gap in cloze.gaps:
            fill_mask(_peer_input(cloze, gap), top_k=10)

    theirs = _seconds(call_per_gap, exams)
    print(f"clozecraft, judge included: {ours:.2f} s, at most {gigabytes:.2f} GB")
    print(f"One fill-mask call per gap: {theirs:.2f} s, {theirs / ours:.1f} times as long")


def _exam(text: str, gaps: int, seed: int) -> Exam:
    passage = Passage(text)
    return edits.add_gaps(edits.add_passage(Exam(), passage), 0, choose_gaps(passage, gaps, seed))


def _peer_input(cloze: Cloze, gap: Span) -> str:
    """CDGP's input: three sentences with the gap masked, then the key."""
    text, (start, end) = cloze.text, context(cloze.text, gap, neighbours=1)
    return f"{text[start : gap.start]}[MASK]{text[gap.end : end]} [SEP] {text[gap.start : gap.end]}"


def _seconds(work: Callable[[Exam], object], exams: list[Exam]) -> float:
    """The median, after one run to warm up."""
    times = []
    for exam in exams:
        start = time.perf_counter()
        work(exam)
        times.append(time.perf_counter() - start)
    return median(times[1:])


if __name__ == "__main__":
    run(app)
