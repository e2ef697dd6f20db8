"""When two options are the same word, and how an option is written beside its key."""

import unicodedata
from functools import lru_cache

_PLAIN = str.maketrans("’‘ʼ“”\n\t\u00a0", "'''\"\"   ")


def plain_typography(text: str) -> str:
    """Straight quotes and plain spaces, as in the training data. Offsets do not move."""
    return text.translate(_PLAIN)


@lru_cache(maxsize=100_000)
def fold(word: str) -> str:
    """The form in which options are compared and looked up."""
    plain = word if word.isascii() else unicodedata.normalize("NFC", plain_typography(word))
    return " ".join(plain.split()).lower()
