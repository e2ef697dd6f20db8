"""Reads a passage with a frozen masked language model: once as written, once with gaps masked."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

import torch
from tokenizers import Tokenizer
from torch import Tensor
from torch.nn.functional import embedding_bag

from backends.english.spelling import plain_typography
from backends.errors import BackendError
from backends.interface import Cloze
from backends.masked_lm import load_masked_lm
from backends.windows import best_window, windows

KEY_LAYERS = (4, 8)
"""The layers that describe a key. The read as written stops after the last of them."""
WINDOW = 500


class Encoder:
    """A model of the BERT or RoBERTa family."""

    def __init__(self, folder: Path) -> None:
        wrapper, model = load_masked_lm(folder)
        self.tokenizer: Tokenizer = wrapper.backend_tokenizer
        # "<mask>" in a passage is ordinary text.
        self.tokenizer.encode_special_tokens = True
        self.tokenizer.no_truncation()
        self._first, self._last = wrapper.cls_token_id, wrapper.sep_token_id
        self._mask = wrapper.mask_token_id
        model.requires_grad_(False)
        self._body = model.base_model
        if model.config.model_type not in ("bert", "roberta", "xlm-roberta"):
            raise BackendError(f"{folder} is not a BERT or RoBERTa model, which this method needs.")
        if model.config.num_hidden_layers < max(KEY_LAYERS):
            raise BackendError(f"{folder} has fewer than the {max(KEY_LAYERS)} layers needed.")
        self._head = model.lm_head if hasattr(model, "lm_head") else model.cls
        self._embeddings: Tensor = model.get_input_embeddings().weight
        self._centre, self._scale = self._embeddings.mean(0), self._embeddings[::16].std()
        self.width = self._embeddings.shape[1]
        self.window = min(WINDOW, model.config.max_position_embeddings - 4)
        # The generator, the judge and the editor's next request all ask for the same reads.
        self._read = lru_cache(maxsize=48)(self._read_window)
        self._pieces = lru_cache(maxsize=100_000)(self._word_pieces)
        self._last_filled = (torch.empty(0), torch.empty(0))

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        return list(map(self._pieces, words))

    def mean_embeddings(self, pieces: Sequence[Sequence[int]]) -> Tensor:
        """One vector per word, centred so that unrelated words have a cosine near 0."""
        flat = torch.tensor([piece for word in pieces for piece in word], dtype=torch.long)
        starts = torch.tensor([0, *map(len, pieces)]).cumsum(0)[:-1]
        return (embedding_bag(flat, self._embeddings, starts) - self._centre) / self._scale

    def key_states(self, cloze: Cloze) -> Tensor:
        """For each gap, the states of `KEY_LAYERS` side by side, averaged over the key's pieces."""
        return self._states(*self._tokens(cloze), layers=KEY_LAYERS)

    def masked_states(self, cloze: Cloze) -> Tensor:
        """For each gap, the last layer's state when every gap is hidden, as the student sees it."""
        ids, gaps = self._tokens(cloze)
        masked: list[int] = []
        positions = []
        done = 0
        for gap in gaps:
            # Two gaps inside one word piece share its mask.
            if gap.stop > done:
                masked += [*ids[done : gap.start], self._mask]
                done = gap.stop
            positions.append(range(len(masked) - 1, len(masked)))
        return self._states(masked + ids[done:], positions, (len(self._body.encoder.layer),))

    def log_likelihoods(self, masked_states: Tensor) -> Tensor:
        """For each gap, the log probability of every word piece."""
        if not torch.equal(masked_states, self._last_filled[0]):
            self._last_filled = masked_states, self._head(masked_states).log_softmax(-1)
        return self._last_filled[1]

    def _word_pieces(self, word: str) -> list[int]:
        encoded = self.tokenizer.encode(plain_typography(word), add_special_tokens=False)
        return encoded.ids or [self._mask]

    def _tokens(self, cloze: Cloze) -> tuple[list[int], list[range]]:
        text = " " + plain_typography(cloze.text)
        encoded = self.tokenizer.encode(text, add_special_tokens=False)
        kept = [
            (piece, start - 1, end - 1)
            for piece, (start, end) in zip(encoded.ids, encoded.offsets, strict=True)
            if text[start:end].strip()
        ] or [(self._mask, 0, len(text))]
        ids, starts, ends = (list(column) for column in zip(*kept, strict=True))
        gaps = []
        for start, end in cloze.gaps:
            first = min(bisect_right(ends, start), len(ids) - 1)
            gaps.append(range(first, max(first + 1, bisect_left(starts, end))))
        return ids, gaps

    def _states(self, ids: list[int], gaps: list[range], layers: tuple[int, ...]) -> Tensor:
        options = windows(len(ids), self.window)
        rows = []
        for gap in gaps:
            window = best_window(gap.start, options)
            states = self._read(tuple(ids[window.start : window.stop]), layers)
            rows.append(states[gap.start - window.start : gap.stop - window.start].mean(dim=0))
        return torch.stack(rows)

    def _read_window(self, ids: tuple[int, ...], layers: tuple[int, ...]) -> Tensor:
        state = self._body.embeddings(input_ids=torch.tensor([[self._first, *ids, self._last]]))
        kept = []
        for depth, layer in enumerate(self._body.encoder.layer[: max(layers)], start=1):
            state = layer(state)
            if depth in layers:
                kept.append(state[0, 1:-1])
        return torch.cat(kept, dim=-1)


shared_encoder = cache(Encoder)
"""One copy of each model, and of its reads, however many backends use it."""
