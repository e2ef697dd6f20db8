"""`python -m training.benchmarks.rankers`: the S-CNN-BiLSTM against its baselines."""

import time
from pathlib import Path
from typing import Annotated

from typer import Option

from backends.scnn.design import Design
from clozecraft.console.terminal import new_app, run
from training import flags
from training.data.corpus import READERS
from training.data.items import Item, sample
from training.schedule import Schedule

app = new_app("Train each design on SciQ, on RACE and on both, and print a row of scores for it.")

ROWS = {
    "distance": Design(architecture="distance"),
    "cnn": Design(architecture="cnn"),
    "bilstm": Design(architecture="bilstm", pooling="last"),
    "cnn-bilstm": Design(architecture="cnn-bilstm"),
    "full": Design(),
    "bert": Design(architecture="bert", embeddings="google/bert_uncased_L-2_H-128_A-2"),
    "last": Design(pooling="last"),
    "contextual": Design(embeddings="sentence-transformers/all-MiniLM-L6-v2", contextual=True),
}


@app.command()
def rankers(
    sciq: flags.Data = None,
    race: flags.Data = None,
    row: Annotated[list[str] | None, Option(help=f"{', '.join(ROWS)}. Repeatable.")] = None,
    vectors: Annotated[Path | None, Option(exists=True, help="Adds a row with this file.")] = None,
    split: str = "test",
    limit: Annotated[int, Option(help="Training questions from each set.")] = 12_000,
    scored: Annotated[int, Option(help="Questions to score from each set.")] = 500,
    epochs: int = 2,
    work: flags.Work = flags.WORK,
) -> None:
    """With both sets named, it trains on the two merged."""
    from backends.scnn.model import TrainedRanker
    from training.options import Pool
    from training.protocols import Protocols
    from training.recipes.scnn.negatives import with_negatives
    from training.recipes.scnn.recipe import train

    sets = [READERS[name](path) for name, path in (("sciq", sciq), ("race", race)) if path]

    def drawn(part: str, questions: int | None) -> list[Item]:
        return [item for splits in sets for item in sample(splits[part], questions)]

    pool = Pool([item for splits in sets for items in splits.values() for item in items])
    protocols = Protocols(drawn(split, scored), pool, seed=0)
    taught = drawn("train", limit)
    examples = with_negatives([*taught, *drawn("valid", 256)], "similar", work)
    designs = {name: ROWS[name] for name in row or ROWS}
    designs |= {"vectors": Design(embeddings=str(vectors))} if vectors else {}
    print(f"{len(taught):,} training questions; a pool of {len(pool.options):,} options")
    for name, design in designs.items():
        design = design.model_copy(update={"support": examples.has_support(len(taught))})
        start = time.perf_counter()
        # A BERT reads every candidate with its question, so it gets a fraction of the steps.
        slow = design.architecture in ("bert", "distance")
        schedule = Schedule(1, 8, 2e-4) if slow else Schedule(epochs, 32, 1e-3)
        network = train(design, examples, len(taught), schedule, work, 400 if slow else None)
        minutes = (time.perf_counter() - start) / 60
        for protocol, figures in protocols.score(TrainedRanker(design, network)).items():
            cells = " | ".join(f"{title} {figure}" for title, figure in figures.items())
            print(f"{name} | {minutes:.1f} min | {protocol} | {cells}", flush=True)


if __name__ == "__main__":
    run(app)
