"""Loads a masked language model from a folder, quietly and without running its code."""

from pathlib import Path
from typing import Any

from transformers import AutoModelForMaskedLM, AutoTokenizer
from transformers.utils import logging

from backends.errors import BackendError


def load_masked_lm(folder: Path) -> tuple[Any, Any]:
    """Its tokenizer and the model, ready for inference."""
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        model, loading = AutoModelForMaskedLM.from_pretrained(
            folder, use_safetensors=True, trust_remote_code=False, output_loading_info=True
        )
    except Exception as error:
        # transformers, tokenizers and safetensors each raise their own kinds.
        reason = str(error).strip().partition("\n")[0]
        raise BackendError(
            f"Cannot load {folder} as a masked language model with safetensors weights ({reason}). "
            "If it is a damaged download, delete that folder's model and try again."
        ) from error
    # Missing weights would be filled with random numbers, and the suggestions with nonsense.
    if loading["missing_keys"] or tokenizer.mask_token_id is None:
        raise BackendError(f"{folder} was not trained to fill gaps. Use a masked language model.")
    return tokenizer, model.float().eval()
