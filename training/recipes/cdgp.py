"""CDGP's recipe: fine-tune a masked language model to fill the gap with a distractor."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import Trainer, TrainingArguments
from transformers.trainer_utils import get_last_checkpoint

from backends.cgr.cdgp import pieces, prompt
from backends.errors import ClozecraftError
from backends.masked_lm import load_masked_lm
from training.data.corpus import Corpus
from training.data.items import Item
from training.display import console
from training.head import Settings

_IGNORED = -100
Example = dict[str, list[int]]


def train(corpus: Corpus, base: Path, settings: Settings, work: Path, out: Path) -> None:
    tokenizer, model = load_masked_lm(base)
    examples, held_out = (_examples(tokenizer, items) for items in (corpus.train, corpus.valid))
    run = hashlib.sha256(repr((base, settings, examples)).encode()).hexdigest()[:16]
    checkpoints = work / f"cdgp-{run}"
    checkpoints.mkdir(parents=True, exist_ok=True)

    def pad(batch: list[Example]) -> dict[str, torch.Tensor]:
        fillers = {"input_ids": tokenizer.pad_token_id, "attention_mask": 0, "labels": _IGNORED}
        return {
            name: pad_sequence([torch.tensor(row[name]) for row in batch], True, filler)
            for name, filler in fillers.items()
        }

    arguments = TrainingArguments(
        output_dir=str(checkpoints),
        num_train_epochs=settings.epochs,
        learning_rate=settings.learning_rate,
        per_device_train_batch_size=settings.batch,
        seed=settings.seed,
        save_steps=200,
        save_total_limit=1,
        prediction_loss_only=True,
        dataloader_pin_memory=False,
        disable_tqdm=False,
        report_to="none",
    )
    trainer = Trainer(
        model, arguments, data_collator=pad, train_dataset=examples, eval_dataset=held_out
    )
    before = trainer.evaluate()["eval_loss"]
    trainer.train(resume_from_checkpoint=get_last_checkpoint(str(checkpoints)))
    console.print(
        f"Held-out loss: {before:.3f} before, {trainer.evaluate()['eval_loss']:.3f} after"
    )
    model.save_pretrained(out)
    tokenizer.save_pretrained(out)


def _examples(tokenizer: Any, items: Sequence[Item]) -> list[Example]:
    """One per distractor that is a single word piece: the method can offer no others."""
    examples = []
    for item in items:
        for gap, distractors in zip(item.cloze.gaps, item.words, strict=True):
            ids, mask_at = prompt(tokenizer, item.cloze.text, gap)
            for word in distractors:
                if len(target := pieces(tokenizer, " " + word)) == 1:
                    labels = [_IGNORED] * len(ids)
                    labels[mask_at] = target[0]
                    examples.append(
                        {"input_ids": ids, "attention_mask": [1] * len(ids), "labels": labels}
                    )
    if not examples:
        raise ClozecraftError("No distractor in the data is a single word piece of this model.")
    return examples
