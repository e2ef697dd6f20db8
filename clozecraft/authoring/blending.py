"""Makes one score of those that several backends gave a word."""

import json
from collections.abc import Mapping
from functools import cache
from math import exp, log
from pathlib import Path

FITTED = Path(__file__).with_name("blends.json")
"""For some sets of backends, a bias and a weight for each one's logit, from validation data."""


def logit(score: float) -> float:
    score = min(max(score, 1e-7), 1 - 1e-7)
    return log(score / (1 - score))


def blend(scores: Mapping[str, float], ranker: str | None, is_fitted: bool) -> float:
    """Return one score for a word.

    Weights are fitted for the bundled research models. Without any, a ranker decides alone, and
    generators count equally.
    """
    if is_fitted and (weights := _fitted().get("+".join(sorted(scores)))):
        total = weights["bias"] + sum(weights[name] * logit(one) for name, one in scores.items())
    elif ranker:
        return scores[ranker]
    else:
        total = sum(map(logit, scores.values())) / len(scores)
    return 1 / (1 + exp(-total))


@cache
def _fitted() -> dict[str, dict[str, float]]:
    return json.loads(FITTED.read_bytes())
