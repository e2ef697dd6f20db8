"""`python -m training.finetune scnn`."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from backends.errors import ClozecraftError
from backends.scnn.design import Architecture, Design, Pooling
from clozecraft.console.flags import ResearchData
from clozecraft.console.terminal import model_progress
from training import flags
from training.data.corpus import read_corpus
from training.new_model import check_new, describe, lasting_name, new_model, report_on
from training.processes import check_alone
from training.schedule import Schedule

_DEFAULT = Design()


def scnn(
    out: flags.Out,
    data: flags.Own = None,
    ours: flags.Ours = False,
    cloth: flags.Data = None,
    cloth_f: flags.Data = None,
    mcq: flags.Data = None,
    mcql: flags.Data = None,
    sciq: flags.Data = None,
    race: flags.Data = None,
    architecture: Annotated[
        Architecture, Option(help="The full model, or one of the paper's baselines.")
    ] = "full",
    pooling: Annotated[Pooling, Option(help="Of the BiLSTM's states.")] = "attention",
    embeddings: Annotated[
        str | None, Option(help="A GloVe or fastText file, or an encoder's hub name or folder.")
    ] = None,
    contextual: Annotated[
        bool, Option("--contextual", help="Use the encoder's last layer, not its embeddings.")
    ] = False,
    negatives: Annotated[
        Literal["hard", "similar", "random"] | None,
        Option(help="From the research weights of cgr, the options nearest to the key, or any."),
    ] = None,
    hidden: Annotated[int, Option(min=2, max=4096, help="The paper has 512.")] = _DEFAULT.hidden,
    dropout: Annotated[float, Option(min=0, max=0.9, help="The paper has 0.5.")] = _DEFAULT.dropout,
    epochs: flags.Epochs = None,
    batch: flags.Batch = None,
    learning_rate: flags.Rate = None,
    limit: flags.Limit = None,
    seed: flags.Seed = 0,
    work: flags.Work = flags.WORK,
    research_data: ResearchData = None,
) -> None:
    """The S-CNN-BiLSTM ranker, or one of its baselines."""
    check_new(out)
    check_alone()
    if hidden % 2:
        raise ClozecraftError("--hidden must be even: each direction of the BiLSTM takes half.")
    if negatives == "hard" and research_data is False:
        raise ClozecraftError("Hard negatives come from weights that --no-research-data forbids.")
    bert = architecture == "bert"
    base = embeddings or ("google-bert/bert-base-uncased" if bert else _DEFAULT.embeddings)
    if Path(base).is_file() and (bert or contextual):
        raise ClozecraftError(f"{base} is a file of vectors. This design needs an encoder.")
    published = flags.published(research_data, cloth, cloth_f, mcq, mcql, sciq, race)
    corpus = read_corpus(published, data or (), limit, ours=ours)
    # RACE's options are whole sentences, which no generator here writes.
    negatives = negatives or ("hard" if (research_data or published) and not race else "similar")
    usual_epochs = 3 if len(corpus.train) > 2000 else 30
    schedule = Schedule(
        epochs or usual_epochs, batch or 32, learning_rate or (3e-5 if bert else 1e-3), seed
    )
    manifest = describe("scnn", lasting_name(base), corpus, schedule, None, negatives == "hard")
    manifest.settings["negatives"] = negatives
    from backends.scnn.model import new_network
    from training.recipes.scnn.negatives import with_negatives
    from training.recipes.scnn.recipe import save, train

    design = Design(
        architecture=architecture,
        pooling=pooling,
        embeddings=manifest.base,
        contextual=contextual,
        hidden=hidden,
        dropout=dropout,
    )
    with model_progress() as report:
        new_network(design, report)  # so that a bad file or name is heard of before the slow work
    examples = with_negatives([*corpus.train, *corpus.valid], negatives, work)
    design = design.model_copy(update={"support": examples.has_support(len(corpus.train))})
    with new_model(out) as new:
        save(design, train(design, examples, len(corpus.train), schedule, work), new)
        manifest.save(new)
    report_on(out, None, corpus)
