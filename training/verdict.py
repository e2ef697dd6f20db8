"""Says in plain words whether training helped, and what to do next."""

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev

from clozecraft.text import count
from training.data.corpus import HELD_OUT_ONE_IN

_FEWEST = 10
"""Held-out gaps. With fewer, a difference may be luck however clear it looks."""
_ENOUGH = 30
"""From here on, a large difference usually shows."""


def too_little(held_out: int) -> str:
    """Return what to say before training starts, or ""."""
    if held_out >= _ENOUGH:
        return ""
    return (
        f"This is little data. With {count(held_out, 'gap')} held out, there "
        f"{'will' if held_out < _FEWEST else 'may'} be too few questions to tell whether training "
        f"helps; that takes about {_ENOUGH * HELD_OUT_ONE_IN} in all. Ctrl+C stops the run."
    )


def verdict(before: Sequence[float], after: Sequence[float], flags: str) -> str:
    """Judge by each held-out gap's score before and after. `flags` choose the new model."""
    gains = [new - old for old, new in zip(before, after, strict=True)]
    gaps = count(len(gains), "held-out gap")
    if len(gains) < _FEWEST or abs(fmean(gains)) <= _margin(gains):
        wanted = max(_ENOUGH, 2 * len(gains)) * HELD_OUT_ONE_IN
        return (
            f"Verdict: too few questions to tell. On {gaps}, any difference may be chance. Train "
            f"again with {wanted:,} questions or more, or try it on a new passage with: {flags}"
        )
    changes = f"higher in {sum(g > 0 for g in gains):,} and lower in {sum(g < 0 for g in gains):,}"
    found = f"It ranks the data's own distractors {changes} of {gaps}."
    if fmean(gains) > 0:
        return f"Verdict: better. {found} Use it with: {flags}"
    return (
        f"Verdict: worse. {found} Keep the model that you had. To try again, add questions or use "
        "fewer --epochs."
    )


def _margin(gains: Sequence[float]) -> float:
    """Return half the 95% interval of their mean. The series is within 1% of Student's t here."""
    freedom = len(gains) - 1
    return (1.96 + 2.37 / freedom + 2.82 / freedom**2) * stdev(gains) / sqrt(len(gains))
