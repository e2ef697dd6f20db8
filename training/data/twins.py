"""Removes training items that are test items in other words.

MCQ was made from SciQ and MCQL, often by cutting options to one word, so each of these sets
holds copies of the others' test items.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from backends.language.english.words import zipf
from training.data.items import Item

_FUNCTION_WORD = 6.0


def without_twins(items: Sequence[Item], tests: Sequence[Item]) -> list[Item]:
    """A twin shares a word of the key and half of the shorter stem, or nearly the whole item."""
    stems = [_content(test.cloze.text) for test in tests]
    keys = [_content(test.cloze.keys[0]) for test in tests]
    holders = defaultdict(list)
    for number, stem in enumerate(stems):
        for word in stem:
            holders[word].append(number)

    def has_twin(item: Item) -> bool:
        stem, key = _content(item.cloze.text), _content(item.cloze.keys[0])
        for number, shared in Counter(n for word in stem for n in holders[word]).items():
            same_key = len(key & keys[number])
            shorter = min(len(stem), len(stems[number]))
            if same_key and shared - same_key >= 0.5 * (shorter - same_key):
                return True
            if shared >= 0.8 * len(stem | stems[number]):
                return True
        return False

    return [item for item in items if not has_twin(item)]


def _content(text: str) -> set[str]:
    words = re.findall(r"\w+", text.lower())
    return {word.removesuffix("s") for word in words if zipf(word) < _FUNCTION_WORD}
