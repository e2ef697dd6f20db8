"""The order of the options where no platform shuffles them.

It depends only on the version and on each gap's id and number of options. So a sheet of letters can
be marked later, even after a distractor was replaced. Changing this would mark old sheets wrongly.
"""

import hashlib
from collections import Counter
from string import ascii_uppercase

from clozecraft.exam.model import Exam

LETTERS = ascii_uppercase
MAX_VERSIONS = len(LETTERS)
_TRIES = 400


def orders(exam: Exam, version: int) -> list[list[int]]:
    """For each gap, its options as printed: 0 is the key, and 1 the first distractor."""
    sizes = [(gap.id, 1 + len(gap.distractors)) for _, gap in exam.gaps()]
    earlier: list[list[int]] = []
    for number in range(version + 1):
        # Of several balanced keys, the one that helps a neighbour with another version least.
        drafts = (_key_places(sizes, (number, n)) for n in range(1 + _TRIES // (1 + len(sizes))))
        earlier.append(min(drafts, key=lambda places: _shared(places, earlier)))
    result = []
    for (name, size), place in zip(sizes, earlier[-1], strict=True):
        order = sorted(range(1, size), key=lambda option: _lot(version, name, option))
        result.append([*order[:place], 0, *order[place:]])
    return result


def _key_places(sizes: list[tuple[str, int]], draft: tuple[int, int]) -> list[int]:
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
