"""How long and how fast a network is trained."""

from dataclasses import dataclass

PATIENCE = 4
"""Training stops after this many validations in a row without a new best."""
NEW_HEAD = 768, 2e-3
"""The batch and the learning rate of a `cgr` head that starts from nothing."""
NOT_FINITE = "The loss is no longer a finite number. Try again with a tenth of the --learning-rate."


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch: int
    """Examples in a step, over all devices."""
    learning_rate: float
    seed: int = 0
