"""When two options are the same word, and how an option is written beside its key."""

import re
import unicodedata
from functools import lru_cache

_PLAIN = str.maketrans("’‘ʼ“”\n\t\u00a0", "'''\"\"   ")


def plain_typography(text: str) -> str:
    """Straight quotes and plain spaces, as in the training data. Offsets do not move."""
    return text.translate(_PLAIN)


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    """The form in which options are compared and looked up."""
    return folded_text(word)


def folded_words(text: str) -> list[str]:
    return re.findall(r"[\w']+", folded_text(text))


def folded_text(text: str) -> str:
    """Stretches of a passage never recur, so they are kept out of the cache of words."""
    plain = text if text.isascii() else unicodedata.normalize("NFC", plain_typography(text))
    return " ".join(plain.split()).lower()
