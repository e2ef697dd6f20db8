"""`python -m training.recipes.terms`: fits the weights of subject terms to the corpus."""

import json
import math
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import torch
from safetensors.numpy import save_file
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits
from typer import Option

from backends.language.english.terms import weights
from backends.language.english.terms.asking import askable
from backends.language.english.terms.weights import Question
from backends.language.english.terms.wording import gap_signs
from clozecraft.authoring.engine import Engine
from clozecraft.console.terminal import new_app, run
from clozecraft.settings import Settings
from training import flags
from training.data.term_gaps import TERMS, TermPassage, read_term_passages
from training.display import console, track
from training.metrics import area_under_curve
from training.recipes.terms.rows import rows_of

app = new_app(__doc__.partition(": ")[2].capitalize())
_MEMBERS, _HIDDEN, _EPOCHS, _BATCH = 3, 24, 10, 256


class Example(NamedTuple):
    signs: dict[str, float]
    is_yes: bool
    is_held_out: bool


@app.command()
def main(
    corpus_folder: Annotated[Path, Option(exists=True, file_okay=False)] = TERMS,
    out: Annotated[Path, Option("-o", help="By default, the file that is used.")] = weights.FILE,
    seed: flags.Seed = 0,
) -> None:
    engine, passages = Engine(Settings()), read_term_passages(corpus_folder)
    examples: dict[Question, list[Example]] = {}
    for passage in track(passages, "Describing", len(passages)):
        for question, signs, is_yes in answers(engine, passage):
            examples.setdefault(question, []).append(Example(signs, is_yes, passage.is_held_out))
    torch.manual_seed(seed)
    tensors: dict[str, np.ndarray] = {}
    columns: dict[str, str] = {}
    for question, own in examples.items():
        names = sorted({name for example in own for name in example.signs})
        parts = fitted(question, names, own)
        tensors |= {f"{question}.{number}": part for number, part in enumerate(parts)}
        columns[str(question)] = json.dumps(names)
    save_file(tensors, out, columns)


def answers(engine: Engine, one: TermPassage) -> Iterator[tuple[Question, dict[str, float], bool]]:
    cloze = one.passage.cloze
    for mention in askable(cloze.text) if one.kind == "marked" else ():
        yield "bold", gap_signs(cloze.text, mention.span), mention.span in cloze.gaps
    for row in (row for rows in rows_of(engine, one) for row in rows):
        if "known as always" not in row.as_answer:  # the rules bar those unasked
            yield "right", row.as_answer, row.label == "right"
        if row.label != "right":
            yield "tempting", row.as_option, row.label == "tempting"
        if row.is_written is not None:
            yield "written", row.as_option, row.is_written


def fitted(question: Question, names: list[str], examples: Sequence[Example]) -> list[np.ndarray]:
    """Return one network that gives the mean logit of several, and takes signs as they come."""
    signs, labels, held_out = zip(*examples, strict=True)
    rows = torch.from_numpy(weights.as_matrix(names, signs))
    targets, is_held_out = torch.tensor(labels).float(), torch.tensor(held_out)
    mean, spread = rows.mean(0), rows.std(0).clamp(min=0.1)
    standard = (rows - mean) / spread
    members = [_member(standard[~is_held_out], targets[~is_held_out]) for _ in range(_MEMBERS)]
    first = torch.cat([hidden.weight for hidden, _ in members]) / spread
    first_bias = torch.cat([hidden.bias for hidden, _ in members]) - first @ mean
    last = torch.cat([output.weight[0] for _, output in members]) / _MEMBERS
    last_bias = torch.stack([output.bias for _, output in members]).mean(0)
    logits = (rows[is_held_out] @ first.T + first_bias).relu() @ last
    area = area_under_curve(logits.tolist(), targets[is_held_out].bool().tolist())
    console.print(f"{question}: {len(rows):,} examples, held-out AUC {area:.3f}")
    return [part.numpy() for part in (first, first_bias, last, last_bias)]


def _member(rows: torch.Tensor, targets: torch.Tensor) -> tuple[nn.Linear, nn.Linear]:
    hidden, output = nn.Linear(rows.shape[1], _HIDDEN), nn.Linear(_HIDDEN, 1)
    network, steps = nn.Sequential(hidden, nn.ReLU(), output), math.ceil(len(rows) / _BATCH)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.3, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 1e-2, total_steps=_EPOCHS * steps)
    for _ in range(_EPOCHS):
        for batch in torch.randperm(len(rows)).tensor_split(steps):
            optimiser.zero_grad()
            binary_cross_entropy_with_logits(network(rows[batch])[:, 0], targets[batch]).backward()
            optimiser.step()
            schedule.step()
    network.requires_grad_(False)
    return hidden, output


if __name__ == "__main__":
    run(app)
