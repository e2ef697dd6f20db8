"""The peak memory of one step of Text2Text training, counted in tensors on the CPU."""

from itertools import accumulate
from random import Random
from typing import Annotated, Any

import torch
import typer
from torch.profiler import ProfilerActivity, profile

from backends.text2text.network import Network, Output
from backends.text2text.source import Source
from clozecraft.console.terminal import model_progress, new_app, run
from training.recipes.text2text.examples import Example
from training.recipes.text2text.plan import T5, Method
from training.recipes.text2text.recipe import loss, trainable

app = new_app(__doc__)


@app.command()
def measure(
    base: str = T5,
    batch: Annotated[int, typer.Option(min=1)] = 16,
    pieces: Annotated[int, typer.Option(min=1, help="Of each input.")] = 64,
) -> None:
    source = Source(base)
    with model_progress() as report:
        folder = source.download(report)
    print("Method | Weights and AdamW | Peak | With checkpointing (GB)")
    for method in Method:
        network = Network(*trainable(source, folder, method))
        examples = _examples(network, batch, pieces)
        held, peaks = _held(network.model.train()), []
        for _ in ("plain", "recomputed"):
            peaks.append(held + _peak_of_step(network, examples))
            network.recompute()
        print(method, *(f"{size / 1e9:.2f}" for size in (held, *peaks)), sep=" | ", flush=True)


def _examples(network: Network, batch: int, pieces: int) -> list[Example]:
    """Each has three options of two word pieces. Which pieces they are changes nothing."""
    vocabulary, random = network.vocabulary, Random(0)

    def text(length: int) -> list[int]:
        return [*random.choices(range(10, 50), k=length - 1), vocabulary.end]

    outputs = [Output(0, vocabulary.opening, text(3)) for _ in range(3)]
    return [Example(text(pieces), outputs, len(outputs), []) for _ in range(batch)]


def _held(model: Any) -> int:
    """The state has the scales of quantised weights too, and tied weights under several names."""
    weights = {one.data_ptr(): one.nbytes for one in model.state_dict().values()}
    trained = sum(one.nbytes for one in model.parameters() if one.requires_grad)
    return sum(weights.values()) + 2 * trained


def _peak_of_step(network: Network, examples: list[Example]) -> int:
    with profile(activities=[ProfilerActivity.CPU], profile_memory=True) as watch:
        torch.autograd.backward(loss(network, network.model, examples))
        network.model.zero_grad()
    assert watch.profiler and watch.profiler.kineto_results
    changes = [e for e in watch.profiler.kineto_results.events() if e.name() == "[memory]"]
    return max(accumulate(e.nbytes() for e in sorted(changes, key=lambda e: e.start_ns())))


if __name__ == "__main__":
    run(app)
