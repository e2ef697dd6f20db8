"""Whether "a" or "an" stands before a gap, and which of them a word takes."""

import re

from backends.interface import Span


def article_before(text: str, gap: Span) -> str | None:
    found = re.search(r"\b(an?)\s$", text[max(0, gap.start - 4) : gap.start], re.IGNORECASE)
    return found[1].lower() if found else None


def takes_an(word: str) -> bool:
    if word.isupper() and len(word) <= 3 and word.isalpha():
        return word[0] in "AEFHILMNORSX"  # spelled out letter by letter
    word = word.lower()
    if re.match(r"hour|hono|honest|heir|8|1[18](?!\d)", word):
        return True
    sounds_like_you = re.match(r"eu|ewe|on[c]?e\b|uni(?![nmd])|unan|u[bkrstv][aeiou]", word)
    return word[:1] in "aeiou" and not sounds_like_you
