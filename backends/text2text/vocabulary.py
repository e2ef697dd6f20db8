"""Text to word pieces and back, in the same way for T5 and BART."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import torch
from torch import Tensor

from backends.language.spelling import plain_typography

MAX_WORD_PIECES = 12
_MAX_SOURCE_PIECES = 1000
_IN_A_WORD = re.compile(r" ?(?:[^\W_]|['+-])*")


class Vocabulary:
    def __init__(self, tokenizer: Any, config: Any) -> None:
        self._tokenizer, self._size = tokenizer.backend_tokenizer, config.vocab_size
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._special = set(tokenizer.all_special_ids)
        self._before = [tokenizer.bos_token_id] if config.model_type == "bart" else []
        self.opening: list[int] = [config.decoder_start_token_id, *self._before]
        """What the decoder has before it writes."""
        self.pad: int = tokenizer.pad_token_id
        self.end: int = tokenizer.eos_token_id
        self.next_word, self.next_gap = self.pieces("a;")[-1], self.pieces("a |")[-1]
        self.stops = [self.end, self.next_word, self.next_gap]

    def pieces(self, text: str) -> list[int]:
        """With a space before it. Broken in two, a special token is ordinary text."""
        text = plain_typography(text).replace("<", "< ").strip()
        return self._tokenizer.encode(" " + text, add_special_tokens=False).ids if text else []

    def word(self, text: str) -> list[int]:
        return self.pieces(re.sub("[;|]", " ", text))[: 2 * MAX_WORD_PIECES]

    def source(self, text: str) -> list[int]:
        return self.framed(self.pieces(text))

    def framed(self, pieces: Sequence[int]) -> list[int]:
        return [*self._before, *pieces[:_MAX_SOURCE_PIECES], self.end]

    def texts(self, words: Sequence[Sequence[int]]) -> list[str]:
        return [" ".join(text.split()) for text in self._tokenizer.decode_batch(words)]

    @cached_property
    def penalties(self) -> tuple[Tensor, Tensor]:
        """For the first piece of an option and for a later one: 0 if allowed, else -inf."""
        first, later = torch.full((2, self._size), -torch.inf)
        pieces = [
            piece
            for piece in range(min(self._size, self._tokenizer.get_vocab_size()))
            if piece not in self._special
        ]
        # After another piece, so that the decoder keeps the space that starts a word.
        anchor = self.pieces("a")
        texts = self._tokenizer.decode_batch([[*anchor, piece] for piece in pieces])
        allowed = {
            piece: text
            for piece, whole in zip(pieces, texts, strict=True)
            if (text := whole.partition("a")[2]) and _IN_A_WORD.fullmatch(text)
        }
        later[list(allowed)] = 0
        first[[piece for piece, text in allowed.items() if text.startswith(" ")]] = 0
        return first, later
