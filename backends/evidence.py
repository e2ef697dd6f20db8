"""What can be said of a word as an option for a gap without having seen any exam."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from backends.encoder import Encoder
from backends.english.sentences import dictionary_form
from backends.english.spelling import fold
from backends.english.wordnet import links
from backends.english.words import lemmas, tags, zipf
from backends.interface import Cloze, Span

FEATURES = 26
LIKELIHOOD, KEY_LIKELIHOOD = 0, 1
"""The columns with the log probabilities of the word and of the key in the masked read."""
_GAPS_AT_ONCE = 64


@dataclass(frozen=True)
class ReadGap:
    """One gap after both reads."""

    text: str
    span: Span
    state: Tensor
    log_likelihoods: Tensor

    @property
    def key(self) -> str:
        return self.text[self.span.start : self.span.end]

    @property
    def dictionary_key(self) -> str:
        return dictionary_form(self.text, self.span)


def read_gaps(
    encoder: Encoder, cloze: Cloze, states: tuple[Tensor, Tensor] | None = None
) -> Iterator[ReadGap]:
    """Training passes the key states and masked states that it has cached."""
    if not cloze.gaps:
        return
    keys, masked = states or (encoder.key_states(cloze), encoder.masked_states(cloze))
    for first in range(0, len(cloze.gaps), _GAPS_AT_ONCE):
        batch = encoder.log_likelihoods(masked[first : first + _GAPS_AT_ONCE].float())
        for index, likelihoods in enumerate(batch, start=first):
            yield ReadGap(cloze.text, cloze.gaps[index], keys[index], likelihoods)


def evidence(encoder: Encoder, gap: ReadGap, words: Sequence[str]) -> Tensor:
    """`FEATURES` numbers for each word."""
    key = gap.dictionary_key
    space = " " if gap.text[gap.span.start - 1 : gap.span.start].strip() == "" else ""
    capital = gap.key[:1].isupper()
    in_place = encoder.pieces(
        [space + (word[:1].upper() + word[1:] if capital else word) for word in (gap.key, *words)]
    )
    # One mask stands for a word of any length, so a word is as likely as its first piece.
    likelihoods = gap.log_likelihoods[[pieces[0] for pieces in in_place]]
    vectors = encoder.mean_embeddings(encoder.pieces([" " + word for word in (key, *words)]))
    likelihood, key_likelihood = likelihoods[1:], likelihoods[:1].expand(len(words))
    entropy = -(gap.log_likelihoods.exp() * gap.log_likelihoods).sum()
    from_encoder = [
        likelihood,
        key_likelihood,
        likelihood - key_likelihood,
        likelihood - gap.log_likelihoods.max(),
        entropy.expand(len(words)),
        cosine_similarity(vectors[1:], vectors[:1]),
    ]
    from_dictionaries = [
        [min(len(pieces), 4), min(len(in_place[0]), 4), *_compare(fold(key), fold(word))]
        for word, pieces in zip(words, in_place[1:], strict=True)
    ]
    return torch.cat([torch.stack(from_encoder, dim=1), torch.tensor(from_dictionaries)], dim=1)


def _compare(key: str, word: str) -> list[float]:
    key_tags, word_tags = tags(key), tags(word)
    shared_tags = key_tags & word_tags
    key_zipf, word_zipf = zipf(key), zipf(word)
    return [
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
    ]


def _shared_start(one: str, other: str) -> int:
    """In letters, up to five."""
    return max(size for size in range(6) if one[:size] == other[:size])
