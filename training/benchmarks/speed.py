"""`python -m training.benchmarks.speed`: one passage, against one library call per gap."""

import resource
import sys
import time
from collections.abc import Callable
from statistics import median

from backends.english.sentences import context
from backends.hub import fetch
from backends.interface import Cloze, ModelChoice, Span
from backends.text2text.backend import Text2TextBackend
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
def default(gaps: int = 20, runs: int = 7) -> None:
    """What `generate` does with no flags, against a fill-mask call per gap."""
    exams = _exams(gaps, runs)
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


@app.command()
def text2text(gaps: int = 20, runs: int = 5, top: int = 10) -> None:
    """The bundled model against a `generate` call per gap, with the same inputs and beams."""
    import torch

    from backends.text2text.search import SPARE_BEAMS
    from backends.text2text.vocabulary import MAX_WORD_PIECES

    exams = _exams(gaps, runs)
    with model_progress() as report:
        model = Text2TextBackend(ModelChoice(), report).generator()
    # The inputs hold cgr's candidates, which both sides get for nothing.
    asked = {cloze: model.questions(cloze) for cloze in (e.passages[0].cloze for e in exams)}
    ours = _seconds(
        lambda exam: model.answer(asked[c := exam.passages[0].cloze], c.keys, top), exams
    )

    def call_per_gap(exam: Exam) -> None:
        for question in asked[exam.passages[0].cloze]:
            ids = torch.tensor([model.network.vocabulary.source(question.source)])
            model.network.model.generate(
                ids.to(model.network.model.device),
                num_beams=top + SPARE_BEAMS,
                num_return_sequences=top,
                max_new_tokens=MAX_WORD_PIECES + 1,
                length_penalty=0.0,
            )

    theirs = _seconds(call_per_gap, exams)
    whole = _seconds(
        lambda exam: model.generate(exam.passages[0].cloze, top), _exams(gaps, runs, "*")
    )
    print(f"clozecraft: {ours:.2f} s, or {whole:.2f} s with finding the candidates")
    print(f"One generate call per gap: {theirs:.2f} s, {theirs / ours:.1f} times as long")


def _exams(gaps: int, runs: int, opening: str = "") -> list[Exam]:
    text = read_passage(EXAMPLE).text
    text = text[: words(text)[299].end] + "."
    # A different opening and different gaps for each run, so that no read is served from a cache.
    return [_exam(f"{opening}{number}. {text}", gaps, seed=number) for number in range(runs + 1)]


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
