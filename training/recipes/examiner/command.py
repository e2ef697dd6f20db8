"""`python -m training.finetune examiner`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from backends.manifest import Manifest
from training import flags
from training.data.items import count_gaps
from training.data.labelled import CORPUS, read_families, read_lists, read_splits
from training.display import console
from training.new_model import check_new, fetch_base, lasting_name, new_model
from training.processes import check_alone
from training.schedule import Schedule

ENCODER = "FacebookAI/roberta-large"


def examiner(
    out: flags.Out,
    corpus_folder: Annotated[
        Path, Option(exists=True, file_okay=False, help="A corpus in the layout of ours.")
    ] = CORPUS,
    coinco: Annotated[Path | None, Option(exists=True, help="The makers' file.")] = None,
    leave_out: flags.LeaveOut = None,
    base: flags.Base = ENCODER,
    epochs: Annotated[int, Option(min=1, help="Of each network of the panel.")] = 7,
    seed: flags.Seed = 0,
    work: flags.Work = flags.WORK,
) -> None:
    """The default generator and judge, from labelled candidates and word lists."""
    check_new(out)
    check_alone()
    from training.data.substitutes import read_coinco, read_sentence_ids
    from training.recipes.examiner.recipe import Sources, train

    sources = Sources(
        read_splits(corpus_folder)["train"],
        read_lists(corpus_folder),
        read_families(corpus_folder),
        read_coinco(coinco, read_sentence_ids(leave_out)) if coinco else [],
    )
    data = {
        "corpus train": sum(len(passage.gaps) for passage in sources.passages),
        "corpus lists": len(sources.lists),
        "corpus families": len(sources.families),
        "coinco": count_gaps(sources.substitutes),
    }
    manifest = Manifest(
        recipe="cgr",
        is_examiner=True,
        base=lasting_name(base),
        research_data=False,
        data=data,
        epochs=epochs,
        seed=seed,
    )
    with new_model(out) as new:
        train(sources, fetch_base(manifest.base), Schedule(epochs, 48, 3e-3, seed), work, new)
        manifest.save(new)
    console.print(f"Saved the model. Use it with: --model {out} --judge-model {out}")
