"""`python -m training.finetune RECIPE ...` trains a model and writes it to a folder."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_cache_path

from backends.errors import ClozecraftError
from backends.hub import fetch
from backends.manifest import Manifest
from clozecraft.cli.terminal import model_progress, new_app, run
from training.data.corpus import Corpus, read_corpus
from training.display import console

app = new_app("Train a model. A stopped run goes on where it was when you repeat its command.")

ROBERTA = "FacebookAI/roberta-base"
WORK = user_cache_path("clozecraft") / "training"

Out = Annotated[Path, typer.Option("--out", "-o", help="A new folder for the model.")]
Data = Annotated[Path | None, typer.Option(exists=True, help="The makers' folder or archive.")]
File = Annotated[Path, typer.Option(exists=True, dir_okay=False, help="The makers' file.")]
Base = Annotated[str, typer.Option(help="A masked language model: a hub name or a folder.")]
Epochs = Annotated[int, typer.Option(min=1)]
Limit = Annotated[int | None, typer.Option(min=1, help="Passages per split, for a trial run.")]
Work = Annotated[Path, typer.Option(help="Where cached states and checkpoints are kept.")]


@app.command()
def cgr(
    out: Out,
    cloth: Data = None,
    mcq: Data = None,
    mcql: Data = None,
    sciq: Data = None,
    base: Base = ROBERTA,
    epochs: Epochs = 14,
    limit: Limit = None,
    seed: int = 0,
    work: Work = WORK,
) -> None:
    """The default backend: counts, a head and a ranker on a frozen encoder."""
    from training.head import Settings
    from training.recipes.cgr import train

    corpus = _corpus(limit, cloth=cloth, mcq=mcq, mcql=mcql, sciq=sciq)
    manifest = Manifest(
        recipe="cgr", base=base, research_data=True, data=corpus.gaps, epochs=epochs, seed=seed
    )
    with _new_model(out, manifest) as (base_folder, folder):
        train(corpus, base_folder, Settings(epochs, seed), work, folder)


@app.command()
def cdgp(
    out: Out,
    cloth: Data = None,
    mcq: Data = None,
    mcql: Data = None,
    sciq: Data = None,
    base: Base = "google-bert/bert-base-uncased",
    epochs: Epochs = 1,
    batch: Annotated[int, typer.Option(min=1)] = 64,
    learning_rate: float = 1e-4,
    limit: Limit = None,
    seed: int = 0,
    work: Work = WORK,
) -> None:
    """CDGP: fine-tune the whole of a masked language model. All of CLOTH needs a GPU."""
    from training.head import Settings
    from training.recipes.cdgp import train

    corpus = _corpus(limit, cloth=cloth, mcq=mcq, mcql=mcql, sciq=sciq)
    manifest = Manifest(
        recipe="cdgp", base=base, research_data=True, data=corpus.gaps, epochs=epochs, seed=seed
    )
    with _new_model(out, manifest) as (base_folder, folder):
        train(corpus, base_folder, Settings(epochs, seed, batch, learning_rate), work, folder)


@app.command()
def fit(
    out: Out,
    coinco: File,
    swords: File,
    leave_out: Annotated[
        Path | None,
        typer.Option(exists=True, help="More CoInCo sentence ids not to train on, one a line."),
    ] = None,
    base: Base = ROBERTA,
    epochs: Epochs = 10,
    seed: int = 0,
    work: Work = WORK,
) -> None:
    """The judge of second right answers."""
    from training.data.substitutes import read_coinco, read_swords
    from training.head import Settings
    from training.recipes.fit import train

    judged = read_swords(swords)
    # Swords is built on CoInCo, and the scorer must learn from sentences new to the head.
    unseen = {name for item in judged for name in item.sentence_ids}
    unseen |= set(leave_out.read_text(encoding="utf-8").split() if leave_out else ())
    items = read_coinco(coinco, frozenset(unseen))
    data = {"coinco": sum(len(item.words) for item in items), "swords": len(judged)}
    manifest = Manifest(
        recipe="fit", base=base, research_data=False, data=data, epochs=epochs, seed=seed
    )
    with _new_model(out, manifest) as (base_folder, folder):
        train(items, judged, base_folder, Settings(epochs, seed, batch=256), work, folder)


def _corpus(limit: int | None, **sources: Path | None) -> Corpus:
    return read_corpus({name: path for name, path in sources.items() if path}, limit)


@contextmanager
def _new_model(out: Path, manifest: Manifest) -> Iterator[tuple[Path, Path]]:
    """The base model's folder, and one to write to. `out` appears only when it is whole."""
    if out.exists() and (not out.is_dir() or any(out.iterdir())):
        raise ClozecraftError(f"{out} already exists. Choose a new folder.")
    with model_progress() as report:
        base = fetch(manifest.base, report)
    if Path(manifest.base).is_dir():
        manifest = manifest.model_copy(update={"base": str(base.resolve())})
    unfinished = out.resolve().with_name(f".{out.resolve().name}.unfinished")
    unfinished.mkdir(parents=True, exist_ok=True)
    try:
        yield base, unfinished
        manifest.save(unfinished)
        if out.exists():
            out.rmdir()
        unfinished.rename(out)
    finally:
        shutil.rmtree(unfinished, ignore_errors=True)
    console.print(f"Saved the model in {out}.")


if __name__ == "__main__":
    run(app)
