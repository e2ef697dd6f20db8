"""A trained model's folder: its record, its appearing whole, and the report on it."""

import gc
import shutil
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from rich.table import Table

from backends.errors import ClozecraftError
from backends.hub import fetch
from backends.library import remember
from backends.manifest import Manifest, Recipe, read_manifest
from clozecraft.authoring.engine import Engine
from clozecraft.console.terminal import model_progress
from clozecraft.settings import Settings
from clozecraft.text import count
from training import flags
from training.data.corpus import Corpus
from training.data.items import count_gaps, listed_words
from training.display import console, track
from training.metrics import gap_scores, summarise
from training.processes import is_main_process
from training.schedule import Schedule
from training.scoring import ranked_words
from training.verdict import too_little, verdict


def lasting_name(model: str) -> str:
    """A path is made absolute, because the new model will refer to it."""
    return str(Path(model).resolve()) if Path(model).exists() else model


def base_name(base: str, bundled: Path) -> str:
    return str(bundled) if base == flags.BUNDLED else lasting_name(base)


def fetch_base(model: str) -> Path:
    with model_progress() as report:
        return fetch(model, report)


def describe(
    recipe: Recipe,
    base: str,
    corpus: Corpus,
    schedule: Schedule,
    earlier: Manifest | None,
    research_data: bool = False,
) -> Manifest:
    """The data of an `earlier` model, and its terms, pass on to the new one."""
    console.print("Gaps: " + ", ".join(f"{name} {gaps:,}" for name, gaps in corpus.gaps.items()))
    if warning := too_little(count_gaps(corpus.valid)):
        console.print(warning)
    inherited = research_data or bool(earlier and earlier.research_data)
    return Manifest(
        recipe=recipe,
        is_examiner=bool(earlier and earlier.is_examiner),
        base=base,
        research_data=corpus.research_data or inherited,
        data=Counter(earlier.data if earlier else {}) + Counter(corpus.gaps),
        epochs=schedule.epochs,
        seed=schedule.seed,
        settings={"batch": schedule.batch, "learning_rate": schedule.learning_rate},
    )


def check_new(out: Path) -> None:
    if out == Path("-"):
        raise ClozecraftError("A model cannot go to standard output. Name a new folder.")
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ClozecraftError(f"{out} already exists. Choose a new folder.")


@contextmanager
def new_model(out: Path) -> Iterator[Path]:
    """A folder for the main process to write in. `out` appears only when it is whole."""
    out = out.resolve()
    unfinished = out.with_name(f".{out.name}.unfinished")
    if not is_main_process():
        yield unfinished
        return
    shutil.rmtree(unfinished, ignore_errors=True)
    unfinished.mkdir(parents=True)
    try:
        yield unfinished
        if out.exists():
            out.rmdir()
        unfinished.rename(out)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)


def report_on(out: Path, before: str | None, corpus: Corpus) -> None:
    """List the new model, and score it and the starting one, loaded as any user would.

    A ranker has no starting model, and is scored against going without it.
    """
    if not is_main_process() or not (manifest := read_manifest(out)):
        return
    remember(out)
    console.print(f"Saved the model in {out}.")
    teachers = listed_words(corpus.compared)
    table = Table(count(len(teachers), "held-out gap"), "P@1", "F1@3", "MRR@10")
    scores = []
    if before:
        systems = [Settings(manifest.recipe, model=model) for model in (before, str(out))]
    else:
        plain = Settings(research_data=manifest.research_data)
        systems = [plain, replace(plain, ranker=manifest.recipe, ranker_model=str(out))]
    for label, settings in zip(("Before", "After"), systems, strict=True):
        gc.collect()  # the last model may still hold the GPU
        engine = Engine(settings)
        ranked = [
            words
            for item in track(corpus.compared, label, len(corpus.compared))
            for words in ranked_words(engine, item.cloze)
        ]
        figures = summarise(ranked, teachers)
        table.add_row(label, *(str(figures[name]) for name in ("P@1", "F1@3", "MRR@10")))
        scores.append([gap_scores(*pair)["MRR@10"] for pair in zip(ranked, teachers, strict=True)])
    console.print(table)
    left = sum(len(review.left) for item in corpus.compared for review in item.reviews)
    if 2 * left > sum(map(len, teachers)):
        console.print("A model chose most of these gaps' distractors, which favours that model.")
    console.print(verdict(scores[0], scores[1], manifest.flags(out)))
