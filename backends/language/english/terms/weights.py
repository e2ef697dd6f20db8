"""Weighs signs with four small networks, which `training.recipes.terms` fits to the corpus."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from safetensors import safe_open

FILE = Path(__file__).with_name("weights.safetensors")
Question = Literal["tempting", "written", "right", "bold"]
"""Of an option: does it tempt, would an item writer think of it, and is it right too? Of a
mention of a term: would a textbook print it in bold?"""
Rows = Sequence[Mapping[str, float]]


def chances(question: Question, rows: Rows) -> list[float]:
    """Return the chance of a yes for each row of signs."""
    names, (first, first_bias, last, last_bias) = _network(question)
    logits = np.maximum(as_matrix(names, rows) @ first.T + first_bias, 0) @ last + last_bias
    return (1 / (1 + np.exp(-logits.clip(-30, 30)))).tolist()


def as_matrix(names: Sequence[str], rows: Rows) -> np.ndarray:
    """Return a column for each name. A sign that a row lacks is 0."""
    values = [row.get(name, 0) for row in rows for name in names]
    return np.array(values, np.float32).reshape(len(rows), len(names))


@cache
def _network(question: Question) -> tuple[list[str], list[np.ndarray]]:
    with safe_open(FILE, "numpy") as file:
        names = json.loads(file.metadata()[question])
        return names, [file.get_tensor(f"{question}.{part}") for part in range(4)]
