"""Recognises one word under its different spellings."""

import re
from functools import lru_cache

from backends.english.spelling import fold

_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"\b(?:can't|cannot)", "can not"),
        (r"\bwon't", "will not"),
        (r"\bshan't", "shall not"),
        (r"n't\b", " not"),
        (r"'re\b", " are"),
        (r"'m\b", " am"),
        (r"'ll\b", " will"),
        (r"'ve\b", " have"),
        (r"\b(it|he|she|that|there|what|who)(?:'s| has)\b", r"\1 is"),
        (r"\b(i|you|he|she|we|they)(?:'d| had)\b", r"\1 would"),
        # British to American. The results need only be equal, not be words.
        (r"(?<=\w{3})our(?=s?\b|ed|ing|ite|abl|ful|hood|less|er)", "or"),
        (r"(?<=\w{3})([iy])s(?=e[drs]?\b|ing|ation)", r"\1z"),
        (r"(?<=\w\w[tb])re(?=s?\b)", "er"),
        (r"(?<=\w{3}[ae])ll(?=ed|ing|ers?\b|ors?\b|ous)", "l"),
        (r"(?<=\w{3})ogue(?=s?\b)", "og"),
        (r"\b(def|off|lic|pret)ence", r"\1ense"),
        (r"\b(learn|burn|dream|spell|spoil|smell|leap|spill)t\b", r"\1ed"),
        (r"\b(toward|afterward|backward|forward|upward|downward)s\b", r"\1"),
        (r"\b(among|whil)(?:st|e)\b", r"\1"),
        (r"\bprogramme", "program"),
        (r"\bpracti[zs]", "practic"),
        (r"\bgrey", "gray"),
        (r"\bmum(?=s?\b|my)", "mom"),
        (r"\btyre", "tire"),
        (r"\baeroplane", "airplane"),
        (r"\bjewellery", "jewelry"),
        (r"\bsulph", "sulf"),
        (r"\baluminium", "aluminum"),
        (r"\b(h|an|p|f|)[ao]e(?=m[oi]|sth|dia|tus|sop|stro)", r"\1e"),
        (r"\btill\b", "until"),
        (r"\bokay\b", "ok"),
        (r"(?<=\w)-(?=\w)", " "),
    ]
]


@lru_cache(maxsize=50_000)
def same_word(word: str) -> str:
    """Equal for "don’t" and "do not", "Colour" and "color", "well-known" and "well known"."""
    word = fold(word)
    for pattern, plain in _REWRITES:
        word = pattern.sub(plain, word)
    return word
