"""Converts a masked language model to the files that `Encoder` runs. It has a process of its own,
so that its memory is given back."""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from backends.encoder.checkpoint import (
    HEAD_DENSE,
    HEAD_NORM,
    HEAD_OUTPUT,
    PIECES,
    Checkpoint,
    attention_inputs,
)
from backends.encoder.graph import Graph
from backends.encoder.peaks import SAMPLE, measure_peaks
from backends.encoder.reader import KEY_LAYERS, LOWER
from backends.errors import BackendError
from backends.masked_lm import load_tokenizer, reading_model


def export(source: Path, out: Path) -> None:
    with reading_model(source, "a masked language model"):
        model, tokenizer = Checkpoint(source), load_tokenizer(source)
        if len(model.layers) <= LOWER:
            raise BackendError(f"{source} has fewer than the {LOWER + 1} layers needed.")
        peaks = measure_peaks(model, tokenizer(SAMPLE.format(tokenizer.mask_token)).input_ids)
    _write_embeddings(model, tokenizer, out)
    for name, fill in (("head", _head), ("lower", _lower), ("upper", _upper)):
        graph = Graph(model, peaks)
        fill(graph, model)
        (out / f"{name}.onnx").write_bytes(graph.encode())


def _write_embeddings(model: Checkpoint, tokenizer: Any, out: Path) -> None:
    pieces = model.tensor(PIECES)
    (out / "pieces.f16").write_bytes(pieces.astype(np.float16).tobytes())
    (out / "places.f32").write_bytes(model.places().tobytes())
    (out / "tokenizer.json").write_bytes(tokenizer.backend_tokenizer.to_str().encode())
    facts = {
        "special": [tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.mask_token_id],
        "centre": pieces.mean(0, dtype=np.float64).tolist(),
        "scale": float(pieces[::16].std(dtype=np.float64)),
    }
    (out / "facts.json").write_bytes(json.dumps(facts).encode())


def _lower(graph: Graph, model: Checkpoint) -> None:
    rows = graph.norm(graph.input("rows"), "embeddings.LayerNorm")
    bias = graph.input("bias")
    for depth, layer in enumerate(model.layers[:LOWER], start=1):
        query, key, value = graph.linear(rows, *attention_inputs(layer))
        rows = graph.attend(layer, rows, query, key, value, bias)
        if depth in KEY_LAYERS:
            graph.output(f"state{depth}", rows)


def _upper(graph: Graph, model: Checkpoint) -> None:
    """The last layer is computed only at the places that are wanted."""
    rows = graph.input("rows")
    for layer in model.layers[LOWER:]:
        if layer == model.layers[-1]:
            key, value = graph.linear(rows, *attention_inputs(layer)[1:])
            rows = graph.op("Gather", rows, graph.input("wanted", TensorProto.INT64), axis=1)
            (query,) = graph.linear(rows, attention_inputs(layer)[0])
        else:
            query, key, value = graph.linear(rows, *attention_inputs(layer))
        rows = graph.attend(layer, rows, query, key, value, "")
    graph.output("state", rows)


def _head(graph: Graph, model: Checkpoint) -> None:
    rows = graph.norm(graph.gelu(*graph.linear(graph.input("rows"), HEAD_DENSE)), HEAD_NORM)
    (logits,) = graph.linear(rows, HEAD_OUTPUT)
    graph.output("log_likelihoods", graph.op("LogSoftmax", logits))


if __name__ == "__main__":
    try:
        export(*map(Path, sys.argv[1:]))
    except BackendError as error:
        print(json.dumps([None, str(error)]))
    except OSError as error:
        print(json.dumps([error.errno, error.strerror]))
