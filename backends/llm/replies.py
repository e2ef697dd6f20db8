"""Takes from a model's untrusted reply only what can be an option or a line of feedback."""

import re
import unicodedata

from backends.language.spelling import fold

LONGEST_FEEDBACK = 200
_SPARE_CHARACTERS, _SPARE_WORDS = 25, 2
_IN_WORDS = " -'’.,\u200c\u200d"
_LINK_OR_TAG = re.compile(r"://|www\.|</?[a-z][^>]*>", re.IGNORECASE)


def longest_option(key: str) -> int:
    return 2 * len(key) + _SPARE_CHARACTERS


def options_in(said: object, key: str) -> list[str]:
    """Return its words in their order, without the key and repeats."""
    found = {fold(key): key}
    for word in map(_line, said if isinstance(said, list) else ()):
        word = word if key.endswith((".", ",")) else word.rstrip(".,")
        if _can_stand_for(word, key):
            found.setdefault(fold(word), word)
    return list(found.values())[1:]


def feedback_in(said: object) -> str:
    """Return "" for what a student should not get: markup, a link, or a line that was cut off."""
    line = _line(said)
    is_fit = len(line) < LONGEST_FEEDBACK and not _LINK_OR_TAG.search(line)
    return line if is_fit and any(map(str.isalpha, line)) else ""


def _line(said: object) -> str:
    line = " ".join(unicodedata.normalize("NFC", said).split()) if isinstance(said, str) else ""
    return line if all(one.isprintable() or one in _IN_WORDS for one in line) else ""


def _can_stand_for(word: str, key: str) -> bool:
    """Signs are allowed only beside a key that has some, such as a formula."""
    return (
        any(map(str.isalnum, word))
        and len(word) <= longest_option(key)
        and word.count(" ") <= key.count(" ") + _SPARE_WORDS
        and not _LINK_OR_TAG.search(word)
        and (_is_plain(word) or not _is_plain(key))
    )


def _is_plain(text: str) -> bool:
    return all(unicodedata.category(one)[0] in "LMN" or one in _IN_WORDS for one in text)
