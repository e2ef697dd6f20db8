"""A beam search for one option at a time, which ends only on words that are allowed."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import inf

import torch
from torch import Tensor
from transformers import DynamicCache

from backends.language.spelling import fold
from backends.text2text.network import Network, Read
from backends.text2text.vocabulary import MAX_WORD_PIECES

SPARE_BEAMS = 4
"""Some beams end on the key or on no word."""

Allowed = Callable[[int, str], bool]
"""Given the number of an input and an option for it."""
Found = list[tuple[str, float]]
"""Options with their log probabilities, best first."""


@torch.no_grad()
def best_options(
    network: Network, read: Read, given: Mapping[int, Sequence[int]], top: int, allowed: Allowed
) -> dict[int, Found]:
    """For each input in `given`, the likeliest options after the pieces given for it."""
    by_length = defaultdict(list)
    for owner in sorted(given):
        by_length[len(given[owner])].append(owner)
    found: dict[int, Found] = {}
    for owners in by_length.values():
        pieces = torch.tensor([given[owner] for owner in owners])
        found |= _search(network, read, torch.tensor(owners), pieces, top, allowed)
    return found


def _search(
    network: Network, read: Read, owners: Tensor, pieces: Tensor, top: int, allowed: Allowed
) -> dict[int, Found]:
    vocabulary, device = network.vocabulary, read.states.device
    first, later = (penalties.to(device) for penalties in vocabulary.penalties)
    found: dict[int, Found] = {owner: [] for owner in owners.tolist()}
    written = DynamicCache()
    words = torch.zeros(len(owners), 0, dtype=torch.long)
    scores = torch.zeros(len(owners))
    width = min(top + SPARE_BEAMS, len(first))
    for length in range(MAX_WORD_PIECES + 1):
        following = network.step(read, written, owners, pieces)
        if length:
            ended = scores + following[:, vocabulary.stops].logsumexp(1).cpu()
            texts = vocabulary.texts(words.tolist())
            for owner, text, score in zip(owners.tolist(), texts, ended.tolist(), strict=True):
                if text and allowed(owner, text):
                    found[owner].append((text, score))
            found = {owner: _best(options, top) for owner, options in found.items()}

        best = following.add_(later if length else first).topk(width)
        totals = scores[:, None] + best.values.cpu()
        # A longer option is never likelier, so a beam behind the last of a full list is dead.
        floors = {
            n: options[-1][1] if len(options) == top else -inf for n, options in found.items()
        }
        rows, columns = _survivors(owners, totals, floors)
        if not len(rows):
            break
        written.reorder_cache(rows.to(device))
        pieces = best.indices.cpu()[rows, columns, None]
        owners, scores = owners[rows], totals[rows, columns]
        words = torch.cat([words[rows], pieces], dim=1)
    return found


def _survivors(
    owners: Tensor, totals: Tensor, floors: Mapping[int, float]
) -> tuple[Tensor, Tensor]:
    """The rows and columns of each input's best totals above its floor."""
    width = totals.shape[1]
    kept = []
    for owner in owners.unique().tolist():
        rows = (owners == owner).nonzero()[:, 0]
        best = totals[rows].flatten().topk(width)
        kept.append(best.indices[best.values > floors[owner]] + rows[0] * width)
    cells = torch.cat(kept)
    return cells // width, cells % width


def _best(options: Found, top: int) -> Found:
    unique: dict[str, tuple[str, float]] = {}
    for option in sorted(options, key=lambda option: -option[1]):
        unique.setdefault(fold(option[0]), option)
    return list(unique.values())[:top]
