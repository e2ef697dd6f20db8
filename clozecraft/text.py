"""Words in a passage, and the characters that no screen or export should get."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import regex

from backends.interface import Span

# Apostrophes, hyphens and vowel signs do not end a word, nor do the marks in 1,000.5.
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
"""A character of a script without spaces. With its signs, it counts as a word."""
_RUN = rf"(?:[[\p{{L}}\p{{N}}_]--{UNSPACED}]\p{{M}}*)+"
_JOINER = r"['’ʼ\-‐‑\u200c\u200d]|(?<=\d)[.,:](?=\d)"
_WORD = regex.compile(rf"{_RUN}(?:(?:{_JOINER}){_RUN})*|[\p{{L}}\p{{N}}]\p{{M}}*", regex.V1)
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_UNPRINTABLE = re.compile(
    r"\x1b\[[0-?]*[ -/]*[@-~]"
    "|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u2060\ufeff\ud800-\udfff\ufffe\uffff]"
)


@lru_cache(maxsize=16)
def words(text: str) -> tuple[Span, ...]:
    return tuple(Span(*word.span()) for word in _WORD.finditer(text))


def printable(text: str) -> str:
    """Without terminal escapes, control characters and invisible marks, and with \\n line ends."""
    return _UNPRINTABLE.sub("", _LINE_BREAK.sub("\n", text))


def normalised(text: str) -> str:
    """Text from a file, as it would have been typed."""
    text = unicodedata.normalize("NFC", printable(text))
    # Text copied from a web page may have only no-break spaces. A few, as in "5 kg", are meant.
    is_copied = text.count("\u00a0") > max(1, text.count(" "))
    return text.replace("\u00a0", " ") if is_copied else text


def one_line(text: str) -> str:
    return re.sub(r"[ \t\n]+", " ", printable(text)).strip()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(names: Sequence[str], most: int = 10) -> str:
    more = len(names) - most
    return ", ".join(names[:most]) + (f" and {more:,} more" if more > 0 else "")
