"""What is computed once for every word of a lexicon, and kept between runs."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from backends.encoder.model import Encoder
from backends.encoder.pieces import Pieces
from backends.language.english.articles import takes_an
from backends.language.spelling import fold
from backends.lexicon import Lexicon
from backends.networks import Head, word_inputs
from backends.store import derived, stamp

_VERSION = 1
_AT_ONCE = 2048
WORD, PHRASE, NAME = range(3)


def shape(word: str) -> int:
    if " " in fold(word):
        return PHRASE
    return NAME if word[:1].isupper() and not re.match(r"I\b", word) else WORD


def spare(lexicon: Lexicon, shapes: np.ndarray) -> np.ndarray:
    """Phrases and names that no training item uses. They wait for a key of their shape."""
    return (shapes != WORD) & (lexicon.uses.sum(1) == 0)


class Index(NamedTuple):
    vectors: np.ndarray
    shapes: np.ndarray
    after_an: np.ndarray


def vectors_of(head: Head, pieces: Pieces, words: Sequence[str]) -> np.ndarray:
    parts = (words[start : start + _AT_ONCE] for start in range(0, len(words), _AT_ONCE))
    return np.concatenate([head.word(word_inputs(pieces, part)) for part in parts])


def new_index(head: Head, pieces: Pieces, words: Sequence[str]) -> Index:
    shapes = np.array([shape(word) for word in words], np.int8)
    return Index(vectors_of(head, pieces, words), shapes, np.array([*map(takes_an, words)]))


def stored_index(model: Path, head: Head, encoder: Encoder, words: Sequence[str]) -> Index:
    def build(out: Path) -> None:
        for name, array in new_index(head, encoder.pieces, words)._asdict().items():
            np.save(out / f"{name}.npy", array)

    folder = derived("lexicon", model, (_VERSION, stamp(encoder.source)), build)
    return Index(*(np.asarray(np.load(folder / f"{name}.npy", "r")) for name in Index._fields))
