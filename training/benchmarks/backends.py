"""`python -m training.benchmarks.backends`: one backend on one passage, already loaded."""

import time
from collections.abc import Callable
from statistics import median

from backends.interface import ModelChoice
from backends.scnn.backend import ScnnBackend
from backends.text2text.backend import Text2TextBackend
from clozecraft.authoring.aim import GapRequest
from clozecraft.authoring.placing import place_gaps
from clozecraft.console.terminal import model_progress, new_app, run
from clozecraft.documents.reading import EXAMPLE, read_passage
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Passage
from clozecraft.text import words
from training.lexicon import common_words

app = new_app("Time 20 gaps in a 300-word passage, with the models already loaded.")


@app.command()
def scnn(gaps: int = 20, candidates: int = 40, runs: int = 7) -> None:
    """Every gap of every run has other candidates."""
    with model_progress() as report:
        ranker = ScnnBackend(ModelChoice(), report).ranker()
    unused = iter(common_words())

    def rank(exam: Exam) -> None:
        cloze = exam.passages[0].cloze
        ranker.score(cloze, [[next(unused) for _ in range(candidates)] for _ in cloze.gaps])

    print(f"{gaps} gaps × {candidates} candidates: {_seconds(rank, _exams(gaps, runs)):.2f} s")


@app.command()
def text2text(gaps: int = 20, runs: int = 5, top: int = 10) -> None:
    """The bundled model against a `generate` call per gap, with the same inputs and beams."""
    import torch

    from backends.text2text.search import SPARE_BEAMS
    from backends.text2text.vocabulary import MAX_WORD_PIECES

    exams = _exams(gaps, runs)
    with model_progress() as report:
        model = Text2TextBackend(ModelChoice(), report).load()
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
    exam = edits.add_passage(Exam(), passage)
    return edits.add_gaps(exam, 0, place_gaps(exam, passage, GapRequest(count=gaps, seed=seed)))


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
