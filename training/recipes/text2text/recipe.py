"""The recipe of Wang et al. (2023): fine-tune T5 or BART to write the distractors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn
from transformers import PreTrainedModel

from backends.hub import fetch
from backends.manifest import Manifest
from backends.revisions import split_revision
from backends.store import stamp
from backends.text2text.loading import add_adapter, best_device, load_checkpoint, merged
from backends.text2text.network import Network
from backends.text2text.prompts import Target
from backends.text2text.source import Source
from clozecraft.console.terminal import model_progress
from training.cache import fingerprint
from training.data.corpus import Corpus
from training.display import console
from training.loop import Job, checkpoint_folder, cpu_has_bfloat16, fine_tune
from training.processes import is_main_process
from training.recipes.text2text import pkl
from training.recipes.text2text.candidates import candidates
from training.recipes.text2text.examples import Example, main_examples, task_examples
from training.recipes.text2text.hardware import unused_card
from training.recipes.text2text.plan import Method, Plan

_RANK = 16


def train(corpus: Corpus, plan: Plan, manifest: Manifest, work: Path, out: Path) -> None:
    if advice := unused_card():
        console.print(advice)
    source = Source(plan.base)
    with model_progress() as report:
        start, folder = fetch(plan.base, report), source.download(report)
        judge_folder = fetch(plan.pkl_model, report) if plan.pkl_epochs else None
    splits = [
        (items, candidates(plan.prompt, items, manifest.research_data, work, folds))
        for items, folds in ((corpus.train, plan.folds), (corpus.valid, 0))
    ]
    torch.manual_seed(plan.schedule.seed)
    tokenizer, model = trainable(source, folder, plan.method)
    network = Network(tokenizer, model)
    main, held_out = (main_examples(network.vocabulary, plan, *split) for split in splits)
    mixed = main + task_examples(network.vocabulary, plan, main)

    def save(place: Path) -> None:
        if isinstance(model, PeftModel):
            base_name = split_revision(source.checkpoint)[0]  # the record has the revision
            model.peft_config["default"].base_model_name_or_path = base_name
            model.save_pretrained(place, save_embedding_layers=False)
            (place / "README.md").unlink()  # peft's blank form
        else:
            model.save_pretrained(place)
            tokenizer.save_pretrained(place)
        plan.prompt.save(place)
        manifest.save(place)

    run = fingerprint(stamp(start), plan, [example[:2] for example in mixed])
    with checkpoint_folder(work / f"text2text-{run}") as checkpoints:
        if plan.schedule.epochs:
            job = Job(model, mixed, held_out, partial(loss, network), save, network.recompute)
            fine_tune(job, plan.schedule, checkpoints / "first")
        if judge_folder:
            console.print("The second stage adds the pseudo KL term.")
            judge = pkl.Likelihoods(*load_checkpoint(judge_folder, half=True))
            with_pkl = partial(loss, network, judge=judge, target=plan.prompt.target)
            schedule = replace(plan.schedule, epochs=plan.pkl_epochs)
            job = Job(model, main, held_out, with_pkl, save, network.recompute)
            fine_tune(job, schedule, checkpoints / "second")
        if is_main_process():
            save(out)


def trainable(source: Source, folder: Path, method: Method) -> tuple[Any, Any]:
    """An adapter to start from is trained further, or merged in for a full fine-tune."""
    bits = 4 if method == Method.QLORA else None
    tokenizer, model = load_checkpoint(folder, bits, half=method != Method.FULL)
    if source.adapter:
        model = add_adapter(model, source.adapter, trainable=True)
        if method == Method.FULL:
            model = merged(model).requires_grad_(True)
    elif method != Method.FULL:
        adapter = LoraConfig(r=_RANK, lora_alpha=2 * _RANK, target_modules="all-linear")
        model = get_peft_model(model, adapter)
    if best_device().type == "cpu":
        _suit_the_cpu(model)
    return tokenizer, model


def loss(
    network: Network,
    wrapped: Any,
    batch: Sequence[Example],
    judge: pkl.Likelihoods | None = None,
    target: Target = Target.SINGLE,
) -> Tensor:
    """Nats per option. With a `judge`, each gap's divergence is added to its options' loss."""
    pools = []
    if judge:
        # The search needs the decoder's cache, which checkpointing turns off in training.
        was_training = network.model.training
        network.model.eval()
        pools = pkl.pools(network, judge, target, batch)
        network.model.train(was_training)
    groups = [
        [*example.outputs, *(pools[owner].outputs if pools else ())]
        for owner, example in enumerate(batch)
    ]
    outputs = [output._replace(owner=n) for n, group in enumerate(groups) for output in group]
    scores = network.log_probabilities([example.source for example in batch], outputs, wrapped)
    terms = []
    for owner, group in enumerate(scores.split(list(map(len, groups)))):
        own = len(batch[owner].outputs)
        terms.append(-group[:own].sum())
        if pools:
            terms.append(pkl.divergence(pools[owner], group[own:]))
    return torch.stack(terms).sum() / sum(example.words for example in batch)


def _suit_the_cpu(model: nn.Module) -> None:
    """Turn off what takes much of each step there. No run on a CPU is long enough for dropout."""
    for module in model.modules():
        # The fused attention is slow to go back through, and peft would widen every input again.
        if isinstance(module, PreTrainedModel):
            module.set_attn_implementation("eager")
        if isinstance(module, LoraLayer) and cpu_has_bfloat16():
            module.cast_input_dtype_enabled = False
        for name in ("p", "dropout", "activation_dropout"):
            if isinstance(getattr(module, name, None), float):
                setattr(module, name, 0.0)
