"""CDGP's recipe: fine-tune a masked language model to fill the gap with a distractor."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from backends.cgr.cdgp import pieces, prompt
from backends.errors import ClozecraftError
from backends.manifest import Manifest
from backends.masked_lm import load_masked_lm
from backends.store import stamp
from training.cache import fingerprint
from training.data.corpus import Corpus
from training.data.items import Item
from training.loop import Job, checkpoint_folder, fine_tune
from training.processes import is_main_process
from training.schedule import Schedule


class Example(NamedTuple):
    source: list[int]
    mask_at: int
    target: int


def train(
    corpus: Corpus, base: Path, manifest: Manifest, schedule: Schedule, work: Path, out: Path
) -> None:
    tokenizer, model = load_masked_lm(base)
    examples, held_out = (_examples(tokenizer, items) for items in (corpus.train, corpus.valid))

    def loss(wrapped: Any, batch: Sequence[Example]) -> Tensor:
        rows = [torch.tensor(example.source) for example in batch]
        ids = pad_sequence(rows, True, tokenizer.pad_token_id).to(model.device)
        logits = wrapped(input_ids=ids, attention_mask=ids != tokenizer.pad_token_id).logits
        at_masks = logits[range(len(batch)), [example.mask_at for example in batch]]
        return cross_entropy(at_masks, torch.tensor([ex.target for ex in batch]).to(ids))

    def save(folder: Path) -> None:
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        manifest.save(folder)

    def recompute() -> None:
        if model.supports_gradient_checkpointing:
            model.activation_checkpointing_enable({"use_reentrant": False})

    run = fingerprint(stamp(base), schedule, examples)
    with checkpoint_folder(work / f"cdgp-{run}") as checkpoints:
        job = Job(model, examples, held_out, loss, save, recompute)
        fine_tune(job, schedule, checkpoints)
        if is_main_process():
            save(out)


def _examples(tokenizer: Any, items: Sequence[Item]) -> list[Example]:
    """One per distractor that is a single word piece: the method can offer no others."""
    examples = [
        Example(*prompt(tokenizer, item.cloze.text, gap), target[0])
        for item in items
        for gap, distractors in zip(item.cloze.gaps, item.words, strict=True)
        for word in distractors
        if len(target := pieces(tokenizer, " " + word)) == 1
    ]
    if not examples:
        raise ClozecraftError("Too few distractors are a single word piece of this model.")
    return examples
