"""What `speed` compares us with. Each runs as a process of its own, on files with marked gaps."""

import sys
from pathlib import Path

from backends.hub import fetch
from backends.interface import Cloze, Span
from backends.language.sentences import context
from clozecraft.documents.reading import read_passage

ENCODER, FILL_MASK, TEXT2TEXT = (
    "FacebookAI/roberta-large",
    "google-bert/bert-base-uncased",
    "google/flan-t5-base",
)


def floor(clozes: list[Cloze]) -> None:
    """Our encoder's bare passes."""
    from backends.encoder.model import shared_encoder

    encoder = shared_encoder(_folder(ENCODER))
    for cloze in clozes:
        encoder.states(cloze)


def fill_mask(clozes: list[Cloze]) -> None:
    """CDGP's generator: a call for each gap."""
    from transformers import pipeline

    fill = pipeline("fill-mask", model=str(_folder(FILL_MASK)), device="cpu")
    for cloze in clozes:
        for gap in cloze.gaps:
            fill(_question(cloze, gap, "[MASK]", "[SEP]"), top_k=10, tokenizer_kwargs=_CUT)


def generate(clozes: list[Cloze]) -> None:
    """The Text2Text of Wang et al.: a call for each gap, and eight tokens from it."""
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(_folder(TEXT2TEXT))
    model = AutoModelForSeq2SeqLM.from_pretrained(_folder(TEXT2TEXT), use_safetensors=True)
    for cloze in clozes:
        for gap in cloze.gaps:
            inputs = tokenizer(_question(cloze, gap, "_", "</s>"), return_tensors="pt", **_CUT)
            model.generate(**inputs, min_new_tokens=8, max_new_tokens=8)


_CUT = {"truncation": True}


def _folder(model: str) -> Path:
    return fetch(model, lambda progress: None)


def _question(cloze: Cloze, gap: Span, blank: str, separator: str) -> str:
    """Three sentences with the gap, then the key."""
    text, (start, end) = cloze.text, context(cloze.text, gap, neighbours=1)
    stem = f"{text[start : gap.start]}{blank}{text[gap.end : end]}"
    return f"{stem} {separator} {text[gap.start : gap.end]}"


if __name__ == "__main__":
    peer = {one.__name__: one for one in (floor, fill_mask, generate)}[sys.argv[1]]
    peer([read_passage(Path(name)).cloze for name in sys.argv[2:]])
