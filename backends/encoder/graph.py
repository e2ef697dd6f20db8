"""A BERT or RoBERTa model as ONNX graphs that multiply in 8 bits.

One scale for a whole matrix of activations ruins RoBERTa, which has a few very large features and
very large states at a few tokens. So large features are moved into the weights (SmoothQuant, Xiao
et al. 2023), and every token has a scale of its own.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from onnx import NodeProto, TensorProto, helper, numpy_helper

from backends.encoder.checkpoint import Checkpoint

_CONTRIB = "com.microsoft"
_WEIGHT_LEVELS = 100
"""Below 127, because AVX2 adds products in pairs, and the sum must fit 16 bits."""
_GELU_FLOOR = -0.17


class Graph:
    def __init__(self, model: Checkpoint, peaks: Mapping[str, np.ndarray]) -> None:
        """`peaks` has, for each linear layer, the largest value seen of each of its inputs."""
        self._model, self._peaks = model, peaks
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: dict[str, int] = {}
        self._outputs: list[str] = []

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._inputs[name] = kind
        return name

    def output(self, name: str, value: str) -> None:
        self._nodes.append(helper.make_node("Identity", [value], [name]))
        self._outputs.append(name)

    def op(self, kind: str, *inputs: Any, **settings: Any) -> str:
        """An input is the name of a value, or a constant."""
        names = [part if isinstance(part, str) else self._constant(part) for part in inputs]
        self._nodes.append(helper.make_node(kind, names, [f"n{len(self._nodes)}"], **settings))
        return self._nodes[-1].output[0]

    def norm(self, rows: str, layer: str) -> str:
        weights = self._model.layer(layer)
        return self.op("LayerNormalization", rows, *weights, epsilon=self._model.epsilon)

    def gelu(self, rows: str) -> str:
        return self.op("Gelu", rows, domain=_CONTRIB)

    def linear(self, rows: str, *layers: str) -> list[str]:
        """The outputs of layers that take the same input."""
        reach = np.max([np.abs(self._model.layer(layer)[0]).max(0) for layer in layers], axis=0)
        shift = np.sqrt(self._peaks[layers[0]] / (reach + 1e-6))
        shift = np.maximum(shift / np.median(shift), 1).astype(np.float32)
        rows = self.op("Mul", rows, 1 / shift)
        return self._multiply(rows, self.op("Abs", rows), layers, shift, lowest=-1)

    def attend(self, layer: str, rows: str, query: str, key: str, value: str, bias: str) -> str:
        """The rest of a transformer layer, given its queries, keys and values."""
        seen = self.op(
            "MultiHeadAttention",
            *(query, key, value, "", "", bias),
            num_heads=self._model.heads,
            domain=_CONTRIB,
        )
        (change,) = self.linear(seen, f"{layer}.attention.output.dense")
        rows = self.norm(self.op("Add", change, rows), f"{layer}.attention.output.LayerNorm")
        wide = self.gelu(*self.linear(rows, f"{layer}.intermediate.dense"))
        (change,) = self._multiply(
            wide, wide, [f"{layer}.output.dense"], np.float32(1), _GELU_FLOOR
        )
        return self.norm(self.op("Add", change, rows), f"{layer}.output.LayerNorm")

    def encode(self) -> bytes:
        graph = helper.make_graph(
            self._nodes,
            "encoder",
            [helper.make_tensor_value_info(*item, None) for item in self._inputs.items()],
            [helper.make_tensor_value_info(n, TensorProto.FLOAT, None) for n in self._outputs],
            self._constants,
        )
        versions = [helper.make_opsetid("", 18), helper.make_opsetid(_CONTRIB, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=9).SerializeToString()

    def _multiply(
        self, rows: str, sizes: str, layers: Sequence[str], shift: Any, lowest: float
    ) -> list[str]:
        """Each row, divided by the largest of its `sizes`, lies between `lowest` and 1."""
        floor = np.float32(1e-6 if lowest == -1 else 1)
        peak = self.op("Max", self.op("ReduceMax", sizes, np.array([-1])), floor)
        step = np.float32((1 - lowest) / 254)
        zero = np.uint8(round(-lowest / float(step)))
        levels = self.op("QuantizeLinear", self.op("Div", rows, peak), step, zero)
        results = []
        for layer in layers:
            weights, bias = self._model.layer(layer)
            weights = (weights * shift).T
            scale = np.abs(weights).max(0) / _WEIGHT_LEVELS + np.float32(1e-12)
            rounded = np.round(weights / scale).astype(np.int8)
            product = self.op(
                "MatMulIntegerToFloat", levels, rounded, step, scale, zero, domain=_CONTRIB
            )
            results.append(self.op("Add", self.op("Mul", product, peak), bias))
        return results

    def _constant(self, value: Any) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.asarray(value), name))
        return name
