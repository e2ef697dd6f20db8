"""Everything that decides a Text2Text training run, and the paper's settings for it."""

from dataclasses import dataclass
from enum import StrEnum

from backends.text2text.prompts import Prompt
from training.schedule import Schedule

T5, BART = "google-t5/t5-base", "facebook/bart-base"


class Method(StrEnum):
    LORA = "lora"
    QLORA = "qlora"
    FULL = "full"


class Order(StrEnum):
    DATA = "data"
    ALPHABETICAL = "alphabetical"
    LENGTH = "length"


class Task(StrEnum):
    DF = "df"
    """Distractor finding: one stands in the gap, and the model names it."""
    CTA = "cta"
    """Cloze test answering: the model picks the key from shuffled options."""


@dataclass(frozen=True)
class Plan:
    base: str
    method: Method
    prompt: Prompt
    schedule: Schedule
    order: Order = Order.DATA
    tasks: tuple[Task, ...] = ()
    pkl_epochs: int = 0
    pkl_model: str = BART
    """The frozen language model that says how well a word fits the gap."""
    folds: int = 0
    """If any, the training items get their candidates from models fitted without them."""


@dataclass(frozen=True)
class Preset:
    base: str
    epochs: int
    batch: int


PRESETS = {
    "paper-t5-cloth": Preset(T5, epochs=30, batch=16),
    "paper-t5-mcq": Preset(T5, epochs=50, batch=64),
    "paper-bart-cloth": Preset(BART, epochs=20, batch=32),
    "paper-bart-mcq": Preset(BART, epochs=50, batch=64),
}
PAPER_CANDIDATES = 20
PAPER_PASSAGE_BATCH, PAPER_EXTRAS_BATCH = 8, 32
"""The most that the paper used with whole passages, and with candidates or further tasks."""


def learning_rate(model_type: str, method: Method) -> float:
    """The paper's for a full fine-tune. An adapter needs about ten times as much."""
    return (2e-5 if model_type == "bart" else 1e-4) * (1 if method == Method.FULL else 10)
