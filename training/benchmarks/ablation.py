"""`python -m training.benchmarks.ablation`: each part of Text2Text, on the same training gaps."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from backends.text2text.prompts import Prompt, Target
from clozecraft.authoring.engine import Engine
from clozecraft.console.terminal import new_app, run
from clozecraft.settings import Settings
from training import flags
from training.data.corpus import read_corpus
from training.data.items import count_gaps, sample
from training.display import console
from training.new_model import describe, new_model
from training.recipes.text2text.hardware import SMALL
from training.recipes.text2text.plan import BART, Method, Plan, Task, learning_rate
from training.recipes.text2text.recipe import train
from training.schedule import Schedule
from training.scoring import ranked_words, score

app = new_app("Train and score one model for each row. A stopped run goes on where it was.")

_COLUMNS = ["P@1", "F1@3", "MRR@10", "Raw: has the key", "Raw: repeats"]


def plans(folder: Path, base: str, epochs: int) -> dict[str, Plan]:
    schedule = Schedule(epochs, 8, learning_rate("t5", Method.LORA))
    plain = Plan(base, Method.LORA, Prompt(target=Target.ROW), schedule)
    bart_schedule = replace(schedule, learning_rate=learning_rate("bart", Method.LORA))
    return {
        "plain": plain,
        "augmentation": replace(plain, prompt=Prompt(target=Target.ROW, candidates=5)),
        "df": replace(plain, tasks=(Task.DF,)),
        "cta": replace(plain, tasks=(Task.CTA,)),
        "df-cta": replace(plain, tasks=(Task.DF, Task.CTA)),
        "pkl": replace(
            plain,
            base=str(folder / "plain"),
            schedule=replace(schedule, epochs=0),
            pkl_epochs=1,
            pkl_model=base,
        ),
        "single-target": replace(plain, prompt=Prompt(target=Target.SINGLE)),
        "bart": replace(plain, base=BART, schedule=bart_schedule),
    }


@app.command()
def ablation(
    cloth: Annotated[Path, typer.Option(exists=True, help="The makers' folder or archive.")],
    base: str = SMALL,
    gaps: Annotated[int, typer.Option(min=1, help="To train on.")] = 1000,
    scored: Annotated[int, typer.Option(min=1, help="Held-out gaps to score.")] = 400,
    epochs: Annotated[int, typer.Option(min=1)] = 1,
    row: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only these.")] = None,
    work: flags.Work = flags.WORK,
) -> None:
    # Every row learns from CLOTH's validation split, which the candidates' model has not memorised.
    corpus = read_corpus({"cloth": cloth}, limit=gaps, memorised={"cloth train"})
    items = sample(corpus.valid, scored)
    corpus = replace(corpus, valid=items[:4])  # only to watch the loss
    folder = work.resolve() / f"ablation-{Path(base).name}-{gaps}-{epochs}"
    caption = f"{count_gaps(corpus.train):,} gaps trained on, {count_gaps(items):,} scored"
    table = Table("", *_COLUMNS, caption=caption)
    for name, plan in plans(folder, base, epochs).items():
        if row and name not in row:
            continue
        if not (folder / name).exists():
            manifest = describe("text2text", plan.base, corpus, plan.schedule, None)
            with new_model(folder / name) as out:
                train(corpus, plan, manifest, work, out)
        engine = Engine(Settings("text2text", model=str(folder / name)))
        ranked, raw = list[list[str]](), list[list[str]]()
        for item in items:
            ranked += ranked_words(engine, item.cloze)
            raw += engine.pipeline.raw_outputs(item.cloze) or []
        figures = score(items, ranked, raw)
        cells = [str(figures[column]) for column in _COLUMNS]
        console.print(name, *cells, sep=" | ")
        table.add_row(name, *cells)
    Console().print(table)


if __name__ == "__main__":
    run(app)
