"""The order of the options where no platform shuffles them.

`balanced_orders` must never change: sheets from exams of format 1 and 2 have no record of their
order, and are marked by working it out again.
"""

import hashlib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from string import ascii_uppercase

from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.exam.order import arranged, keeps_order

LETTERS = ascii_uppercase
MAX_VERSIONS = len(LETTERS)
_TRIES = 400

Listing = Mapping[str, list[Option]]
"""Each gap's options in some order, by the gap's id."""


def orders(exam: Exam, version: int) -> list[list[int]]:
    """For each gap, its options as printed: 0 is the key, and 1 the first distractor."""
    sizes = [(gap.id, 1 + len(gap.distractors)) for _, gap in exam.gaps()]
    shuffles = zip(exam.gaps(), balanced_orders(sizes, version), strict=True)
    return [arranged(passage, gap, order) for (passage, gap), order in shuffles]


def as_shuffled(exam: Exam, version: int = 0) -> Listing:
    return {
        gap.id: [passage.options(gap)[n] for n in order]
        for (passage, gap), order in zip(exam.gaps(), orders(exam, version), strict=True)
    }


def shuffled_if_needed(exam: Exam) -> Listing:
    """For a platform that shuffles. It is empty unless some gap keeps its order."""
    return as_shuffled(exam) if any(keeps_order(*asked) for asked in exam.gaps()) else {}


def as_listed(passage: Passage, gap: Gap, shuffled: Listing) -> list[Option]:
    """For a platform that shuffles: the key first, unless the gap keeps its order."""
    return shuffled[gap.id] if keeps_order(passage, gap) else passage.options(gap)


def balanced_orders(sizes: list[tuple[str, int]], version: int) -> list[list[int]]:
    """Orders for gaps with these ids and numbers of options, with the keys spread evenly."""
    result = []
    for (name, size), place in zip(sizes, _best_places(tuple(sizes), version), strict=True):
        order = sorted(range(1, size), key=lambda option: _lot(version, name, option))
        result.append([*order[:place], 0, *order[place:]])
    return result


@lru_cache(maxsize=MAX_VERSIONS)  # each version needs all the earlier ones
def _best_places(sizes: tuple[tuple[str, int], ...], version: int) -> list[int]:
    """Of several balanced keys, the one that helps a neighbour with another version least."""
    earlier = [_best_places(sizes, number) for number in range(version)]
    drafts = (_key_places(sizes, (version, n)) for n in range(1 + _TRIES // (1 + len(sizes))))
    return min(drafts, key=lambda places: _shared(places, earlier))


def _key_places(sizes: Sequence[tuple[str, int]], draft: tuple[int, int]) -> list[int]:
    """Every letter about equally often, and none three times running."""
    left: dict[int, Counter[int]] = {}
    for size, gaps in Counter(size for _, size in sizes).items():
        letters = sorted(range(size), key=lambda letter: _lot(draft, size, letter))
        left[size] = Counter(letters[number % size] for number in range(gaps))
    places: list[int] = []
    for name, size in sizes:
        pool = +left[size]
        allowed = [letter for letter in pool if places[-2:] != [letter] * 2] or list(pool)
        most = max(allowed, key=pool.__getitem__)
        # A letter with too many turns left could no longer be kept from a run.
        if pool[most] <= 2 * (pool.total() - pool[most]):
            most = max(allowed, key=lambda letter: _lot(draft, name, letter) ** (1 / pool[letter]))
        places.append(most)
        left[size][most] -= 1
    return places


def _shared(places: list[int], earlier: list[list[int]]) -> int:
    return sum(sum(a == b for a, b in zip(places, other, strict=True)) ** 2 for other in earlier)


def _lot(*about: object) -> float:
    """From 0 to 1. Unlike `random`, it is promised to stay the same in every Python."""
    return int.from_bytes(hashlib.sha256(repr(about).encode()).digest()[:6]) / 2**48
