"""Whether "a" or "an" stands before a gap, and which of them a word takes."""

import re

from backends.interface import Span
from backends.language.sentences import opens_sentence

_ARTICLE = re.compile(r"(?<![\w/-])(?<!\w['’])(an?)\s$", re.IGNORECASE)


def article_before(text: str, gap: Span) -> str | None:
    """Return the article before the gap, in lower case. The "A" of "vitamin A" is none."""
    found = _ARTICLE.search(text, max(0, gap.start - 3), gap.start)
    if not found or (found[1] == "A" and not _may_have_capital(text, found.start(), gap)):
        return None
    return found[1].lower()


def _may_have_capital(text: str, article: int, gap: Span) -> bool:
    after_mark = re.search(r"""(?:[:–—]\s|["“‘(])$""", text[max(0, article - 2) : article])
    is_shouted = text[max(0, article - 8) : gap.end].isupper()
    return bool(after_mark) or is_shouted or opens_sentence(text, article)


def takes_an(word: str) -> bool:
    if word.isupper() and len(word) <= 3 and word.isalpha():
        return word[0] in "AEFHILMNORSX"  # spelled out letter by letter
    word = word.lower()
    if re.match(r"hour|hono|honest|heir|8|1[18](?!\d)", word):
        return True
    sounds_like_you = re.match(r"eu|ewe|on[c]?e\b|uni(?![nmd])|unan|u[bkrstv][aeiou]", word)
    return word[:1] in "aeiou" and not sounds_like_you
