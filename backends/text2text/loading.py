"""Loads T5 or BART onto the best device, quietly and without running its code."""

import logging as standard_logging
import warnings
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, BitsAndBytesConfig
from transformers.utils import logging

from backends.encoder.device import torch_gpu
from backends.errors import BackendError


def best_device() -> torch.device:
    return torch.device(torch_gpu() or "cpu")


def has_bfloat16() -> bool:
    """T5 overflows in float16, so it runs in this or in float32."""
    return best_device().type == "cuda" and torch.cuda.is_bf16_supported(including_emulation=False)


def load_checkpoint(
    folder: Path, bits: int | None = None, half: bool = False, device: str | None = None
) -> tuple[Any, Any]:
    """Its tokenizer and the model. `half` asks for bfloat16 where the device has it."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    # It would advise installing `kernels`, which we keep from loading.
    standard_logging.getLogger("bitsandbytes").setLevel(standard_logging.ERROR)
    dtype = torch.bfloat16 if half and device != "cpu" and has_bfloat16() else torch.float32
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        model, loading = AutoModelForSeq2SeqLM.from_pretrained(
            folder,
            use_safetensors=True,
            trust_remote_code=False,
            output_loading_info=True,
            dtype=dtype,
            device_map={"": torch.device(device or best_device())},
            **({"quantization_config": _quantisation(bits, dtype)} if bits else {}),
        )
    except (torch.OutOfMemoryError, MemoryError):
        raise
    except Exception as error:
        # transformers, tokenizers, bitsandbytes and safetensors each raise their own kinds.
        raise BackendError(
            f"Cannot load {folder} as T5 or BART with safetensors weights ({_reason(error)})."
        ) from error
    if model.config.model_type not in ("t5", "mt5", "bart") or loading["missing_keys"]:
        raise BackendError(f"{folder} is not a whole T5 or BART model, which this method needs.")
    return tokenizer, model.eval()


def add_adapter(model: Any, folder: Path, trainable: bool = False) -> Any:
    from peft import PeftModel

    # peft would fall back on a pickle.
    if not (folder / "adapter_model.safetensors").exists():
        raise BackendError(f"{folder} has no safetensors weights, and no others are ever loaded.")
    try:
        # Left to itself, it would read the weights onto a GPU that we have given up.
        adapted = PeftModel.from_pretrained(
            model, str(folder), is_trainable=trainable, torch_device="cpu"
        )
    except Exception as error:
        raise BackendError(
            f"The adapter in {folder} is damaged or made for another model ({_reason(error)})."
        ) from error
    return adapted


def merged(adapted: Any) -> Any:
    with warnings.catch_warnings():
        # Flan-T5's embeddings were never tied, whatever its loaded settings say.
        warnings.filterwarnings("ignore", "Input and output embeddings are no longer tied")
        return adapted.merge_and_unload()


def _quantisation(bits: int, dtype: torch.dtype) -> BitsAndBytesConfig:
    if bits == 8:
        return BitsAndBytesConfig(load_in_8bit=True)
    return BitsAndBytesConfig(
        load_in_4bit=True, bnb_4bit_quant_type="nf4", bnb_4bit_compute_dtype=dtype
    )


def _reason(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
