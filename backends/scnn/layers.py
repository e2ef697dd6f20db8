"""The parts of the S-CNN-BiLSTM. Padding changes the output of none of them."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import pad

from backends.scnn.design import Design

CHARACTER_FILTERS = 32
PAIR_FEATURES = 16
_CHARACTERS = 16
_NEVER = -1e4


class Characters(nn.Module):
    """A CNN over the bytes of a word's start and end."""

    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(256, 12, padding_idx=0)
        self.convolve = nn.Linear(3 * 12, CHARACTER_FILTERS)

    def forward(self, words: Sequence[str]) -> Tensor:
        half = _CHARACTERS // 2
        spelled = (b"<" + word.encode(errors="replace") + b">" for word in words)
        data = b"".join((w[:half] + w[half:][-half:]).ljust(_CHARACTERS, b"\0") for w in spelled)
        codes = torch.frombuffer(bytearray(data), dtype=torch.uint8).view(-1, _CHARACTERS)
        rows = self.embed(codes.to(self.convolve.weight.device, torch.long))
        return self.convolve(_trigrams(rows)).amax(1).tanh()


class Channel(nn.Module):
    """A text as one vector: CNN, then BiLSTM, then self-attention. The four channels share it."""

    def __init__(self, design: Design) -> None:
        super().__init__()
        size, recurrent = design.hidden, design.architecture != "cnn"
        self.convolve = nn.Linear(3 * size, size) if design.architecture != "bilstm" else None
        # Two one-way layers, because one two-way layer would start in the padding.
        self.lstms = nn.ModuleList(
            nn.LSTM(size, size // 2, batch_first=True) for _ in range(2 * recurrent)
        )
        attends = recurrent and design.pooling == "attention"
        self.attend = (
            nn.Sequential(nn.Linear(size, size // 2), nn.Tanh(), nn.Linear(size // 2, 1))
            if attends
            else None
        )
        self.norm = nn.LayerNorm(size)

    def forward(self, rows: Tensor, real: Tensor) -> Tensor:
        """`rows` is texts × words × features, and zero where `real` is false."""
        if self.convolve:
            rows = rows + self.convolve(_trigrams(rows)).relu()
        if not self.lstms:
            return self.norm(rows.masked_fill(~real[..., None], _NEVER).amax(1))
        last = real.sum(1, keepdim=True) - 1
        places = torch.arange(rows.shape[1], device=rows.device)
        mirrored = (last - places).clamp(min=0)[..., None]
        onward, _ = self.lstms[0](rows)
        backward, _ = self.lstms[1](rows.take_along_dim(mirrored, 1))
        if not self.attend:
            both = torch.cat([onward, backward], dim=-1)
            return self.norm(both.take_along_dim(last[..., None], 1)[:, 0])
        states = torch.cat([onward, backward.take_along_dim(mirrored, 1)], dim=-1)
        weights = self.attend(states).masked_fill(~real[..., None], _NEVER).softmax(1)
        return self.norm((weights * states).sum(1))


class Matching(nn.Module):
    """Convolves a word-by-word distance matrix left to right and top to bottom, and max-pools."""

    def __init__(self) -> None:
        super().__init__()
        self.filters = nn.Parameter(torch.randn(2, PAIR_FEATURES // 2, 3))
        self.bias = nn.Parameter(torch.zeros(PAIR_FEATURES))

    def forward(self, similarity: Tensor, real: Tensor) -> Tensor:
        """Both are pairs × words of one text × words of the other."""
        distance = pad((1 - similarity).masked_fill(~real, 1), (1, 1, 1, 1), value=1) - 1
        height, width = distance.shape[1:]
        never = pad(real, (1, 1, 1, 1)).flatten(1)[:, None].logical_not() * _NEVER
        cells = distance.flatten(1)
        pooled = []
        for filters, step in zip(self.filters, (1, width), strict=True):
            # Only the cells that win the pooling need a gradient, so they are found without one.
            with torch.no_grad():
                around = torch.stack([cells.roll(step, 1), cells, cells.roll(-step, 1)], dim=1)
                winners = torch.baddbmm(never, filters.expand(len(cells), -1, -1), around).max(2)
            at = winners.indices[..., None] + torch.tensor([-step, 0, step], device=cells.device)
            seen = cells.gather(1, at.flatten(1) % (height * width)).view_as(at)
            pooled.append((seen * filters).sum(-1))
        return (torch.cat(pooled, dim=1) + self.bias) * real.flatten(1).any(1, keepdim=True)


def _trigrams(rows: Tensor) -> Tensor:
    """A linear layer over these is a convolution of width 3, and faster than Conv1d on a CPU."""
    padded = pad(rows, (0, 0, 1, 1))
    return torch.cat([padded[:, :-2], rows, padded[:, 2:]], dim=-1)
