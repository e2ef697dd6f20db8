"""A teacher's list of words: a glossary, or the words to be tested."""

import os
import re
import unicodedata
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.documents.plain import plain_text
from clozecraft.exam.model import MAX_KEY
from clozecraft.files import read_file
from clozecraft.text import one_line

MAX_WORDS = 2000
_BULLET = re.compile(r"^(?:[-*•]|\d{1,4}[.)])\s+")


def read_word_list(typed: str) -> tuple[str, ...]:
    """From a file, or from the words themselves. Commas, semicolons or lines part them."""
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 - Path's raises on an unknown ~name
    is_file = os.path.isfile(path) or re.search(r"\.[a-z]{2,4}$", typed)  # noqa: PTH113
    text = plain_text(read_file(path, 10**6), path) if is_file else typed
    entries = []
    for line in unicodedata.normalize("NFC", text).split("\n"):
        # A glossary has its definitions after a colon, a dash or a tab.
        terms = re.split(r":\s|\s[-–—=]\s|\t", _BULLET.sub("", line.strip()))[0]
        entries += [one_line(part.strip(' "')) for part in re.split("[,;]", terms)]
    words = tuple(dict.fromkeys(filter(None, entries)))
    if not 0 < len(words) <= MAX_WORDS or max(map(len, words)) > MAX_KEY:
        raise ClozecraftError(
            f"{path if is_file else 'The list'} must have from 1 to {MAX_WORDS:,} words or "
            "phrases, one to a line or between commas."
        )
    return words
