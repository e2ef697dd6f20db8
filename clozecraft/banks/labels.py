"""Options that carry their own letters, and options that speak of the others' places."""

import re
from collections.abc import Sequence

from clozecraft.exam.order import names_letters, names_others

LETTERS = "abcdefgh"
NUMERALS = ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii"]
TRUTHS = ("True", "False")
_LABELLED = re.compile(r"\(?([a-h1-8])(?:\)\s*|[.:]\s+)(\S.*)", re.IGNORECASE | re.DOTALL)
_BY_NUMBER = re.compile(r"(?:both|neither|options|answers) [1-8] (?:and|nor) [1-8]\.?", re.I)


def place_of(label: str) -> int:
    """A and 1 are both the first place, which is 0."""
    return int(label) - 1 if label.isdigit() else LETTERS.index(label.lower())


def unlabelled(texts: Sequence[str]) -> list[tuple[int, str]] | None:
    """Each option's place and its text, if together they are labelled A, B, C… or 1, 2, 3…"""
    found = [match for text in texts if (match := _LABELLED.fullmatch(text)) and text[0].isascii()]
    if len(found) < max(2, len(texts)) or len({match[1].isdigit() for match in found}) > 1:
        return None
    options = [(place_of(match[1]), match[2]) for match in found]
    return options if sorted(place for place, _ in options) == [*range(len(texts))] else None


def truth(typed: str) -> str | None:
    """ "True" or "False", if that is what was typed, in full or as a letter."""
    return next((w for w in TRUTHS if typed.lower().rstrip(".") in (w.lower(), w[0].lower())), None)


def names_places(text: str) -> bool:
    """True of "none of the above" and "both A and B", which shuffling would falsify."""
    return names_others(text) or bool(_BY_NUMBER.fullmatch(text))


def is_misplaced(text: str, place: int) -> bool:
    """True if it cannot have stood there, as when a file lists the key first."""
    if names_letters(text) or _BY_NUMBER.fullmatch(text):
        return place in map(place_of, re.findall(r"\b[a-hA-H1-8]\b", text))
    return place < 2 and names_others(text)
