"""Converts a masked language model to the files that `Encoder` runs. It has a process of its own,
so that the memory of torch and transformers is given back."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import torch
from onnx import TensorProto

from backends.encoder.graph import Graph
from backends.encoder.reader import KEY_LAYERS, LOWER
from backends.errors import BackendError
from backends.masked_lm import load_masked_lm

_SAMPLE = (
    "Last winter Maria moved to a {0} town by the sea, where she knew nobody. “Why did I come?” "
    "she asked herself. Every morning she {0} to the harbour and watched the boats; by March, 14 "
    "of the fishermen called her by name. However, it wasn't until the storm that she felt at {0}. "
    "Plants use energy from sunlight to turn carbon dioxide and water into glucose (a sugar), and "
    "scientists at the University of Oslo believe that this {0} could be copied cheaply."
)
"""Any text shows which features are large."""


def export(source: Path, out: Path) -> None:
    tokenizer, model = load_masked_lm(source)
    config, body = model.config, model.base_model
    if config.model_type not in ("bert", "roberta", "xlm-roberta") or config.hidden_act != "gelu":
        raise BackendError(f"{source} is not a BERT or RoBERTa model, which this method needs.")
    if config.num_hidden_layers <= LOWER:
        raise BackendError(f"{source} has fewer than the {LOWER + 1} layers needed.")
    model.requires_grad_(False)
    peaks = _peaks(model, tokenizer(_SAMPLE.format(tokenizer.mask_token), return_tensors="pt"))
    for name, fill in (("lower", _lower), ("upper", _upper), ("head", _head)):
        graph = Graph(config.num_attention_heads, peaks)
        fill(graph, model)
        (out / f"{name}.onnx").write_bytes(graph.encode())

    pieces = body.embeddings.word_embeddings.weight
    skipped = 0 if config.model_type == "bert" else config.pad_token_id + 1
    places = body.embeddings.position_embeddings.weight[skipped:]
    places = places + body.embeddings.token_type_embeddings.weight[0]
    (out / "pieces.f16").write_bytes(pieces.half().numpy().tobytes())
    (out / "places.f32").write_bytes(places.numpy().tobytes())
    (out / "tokenizer.json").write_bytes(tokenizer.backend_tokenizer.to_str().encode())
    facts = {
        "special": [tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.mask_token_id],
        "centre": pieces.mean(0).tolist(),
        "scale": float(pieces[::16].std()),
    }
    (out / "facts.json").write_bytes(json.dumps(facts).encode())


def _peaks(model: Any, inputs: Any) -> dict[Any, np.ndarray]:
    peaks = {}

    def record(layer: Any, given: tuple[torch.Tensor, ...]) -> None:
        peaks[layer] = given[0][0].abs().amax(0).numpy()

    for layer in model.modules():
        if isinstance(layer, torch.nn.Linear):
            layer.register_forward_pre_hook(record)
    model(**inputs)
    return peaks


def _lower(graph: Graph, model: Any) -> None:
    rows = graph.norm(graph.input("rows"), model.base_model.embeddings.LayerNorm)
    bias = graph.input("bias")
    for depth, layer in enumerate(model.base_model.encoder.layer[:LOWER], start=1):
        own = layer.attention.self
        query, key, value = graph.linear(rows, own.query, own.key, own.value)
        rows = graph.attend(layer, rows, query, key, value, bias)
        if depth in KEY_LAYERS:
            graph.output(f"state{depth}", rows)


def _upper(graph: Graph, model: Any) -> None:
    """The last layer is computed only at the places that are wanted."""
    rows = graph.input("rows")
    layers = model.base_model.encoder.layer[LOWER:]
    for layer in layers:
        own = layer.attention.self
        if layer is layers[-1]:
            key, value = graph.linear(rows, own.key, own.value)
            rows = graph.op("Gather", rows, graph.input("wanted", TensorProto.INT64), axis=1)
            (query,) = graph.linear(rows, own.query)
        else:
            query, key, value = graph.linear(rows, own.query, own.key, own.value)
        rows = graph.attend(layer, rows, query, key, value, "")
    graph.output("state", rows)


def _head(graph: Graph, model: Any) -> None:
    if hasattr(model, "lm_head"):
        dense, norm = model.lm_head.dense, model.lm_head.layer_norm
    else:
        transform = model.cls.predictions.transform
        dense, norm = transform.dense, transform.LayerNorm
    rows = graph.norm(graph.gelu(*graph.linear(graph.input("rows"), dense)), norm)
    (logits,) = graph.linear(rows, model.get_output_embeddings())
    graph.output("log_likelihoods", graph.op("LogSoftmax", logits))


if __name__ == "__main__":
    try:
        export(*map(Path, sys.argv[1:]))
    except BackendError as error:
        print(json.dumps([None, str(error)]))
    except OSError as error:
        print(json.dumps([error.errno, error.strerror]))
