"""Reads a BERT or RoBERTa model's weights one at a time, without torch."""

import json
from pathlib import Path

import ml_dtypes  # noqa: F401  (it teaches NumPy the bfloat16 in which some models are saved)
import numpy as np
from safetensors import safe_open

from backends.errors import BackendError

HEAD_DENSE, HEAD_NORM, HEAD_OUTPUT = "lm_head.dense", "lm_head.layer_norm", "lm_head.decoder"
PIECES = "embeddings.word_embeddings.weight"
_RENAMED = {
    "bert.": "",
    "cls.predictions.transform.dense": HEAD_DENSE,
    "cls.predictions.transform.LayerNorm": HEAD_NORM,
    "cls.predictions": "lm_head",
    "roberta.": "",
    "lm_head.bias": f"{HEAD_OUTPUT}.bias",
    ".gamma": ".weight",
    ".beta": ".bias",
}
"""From the names in either family's files to one set of names."""


class Checkpoint:
    def __init__(self, source: Path) -> None:
        config = json.loads((source / "config.json").read_bytes())
        family = config.get("model_type")
        if family not in ("bert", "roberta", "xlm-roberta") or config["hidden_act"] != "gelu":
            raise BackendError(f"{source} is not a BERT or RoBERTa model, which this method needs.")
        self.heads: int = config["num_attention_heads"]
        self.epsilon: float = config.get("layer_norm_eps", 1e-12)
        self.layers = [f"encoder.layer.{n}" for n in range(config["num_hidden_layers"])]
        self._unused_places = 0 if family == "bert" else config["pad_token_id"] + 1
        self._stored: dict[str, tuple[Path, str]] = {}
        for path in sorted(source.glob("model*.safetensors")):
            with safe_open(path, "numpy") as file:
                self._stored |= {_plain_name(name): (path, name) for name in file.keys()}  # noqa: SIM118
        if not self._stored:
            raise BackendError(f"{source} has no safetensors weights, and no others are loaded.")
        if f"{HEAD_DENSE}.weight" not in self._stored:
            raise BackendError(
                f"{source} was not trained to fill gaps. Use a masked language model."
            )
        self._stored.setdefault(f"{HEAD_OUTPUT}.weight", self._stored[PIECES])

    def tensor(self, name: str) -> np.ndarray:
        path, stored_name = self._stored[name]
        # Opened anew each time, because all that was read from an open file stays in memory.
        with safe_open(path, "numpy") as file:
            return file.get_tensor(stored_name).astype(np.float32, copy=False)

    def layer(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """The weight and the bias of a linear layer or a norm."""
        return self.tensor(f"{name}.weight"), self.tensor(f"{name}.bias")

    def places(self) -> np.ndarray:
        """What is added to a word piece's embedding at each place."""
        places = self.tensor("embeddings.position_embeddings.weight")[self._unused_places :]
        return places + self.tensor("embeddings.token_type_embeddings.weight")[0]


def attention_inputs(layer: str) -> list[str]:
    """The names of the linear layers that make a layer's queries, keys and values."""
    return [f"{layer}.attention.self.{part}" for part in ("query", "key", "value")]


def _plain_name(name: str) -> str:
    for old, new in _RENAMED.items():
        name = name.replace(old, new)
    return name
