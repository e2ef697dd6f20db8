"""Runs an encoder-decoder with many outputs for each input.

The library gives every beam its own copy of the input's states, and projects each copy again in
every layer. Here the outputs that belong to one input attend to it together, as if they were one
long sequence, which is exact because cross-attention knows no positions.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence
from transformers import DynamicCache, EncoderDecoderCache

from backends.text2text.vocabulary import Vocabulary

ANY_STOP = -1
"""As the last piece of an output: whichever token ends a word."""


class Output(NamedTuple):
    owner: int
    """The number of its input."""
    given: Sequence[int]
    pieces: Sequence[int]
    """What follows `given`, and is scored."""


@dataclass(frozen=True)
class Read:
    """A batch of inputs after the encoder."""

    states: Tensor
    mask: Tensor
    projected: Any
    """The decoder's cache of them, filled on its first step."""


class Network:
    def __init__(self, tokenizer: Any, model: Any) -> None:
        self.model = model
        self.vocabulary = Vocabulary(tokenizer, model.config)
        self._cross_attention = [
            module
            for name, module in model.named_modules()
            if name.endswith((".EncDecAttention", ".encoder_attn"))
        ]
        self._share_again: Callable[[], AbstractContextManager[None]] = nullcontext

    def recompute(self) -> None:
        """Turn on gradient checkpointing, by which the backward pass runs each layer again.

        That is after `_sharing` has ended, so each layer takes along the sharing that it ran under.
        """
        self.model.activation_checkpointing_enable(
            {"use_reentrant": False, "context_fn": lambda: (nullcontext(), self._share_again())}
        )

    def read(self, sources: Sequence[Sequence[int]]) -> Read:
        ids, mask = self._padded_sources(sources)
        states = self.model.get_encoder()(input_ids=ids, attention_mask=mask).last_hidden_state
        return Read(states, mask, DynamicCache())

    def step(self, read: Read, written: Any, owners: Tensor, pieces: Tensor) -> Tensor:
        """Add `pieces` to the cache `written`, and give each row's next log probabilities."""
        with self._sharing(len(read.states), owners, (slice(None), -1)):
            logits = self.model(
                encoder_outputs=(read.states,),
                attention_mask=read.mask,
                decoder_input_ids=pieces.to(self.model.device),
                cache=EncoderDecoderCache(written, read.projected),
                use_cache=True,
            ).logits
        return logits.float().log_softmax(-1)

    def log_probabilities(
        self, sources: Sequence[Sequence[int]], outputs: Sequence[Output], wrapped: Any = None
    ) -> Tensor:
        """Of each output's pieces, in one pass. `wrapped` is the model in training's wrappers."""
        device = self.model.device
        ids, mask = self._padded_sources(sources)
        written = self._padded([[*output.given, *output.pieces][:-1] for output in outputs])
        rows, columns, wanted = torch.tensor(
            [
                (row, column, piece)
                for row, output in enumerate(outputs)
                for column, piece in enumerate(output.pieces, start=len(output.given) - 1)
            ],
            device=device,
        ).T
        owners = torch.tensor([output.owner for output in outputs])
        with self._sharing(len(sources), owners, (rows, columns)):
            logits = (wrapped or self.model)(
                input_ids=ids, attention_mask=mask, decoder_input_ids=written, use_cache=False
            ).logits.float()
        chosen = torch.where(
            wanted == ANY_STOP,
            logits[:, self.vocabulary.stops].logsumexp(1),
            logits.gather(1, wanted.clamp(min=0)[:, None])[:, 0],
        )
        totals = torch.zeros(len(outputs), device=device)
        return totals.index_add(0, rows, chosen - logits.logsumexp(1))

    def _padded(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        rows = [torch.tensor(sequence) for sequence in sequences]
        return pad_sequence(rows, True, self.vocabulary.pad).to(self.model.device)

    def _padded_sources(self, sources: Sequence[Sequence[int]]) -> tuple[Tensor, Tensor]:
        """The mask has the four dimensions that the library passes on as they are."""
        ids = self._padded(sources)
        dtype = self.model.get_input_embeddings().weight.dtype
        mask = torch.zeros_like(ids, dtype=dtype).masked_fill(ids == self.vocabulary.pad, -1e9)
        return ids, mask[:, None, None]

    @contextmanager
    def _sharing(self, inputs: int, owners: Tensor, scored: tuple[Any, Any]) -> Iterator[None]:
        """`owners` is ascending. Only the `scored` rows and columns get logits."""
        places = torch.arange(len(owners)) - torch.searchsorted(owners, owners)
        width = int(places.max()) + 1
        slots = (owners * width + places).to(self.model.device)

        def gather(_: Any, arguments: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            states, *rest = arguments
            grid = states.new_zeros(inputs * width, *states.shape[1:]).index_copy(0, slots, states)
            return grid.view(inputs, -1, states.shape[-1]), *rest

        def scatter(_: Any, __: Any, results: tuple[Tensor, ...]) -> tuple[Tensor, ...]:
            grid, *rest = results
            return grid.reshape(inputs * width, -1, grid.shape[-1])[slots], *rest

        self._share_again = partial(self._sharing, inputs, owners, scored)
        head = self.model.get_output_embeddings()
        hooks = [head.register_forward_pre_hook(lambda _, states: states[0][scored])]
        for module in self._cross_attention:
            hooks.append(module.register_forward_pre_hook(gather))
            hooks.append(module.register_forward_hook(scatter))
        try:
            yield
        finally:
            self._share_again = nullcontext
            for hook in hooks:
                hook.remove()
