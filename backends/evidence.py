"""What can be said of a word as an option for a gap without having seen any exam."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from backends.encoder.model import Encoder
from backends.encoder.pieces import Pieces
from backends.interface import Cloze, Span
from backends.language.english.wordnet import links
from backends.language.english.words import lemmas, tags, zipf
from backends.language.sentences import dictionary_form
from backends.language.spelling import fold
from backends.networks import cosines, sigmoid

FEATURES = 26
LIKELIHOOD, KEY_LIKELIHOOD = 0, 1
"""The columns with the log probabilities of the word and of the key in the masked read."""
ANTONYM = 13
_GAPS_AT_ONCE = 64


@dataclass(frozen=True)
class ReadGap:
    """One gap after the encoder has read its passage."""

    text: str
    span: Span
    state: np.ndarray
    """The key's, in place."""
    masked: np.ndarray
    """The last layer's, at the mask."""
    log_likelihoods: np.ndarray

    @property
    def key(self) -> str:
        return self.text[self.span.start : self.span.end]

    @cached_property
    def dictionary_key(self) -> str:
        return dictionary_form(self.text, self.span)

    @cached_property
    def entropy(self) -> float:
        return float(-np.exp(self.log_likelihoods) @ self.log_likelihoods)

    def settled(self, pieces: Pieces) -> float:
        """Return how likely the key is in the masked read, on a scale that saturates."""
        return float(sigmoid(self.log_likelihoods[self.in_place(pieces, [self.key])[0][0]] + 1))

    def in_place(self, pieces: Pieces, words: Sequence[str]) -> list[list[int]]:
        """The pieces of each word as it would be written here."""
        space = " " if self.text[self.span.start - 1 : self.span.start].strip() == "" else ""
        capital = self.key[:1].isupper()
        return [pieces.of_word(space + (w[:1].upper() + w[1:] if capital else w)) for w in words]


def read_gaps(
    encoder: Encoder, cloze: Cloze, states: np.ndarray | None = None
) -> Iterator[ReadGap]:
    """Training passes the states that it has cached."""
    if not cloze.gaps:
        return
    states = encoder.states(cloze) if states is None else states.astype(np.float32)
    keys, masked = states[:, : -encoder.width], states[:, -encoder.width :]
    for first in range(0, len(cloze.gaps), _GAPS_AT_ONCE):
        batch = encoder.log_likelihoods(masked[first : first + _GAPS_AT_ONCE])
        for index, likelihoods in enumerate(batch, start=first):
            yield ReadGap(cloze.text, cloze.gaps[index], keys[index], masked[index], likelihoods)


def evidence(pieces: Pieces, gap: ReadGap, words: Sequence[str]) -> np.ndarray:
    """`FEATURES` numbers for each word."""
    key = gap.dictionary_key
    in_place = gap.in_place(pieces, [gap.key, *words])
    # One mask stands for a word of any length, so a word is as likely as its first piece.
    likelihoods = gap.log_likelihoods[[split[0] for split in in_place]]
    vectors = pieces.vectors(pieces.of_words([key, *words]))
    likelihood, key_likelihood = likelihoods[1:], likelihoods[:1].repeat(len(words))
    from_encoder = [
        likelihood,
        key_likelihood,
        likelihood - key_likelihood,
        likelihood - gap.log_likelihoods.max(),
        np.full(len(words), gap.entropy),
        cosines(vectors[1:], vectors[0]),
    ]
    from_dictionaries = [
        (min(len(split), 4), min(len(in_place[0]), 4), *_compare(fold(key), fold(word)))
        for word, split in zip(words, in_place[1:], strict=True)
    ]
    return np.column_stack([*from_encoder, np.array(from_dictionaries)]).astype(np.float32)


@lru_cache(maxsize=20_000)
def _compare(key: str, word: str) -> tuple[float, ...]:
    key_tags, word_tags = tags(key), tags(word)
    shared_tags = key_tags & word_tags
    key_zipf, word_zipf = zipf(key), zipf(word)
    return (
        *links(key, word),
        word_zipf,
        key_zipf,
        abs(word_zipf - key_zipf),
        min(abs(len(word) - len(key)), 12),
        word.count(" ") == key.count(" "),
        _shared_start(key, word),
        _shared_start(key[::-1], word[::-1]),
        not lemmas(key).isdisjoint(lemmas(word)),
        bool(shared_tags),
        len(shared_tags) / max(1, len(key_tags | word_tags)),
        bool(key_tags),
        bool(word_tags),
    )


def _shared_start(one: str, other: str) -> int:
    """In letters, up to five."""
    return next((size for size in range(5) if one[size : size + 1] != other[size : size + 1]), 5)
