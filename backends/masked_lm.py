"""Loads a transformer encoder from a folder, quietly and without running its code."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import transformers

from backends.errors import BackendError


def load_masked_lm(folder: Path) -> tuple[Any, Any]:
    """Its tokenizer and the model, ready for inference."""
    tokenizer, model, missing = _load(
        transformers.AutoModelForMaskedLM, folder, "a masked language model"
    )
    # Missing weights would be filled with random numbers, and the suggestions with nonsense.
    if missing or tokenizer.mask_token_id is None:
        raise BackendError(f"{folder} was not trained to fill gaps. Use a masked language model.")
    return tokenizer, model


def load_encoder(folder: Path) -> tuple[Any, Any]:
    """Without any head. Its tokenizer takes lists of words, and special tokens as plain text."""
    settings = {"add_prefix_space": True, "split_special_tokens": True}
    tokenizer, model, missing = _load(transformers.AutoModel, folder, "an encoder", **settings)
    if model.config.is_encoder_decoder or any("pooler" not in name for name in missing):
        raise BackendError(f"{folder} is not a whole encoder, such as BERT. Name another model.")
    return tokenizer, model


def load_tokenizer(folder: Path, **settings: bool) -> Any:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers.AutoTokenizer.from_pretrained(folder, trust_remote_code=False, **settings)


@contextmanager
def reading_model(folder: Path, what: str) -> Iterator[None]:
    """Turns any failure to read the folder into a message."""
    try:
        yield
    except (BackendError, ImportError, MemoryError):
        raise
    except Exception as error:
        # transformers, tokenizers and safetensors each raise their own kinds.
        reason = str(error).strip().partition("\n")[0]
        raise BackendError(
            f"Cannot load {folder} as {what} with safetensors weights ({reason}). "
            "If it is a damaged download, delete that folder's model and try again."
        ) from error


def _load(kind: Any, folder: Path, what: str, **settings: bool) -> tuple[Any, Any, list[str]]:
    with reading_model(folder, what):
        tokenizer = load_tokenizer(folder, **settings)
        model, loading = kind.from_pretrained(
            folder, use_safetensors=True, trust_remote_code=False, output_loading_info=True
        )
    return tokenizer, model.float().eval(), list(loading["missing_keys"])
