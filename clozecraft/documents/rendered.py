"""A document as plain text, its formatting beside that, and names for what is not carried."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from backends.errors import ClozecraftError
from clozecraft.exam.formatting import STYLE_BITS, TEX
from clozecraft.exam.looks import Picture, Style, StyleKind
from clozecraft.text import normalised

PICTURES = "pictures"
CAPTIONS = "captions"
EMPHASIS = "bold, italics or underlining"
LINKS = "links"
TABLES = "the layout of a table"
FORMULAE = "the typesetting of formulas (they are now plain text)"

_PLAIN = 0x100000
"""While a document is read, a private character from here up sets the styles of what follows."""
_SIGN = re.compile("([\U00100000-\U0010007f])")
_KEPT_SPACE, _KEPT_BREAK = "\U0010fff0", "\U0010fff1"
_RAISED = dict(zip("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
_ROMAN = (("c", 100), ("xc", 90), ("l", 50), ("xl", 40), ("x", 10), ("ix", 9), ("v", 5), ("iv", 4))


class TooDeepError(ClozecraftError):
    """The parser would drop whatever lies deeper. The message continues a sentence."""


@dataclass
class Rendered:
    text: str
    """A blank line stands between paragraphs, and a title is a Markdown heading."""
    lost: list[str] = field(default_factory=list)
    signed: str = ""
    """The text with the signs that `styled` puts in, if it has any formatting."""
    pictures: list[Picture] = field(default_factory=list)
    formulas: bool = False
    """LaTeX in it is meant to be typeset."""

    @classmethod
    def of(cls, signed: str, lost: Iterable[str], pictures: Iterable[Picture] = ()) -> "Rendered":
        text, distinct = unsigned(signed), list(dict.fromkeys(pictures))
        is_plain = text == signed and text == restored(text)
        kept = "" if is_plain else signed
        return cls(text, list(dict.fromkeys(lost)), kept, distinct, bool(TEX.search(text)))


def styled(text: str, bits: int) -> str:
    """Signs hug the words, so that the spaces round them can be tidied as usual."""
    if not bits or not (words := text.strip()):
        return text
    before, _, after = text.partition(words)
    return f"{before}{chr(_PLAIN + bits)}{words}{chr(_PLAIN)}{after}"


def unsigned(signed: str) -> str:
    return _SIGN.sub("", signed)


def signs_in(signed: str) -> str:
    return "".join(_SIGN.findall(signed))


def text_and_styles(signed: str) -> tuple[str, list[Style]]:
    first, *rest = _SIGN.split(normalised(signed))
    size, styles, last = len(first), list[Style](), dict[StyleKind, int]()
    for sign, text in zip(rest[::2], rest[1::2], strict=True):
        for kind, bit in STYLE_BITS.items() if text.strip() else ():
            if not (ord(sign) - _PLAIN) & bit:
                last.pop(kind, None)
            elif kind in last:
                styles[last[kind]] = Style(styles[last[kind]].start, size + len(text), kind)
            else:
                last[kind] = len(styles)
                styles.append(Style(size, size + len(text), kind))
        size += len(text)
    return "".join([first, *rest[1::2]]), styles


def verbatim(code: str) -> str:
    """Code on one line, with stand-ins for the spaces and breaks that tidying would take."""
    lines = "\n".join(line.rstrip() for line in code.expandtabs(4).split("\n")).strip("\n")
    kept = re.sub(r"(?m)^ +|  +", lambda spaces: _KEPT_SPACE * len(spaces[0]), lines)
    return kept.replace("\n", _KEPT_BREAK)


def restored(text: str) -> str:
    return text.replace(_KEPT_SPACE, " ").replace(_KEPT_BREAK, "\n")


def titled(title: str, signed: str) -> str:
    """An empty title keeps an opening line of code, a caption or a formula from becoming one."""
    opening = signed[:1] if _SIGN.match(signed) else chr(_PLAIN)
    is_no_title = (ord(opening) - _PLAIN) & (STYLE_BITS["listing"] | STYLE_BITS["caption"])
    if signed and (title or is_no_title or TEX.fullmatch(signed.partition("\n")[0])):
        return f"# {unsigned(title)}\n\n{signed}"
    return signed


def formulae_in(text: str) -> list[str]:
    """The loss to name if the text has LaTeX that will be shown as it was typed."""
    return [FORMULAE] if TEX.search(text) else []


def scripted(text: str, raised: bool) -> str:
    """Raised or lowered text in plain characters, so that 10³ never becomes 103."""
    table = _RAISED if raised else _LOWERED
    if all(character in table for character in text):
        return "".join(table[character] for character in text)
    return text if not raised or text in ("st", "nd", "rd", "th") else f"^{text}"


def list_label(number: int, style: str) -> str:
    """An item's number, in the style that HTML calls 1, a, A, i or I."""
    label = str(number)
    if style in ("a", "A") and 1 <= number <= 26:
        label = chr(ord("a") + number - 1)
    elif style in ("i", "I") and 1 <= number < 400:
        label = ""
        for letters, value in (*_ROMAN, ("i", 1)):
            times, number = divmod(number, value)
            label += letters * times
    return label.upper() if style.isupper() else label
