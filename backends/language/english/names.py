"""Names that are also ordinary words, where a sentence's capital hides which is meant."""

import re

from backends.interface import Span
from backends.language.english.classes import neighbours
from backends.language.english.forms import FUNCTION_WORD
from backends.language.english.grammar import CLOSED, LINKERS
from backends.language.english.words import tags, zipf
from backends.language.spelling import fold

_ASKED_OF = frozenset(
    "i you he she it we they there the a an this that my your his her our their".split()
)
_SINGULAR_VERBS = frozenset("is was has does says said".split())


def may_be_name(text: str, opener: Span) -> bool:
    """In doubt it may, as in "Brown agreed" and "Turkey has"."""
    word, after = fold(text[opener.start : opener.end]), neighbours(text, opener)[1]
    if word in ("will", "may"):
        return after not in _ASKED_OF
    if word in CLOSED or word in LINKERS:
        return False
    starts_a_name = after not in ("", "i") and text[opener.end + 1].isupper()
    if zipf(word) >= FUNCTION_WORD:
        return starts_a_name and "JJ" in tags(word)  # "New York"
    if "NNS" in tags(word):
        return starts_a_name or after in _SINGULAR_VERBS  # "Gates is"
    if re.search(rf"\b{re.escape(word)}\b", text):
        return starts_a_name or after in _SINGULAR_VERBS or "VBD" in tags(after)
    return bool(tags(word) & {"NN", "JJ", "VB"})
