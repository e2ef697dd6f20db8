"""Overlapping windows over a passage that is too long for one read."""

from math import ceil

OVERLAP = 96


def windows(length: int, limit: int) -> list[range]:
    """The fewest equal windows of at most `limit` tokens that cover `length` tokens."""
    overlap = min(OVERLAP, limit // 4)
    count = max(1, ceil((length - overlap) / (limit - overlap)))
    size = ceil((length + (count - 1) * overlap) / count)
    starts = [index * (size - overlap) for index in range(count)]
    return [range(start, min(start + size, length)) for start in starts]


def best_window(position: int, options: list[range]) -> range:
    """The window that gives the token at `position` the most context on its worse side."""
    return max(options, key=lambda window: min(position - window.start, window.stop - 1 - position))
