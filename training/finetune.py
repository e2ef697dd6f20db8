"""`python -m training.finetune RECIPE ...` trains a model and writes it to a folder."""

from pathlib import Path
from typing import Annotated

import typer

from backends.bundled import bundled
from backends.cgr.backend import UNTRAINED
from backends.errors import ClozecraftError
from backends.manifest import Manifest, read_manifest
from clozecraft.console.flags import ResearchData
from clozecraft.console.terminal import new_app, run
from training import flags
from training.data.corpus import read_corpus
from training.data.items import count_gaps
from training.display import console
from training.new_model import (
    base_name,
    check_new,
    describe,
    fetch_base,
    lasting_name,
    new_model,
    report_on,
)
from training.processes import check_alone
from training.recipes.examiner.command import ENCODER, examiner
from training.recipes.scnn.command import scnn
from training.recipes.text2text.command import text2text
from training.schedule import NEW_HEAD, Schedule

app = new_app("Train a model. A stopped run goes on where it was when you repeat its command.")

File = Annotated[Path, typer.Option(exists=True, dir_okay=False, help="The makers' file.")]


@app.command()
def cgr(
    out: flags.Out,
    data: flags.Own = None,
    cloth: flags.Data = None,
    cloth_f: flags.Data = None,
    mcq: flags.Data = None,
    mcql: flags.Data = None,
    sciq: flags.Data = None,
    base: Annotated[
        str | None, typer.Option(help="A masked language model, a trained model, or `bundled`.")
    ] = None,
    epochs: flags.Epochs = None,
    batch: flags.Batch = None,
    learning_rate: flags.Rate = None,
    limit: flags.Limit = None,
    seed: flags.Seed = 0,
    work: flags.Work = flags.WORK,
    research_data: ResearchData = None,
) -> None:
    """Teach the default model your questions, or train counts, a head and a ranker anew."""
    check_new(out)
    check_alone()
    published = flags.published(research_data, cloth, cloth_f, mcq, mcql, sciq)
    corpus = read_corpus(published, data or (), limit)
    default = UNTRAINED if published else flags.BUNDLED
    start = base_name(base or default, bundled("cgr", research_data))
    earlier = read_manifest(folder := fetch_base(start))
    going_on = earlier if earlier and earlier.recipe == "cgr" else None
    usual_batch, usual_rate = (64, 2e-4) if going_on else NEW_HEAD
    schedule = Schedule(epochs or 7, batch or usual_batch, learning_rate or usual_rate, seed)
    manifest = describe(
        "cgr", going_on.exact_base if going_on else start, corpus, schedule, earlier
    )
    flags.check_terms(research_data, manifest)
    from training.recipes.cgr import train
    from training.recipes.examiner import continuing

    encoder = fetch_base(manifest.exact_base)
    with new_model(out) as new:
        if manifest.is_examiner:
            continuing.train(corpus.train, encoder, folder, schedule, work, new)
        else:
            train(corpus, encoder, folder if going_on else None, schedule, work, new)
        manifest.save(new)
    report_on(out, start, corpus)


app.command()(examiner)
app.command()(text2text)
app.command()(scnn)


@app.command()
def cdgp(
    out: flags.Out,
    data: flags.Own = None,
    cloth: flags.Data = None,
    cloth_f: flags.Data = None,
    mcq: flags.Data = None,
    mcql: flags.Data = None,
    sciq: flags.Data = None,
    base: flags.Base = "google-bert/bert-base-uncased",
    epochs: flags.Epochs = None,
    batch: flags.Batch = None,
    learning_rate: flags.Rate = None,
    limit: flags.Limit = None,
    seed: flags.Seed = 0,
    work: flags.Work = flags.WORK,
    research_data: ResearchData = None,
) -> None:
    """CDGP: fine-tune the whole of a masked language model. All of CLOTH needs a GPU."""
    check_new(out)
    published = flags.published(research_data, cloth, cloth_f, mcq, mcql, sciq)
    corpus = read_corpus(published, data or (), limit)
    if base == flags.BUNDLED:
        raise ClozecraftError("No CDGP model is bundled. Name a masked language model as --base.")
    folder = fetch_base(start := lasting_name(base))
    schedule = Schedule(epochs or 1, batch or 64, learning_rate or 1e-4, seed)
    manifest = describe("cdgp", start, corpus, schedule, read_manifest(folder))
    flags.check_terms(research_data, manifest)
    from training.recipes.cdgp import train

    with new_model(out) as new:
        train(corpus, folder, manifest, schedule, work, new)
    report_on(out, start, corpus)


@app.command()
def fit(
    out: flags.Out,
    coinco: File,
    swords: File,
    leave_out: flags.LeaveOut = None,
    base: flags.Base = UNTRAINED,
    epochs: Annotated[int, typer.Option(min=1)] = 10,
    seed: flags.Seed = 0,
    work: flags.Work = flags.WORK,
) -> None:
    """A light judge of second right answers, from lists of substitutes alone."""
    check_new(out)
    check_alone()
    from training.data.substitutes import read_coinco, read_sentence_ids, read_swords
    from training.recipes.fit import train

    judged = read_swords(swords)
    # Swords is built on CoInCo, and the scorer must learn from sentences new to the head.
    unseen = {name for item in judged for name in item.sentence_ids}
    unseen |= read_sentence_ids(leave_out)
    items = read_coinco(coinco, frozenset(unseen))
    data = {"coinco": count_gaps(items), "swords": len(judged)}
    start = lasting_name(base)
    manifest = Manifest(
        recipe="fit", base=start, research_data=False, data=data, epochs=epochs, seed=seed
    )
    with new_model(out) as new:
        train(items, judged, fetch_base(start), Schedule(epochs, 256, 2e-3, seed), work, new)
        manifest.save(new)
    console.print(f"Saved the model in {out}.")


@app.command()
def gaps(
    out: flags.Out,
    cloth: flags.Data = None,
    base: flags.Base = ENCODER,
    epochs: flags.Epochs = None,
    limit: flags.Limit = None,
    seed: flags.Seed = 0,
    work: flags.Work = flags.WORK,
) -> None:
    """The model that rates words as gaps: from our corpus's labels, or from CLOTH's gaps."""
    check_new(out)
    check_alone()
    from training.recipes.gaps import by_labels, by_teachers, train

    corpus = read_corpus({"cloth": cloth} if cloth else {}, limit=limit, ours=not cloth)
    schedule = Schedule(epochs or 5, 1024 if cloth else 128, 3e-3 if cloth else 1e-3, seed)
    manifest = describe("gaps", lasting_name(base), corpus, schedule, None)
    rated = by_teachers(corpus) if cloth else by_labels(corpus)
    with new_model(out) as new:
        train(rated, fetch_base(manifest.base), schedule, work, new)
        manifest.save(new)
    console.print(f"Saved the model in {out}.")


if __name__ == "__main__":
    run(app)
