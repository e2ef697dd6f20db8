"""`python -m training.finetune text2text`.

A flag wins over a preset, that over the model being continued, and that over the hardware.
"""

import json
from typing import Annotated

from typer import Option

from backends.bundled import bundled
from backends.errors import ClozecraftError
from backends.text2text.prompts import Context, Prompt, Target
from backends.text2text.source import Source
from clozecraft.console.flags import ResearchData
from clozecraft.console.terminal import model_progress
from training import flags
from training.data.corpus import read_corpus
from training.display import console
from training.new_model import base_name, check_new, describe, lasting_name, new_model, report_on
from training.recipes.text2text import plan as plans
from training.recipes.text2text.plan import PRESETS, Method, Order, Plan, Task
from training.schedule import Schedule


def text2text(
    out: flags.Out,
    data: flags.Own = None,
    ours: flags.Ours = False,
    cloth: flags.Data = None,
    cloth_f: flags.Data = None,
    mcq: flags.Data = None,
    mcql: flags.Data = None,
    sciq: flags.Data = None,
    preset: Annotated[str | None, Option(help=f"One of: {', '.join(PRESETS)}.")] = None,
    base: Annotated[str | None, Option(help="T5 or BART, a trained model, or `bundled`.")] = None,
    method: Annotated[Method | None, Option(help="By default, what suits the hardware.")] = None,
    context: Annotated[Context | None, Option(help="How much text the model reads.")] = None,
    target: Annotated[Target | None, Option(help="Three options in a row, or one.")] = None,
    order: Annotated[Order, Option(help="Of the options in a row.")] = Order.DATA,
    augment: Annotated[bool | None, Option(help="Add cgr's candidates to the input.")] = None,
    k: Annotated[int | None, Option("-k", min=1, max=100, help="How many of them.")] = None,
    candidates_from: Annotated[str | None, Option(help="The model that finds them.")] = None,
    folds: Annotated[
        int | None, Option(min=2, max=20, help="Fit that model anew without each of these.")
    ] = None,
    df: Annotated[bool, Option("--df", help="Also train on distractor finding.")] = False,
    cta: Annotated[bool, Option("--cta", help="Also train on cloze answering.")] = False,
    pkl: Annotated[bool, Option("--pkl", help="Add the pseudo KL stage.")] = False,
    pkl_epochs: Annotated[int, Option(min=1)] = 1,
    pkl_model: Annotated[str, Option(help="Its frozen T5 or BART.")] = Plan.pkl_model,
    epochs: Annotated[int | None, Option(min=0, help="0 runs only the --pkl stage.")] = None,
    batch: flags.Batch = None,
    learning_rate: flags.Rate = None,
    limit: flags.Limit = None,
    seed: flags.Seed = 0,
    work: flags.Work = flags.WORK,
    research_data: ResearchData = None,
) -> None:
    """T5 or BART learns to write the options."""
    check_new(out)
    published = flags.published(research_data, cloth, cloth_f, mcq, mcql, sciq)
    if preset and preset not in PRESETS:
        raise ClozecraftError(f"There is no preset '{preset}'. Choose from: {', '.join(PRESETS)}.")
    if epochs == 0 and not pkl:
        raise ClozecraftError("With --epochs 0 and no --pkl there is nothing to train.")
    from training.recipes.text2text.candidates import candidate_backend
    from training.recipes.text2text.hardware import fit_hardware

    paper, suited = PRESETS.get(preset or ""), fit_hardware()
    from_bundled = not (published or ours)
    default = paper.base if paper else flags.BUNDLED if from_bundled else suited.base
    source = Source(base_name(base or default, bundled("text2text", research_data)))
    with model_progress() as report:
        model_type = json.loads((source.download(report) / "config.json").read_bytes())[
            "model_type"
        ]

    prompt = _prompt(source.prompt, context, target or (Target.ROW if paper else None))
    prompt = _augmented(prompt, augment, k, candidates_from)
    if pkl and prompt.context == Context.PASSAGE:
        raise ClozecraftError("--pkl works on one gap at a time. Use --context sentence or three.")
    is_research = bool(research_data or published or source.research_data)
    helper = candidate_backend(prompt.candidates_from, is_research) if prompt.candidates else None
    record = helper.manifest if helper else None
    if folds and (not record or record.recipe != "cgr" or record.is_examiner):
        raise ClozecraftError(
            "--folds needs candidates from a cgr model that was trained on a published set. Add "
            "-k 10 and --research-data, or name one with --candidates-from."
        )
    seen = record.data if record and not folds else {}
    corpus = read_corpus(published, data or (), limit, seen, ours)
    if skipped := [split for split in corpus.gaps if split in seen and split.endswith("train")]:
        console.print(
            f"The candidates' model has memorised {', '.join(skipped)}, so this run learns from "
            "validation splits there. --folds or another --candidates-from avoids that."
        )

    tasks = (*([Task.DF] if df else []), *([Task.CTA] if cta else []))
    chosen = method or suited.method
    schedule = Schedule(
        epochs if epochs is not None else paper.epochs if paper else 3 if published or ours else 10,
        batch or (_paper_batch(paper, prompt, tasks) if paper else 16),
        learning_rate or plans.learning_rate(model_type, chosen),
        seed,
    )
    plan = Plan(
        source.name, chosen, prompt, schedule, order, tasks, pkl * pkl_epochs, pkl_model, folds or 0
    )
    reason = "as asked" if method else f"because {suited.reason}"
    console.print(f"Training {base or default} by {chosen}, {reason}.")

    inherited = source.research_data or bool(helper and helper.uses_research_data())
    manifest = describe(
        "text2text", source.checkpoint, corpus, schedule, source.manifest, inherited
    )
    flags.check_terms(research_data, manifest)
    manifest.settings.update(method=chosen, order=order, df=df, cta=cta, pkl_epochs=plan.pkl_epochs)
    manifest.settings.update(folds=plan.folds)
    from training.recipes.text2text.recipe import train

    with new_model(out) as folder:
        train(corpus, plan, manifest, work, folder)
    report_on(out, source.name, corpus)


def _prompt(start: Prompt, context: Context | None, target: Target | None) -> Prompt:
    return start.model_copy(
        update={"context": context or start.context, "target": target or start.target}
    )


def _augmented(prompt: Prompt, augment: bool | None, k: int | None, model: str | None) -> Prompt:
    if augment is False:
        return prompt.model_copy(update={"candidates": 0, "candidates_from": None})
    count = k or prompt.candidates or (plans.PAPER_CANDIDATES if augment or model else 0)
    finder = lasting_name(model) if model else prompt.candidates_from
    return prompt.model_copy(update={"candidates": count, "candidates_from": finder})


def _paper_batch(paper: plans.Preset, prompt: Prompt, tasks: tuple[Task, ...]) -> int:
    if prompt.context == Context.PASSAGE:
        return plans.PAPER_PASSAGE_BATCH
    return min(paper.batch, plans.PAPER_EXTRAS_BATCH) if prompt.candidates or tasks else paper.batch
