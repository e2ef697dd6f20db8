"""Chooses how to fine-tune from the hardware that is there."""

import shutil
from typing import NamedTuple

import torch

from backends.text2text.loading import best_device
from training.recipes.text2text.plan import T5, Method

SMALL = "google-t5/t5-small"
# A card shows a little less memory than its name says.
_FULL_FROM, _LORA_FROM = 22, 10


class Fit(NamedTuple):
    method: Method
    base: str
    reason: str


def unused_card() -> str:
    """Return what to do about an NVIDIA card that torch does not use, or ""."""
    if best_device().type != "cpu" or not shutil.which("nvidia-smi"):
        return ""
    if torch.version.cuda:
        return (
            "This torch cannot use the NVIDIA card. Close what else uses it, update its driver, or "
            "install the build that https://pytorch.org/get-started/locally/ names for it."
        )
    return (
        "There is an NVIDIA card, but this torch was built without CUDA. To train on the card, run "
        "this environment's pip, and start again:\n  pip uninstall torch\n"
        '  pip install "torch<2.14" --index-url https://download.pytorch.org/whl/cu130'
    )


def fit_hardware() -> Fit:
    device = best_device()
    if unused_card():
        return fit("cpu", 0)._replace(reason="torch has only the CPU, which suits a small model")
    if device.type != "cuda":
        return fit(device.type, 0)
    return fit("cuda", torch.cuda.get_device_properties(device).total_memory / 2**30)


def fit(device: str, gigabytes: float) -> Fit:
    if device == "cpu":
        return Fit(Method.LORA, SMALL, "there is no GPU, and a CPU suits LoRA on a small model")
    if device == "mps":
        return Fit(Method.LORA, T5, "an Apple GPU shares its memory with everything else")
    card = f"the GPU has {gigabytes:.0f} GB"
    if gigabytes >= _FULL_FROM:
        return Fit(Method.FULL, T5, f"{card}, enough to train every weight")
    if gigabytes >= _LORA_FROM:
        return Fit(Method.LORA, T5, f"{card}, enough for an adapter on an unquantised model")
    return Fit(Method.QLORA, T5, f"{card}, so the model is held in 4 bits")
