"""Finds the blanks that people type into a question."""

import re

from clozecraft.banks.bank import NotCarriedError
from clozecraft.exam.stems import BLANK

RULED = r"(?:(?<!_)(?<!_ )_(?: _){2,}+|(?<!_)_{2,}+|(?<![.…])(?:\.{4,}+|…[….]++)|(?<!-)-{4,}+)"
"""A line to write on, which is never punctuation."""
_NUMBER = r"[(\[] ?(\d{1,3}) ?[)\]]"
NUMBERED = re.compile(
    rf"(?<!_)_++ ?\(?(\d{{1,3}})\)? ?_++|{_NUMBER}[ \t]*(?:{RULED}|…|\.\.\.)"
    rf"|{RULED} ?{_NUMBER}(?! *{RULED})|(?<![\w.,])(\d{{1,3}}|[⁰¹²³⁴-⁹]{{1,3}})[.)]? ?{RULED}"
)
"""Such as (1) ____, ____ (1), __1__ or 1 ....."""
# The first alternative passes over a name such as __init__, unless a blank is part of it.
_UNDERSCORES = re.compile(
    r"(?<!_)(__[^\W\d_](?:(?!_{5})\w){0,40}?__(?!_))|\*\*blank\*\*|__+\(?\d{1,3}\)?__+"
    r"|(?<!_)(?<!_ )_+(?: _(?!_)){2,}|_{2,}|(?<!\S)_(?!\w)"
)
_OTHER_BLANK = re.compile(r"(?<!\S)(?:\.{3,}|…[….]*|[-–—]{3,}|\[(?:blank|gap| *)\]|\( +\))(?!\w)")


def number_of(blank: re.Match[str]) -> int:
    digits = next(filter(None, blank.groups()))
    return int(digits.translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))


def has_blank(text: str) -> bool:
    return bool(re.search(RULED, text))


def around_blank(stem: str) -> list[str]:
    """The text before and after the blank. A question that has none is followed by its answer."""
    if not stem.strip():
        raise NotCarriedError("it has no text")
    blanks = [found for found in _UNDERSCORES.finditer(stem) if not found[1]]
    # Beside a proper blank, a lone underscore is only a character.
    if len(blanks) > 1 and stem.count(BLANK) == 1 and f"{BLANK}_" not in stem:
        longer = [found for found in blanks if len(found[0]) > 2]
        blanks = blanks if len(longer) > 1 else longer
    if not blanks and len(dotted := list(_OTHER_BLANK.finditer(stem))) == 1:
        blanks = dotted
    if len(blanks) > 1:
        raise NotCarriedError("it has several blanks, and one list of options")
    if not blanks:
        return [f"{stem.rstrip()} ", ""]
    return [stem[: blanks[0].start()], stem[blanks[0].end() :]]
