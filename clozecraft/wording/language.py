"""Whether a passage is one that the bundled models can read."""

import re
from functools import lru_cache

from backends.english.words import zipf

NOT_ENGLISH = (
    "This passage does not look like English, and the bundled models know no other language. "
    "Write the options yourself, as in [[key|wrong|wrong|wrong]] or in the editor."
)
_FOREIGN = frozenset(
    "le la les un une des du de et est je il elle nous vous dans sur pour avec que qui ne pas au "
    "el los las una es en por con del se der die das und ist ein eine nicht ich mit zu den "
    "di che non gli um uma não com het een niet".split()
)
"""The commonest words of other languages that use the Latin alphabet."""


@lru_cache(maxsize=64)
def looks_english(text: str) -> bool:
    """A few words, or a text full of formulas and names, get the benefit of the doubt."""
    sample = text[:5000]
    letters = re.findall(r"[^\W\d_]", sample)
    if len(letters) > 5 and sum(letter > "\u024f" for letter in letters) > len(letters) / 2:
        return False
    words = [word.lower() for word in re.findall(r"[^\W\d_]{2,}", sample)]
    foreign = sum(word in _FOREIGN or (not word.isascii() and zipf(word) < 2.5) for word in words)
    common = sum(zipf(word) >= 5.2 and word not in _FOREIGN for word in words)
    if foreign >= 2 and foreign > common:
        return False
    plain = sum(word.islower() for word in re.findall(r"[^\W\d_]{2,}", sample))
    return plain < 8 or common >= 0.18 * plain
