"""Recognises one word under its different spellings."""

import re
from functools import lru_cache

from backends.language.english.dialect import ENDINGS
from backends.language.spelling import fold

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
        # British to American. The results need only be equal, not be words.
        *((before + british + after, american) for before, british, american, after in ENDINGS),
        (r"(?<=\w{3})ogue(?=s?\b)", "og"),
        (r"\b(lic|pret)ence", r"\1ense"),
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
_AMBIGUOUS = {
    re.compile(r"\b(it|he|she|that|there|what|who)'s\b"): ("is", "has"),
    re.compile(r"\b(i|you|he|she|it|we|they|who)'d\b"): ("would", "had"),
}


@lru_cache(maxsize=50_000)
def spellings(word: str) -> frozenset[str]:
    """Return every canonical spelling: "she'd" is both "she had" and "she would"."""
    word = canonical_spelling(word)
    for pattern, verbs in _AMBIGUOUS.items():
        if pattern.search(word):
            return frozenset(pattern.sub(rf"\1 {verb}", word) for verb in verbs)
    return frozenset([word])


@lru_cache(maxsize=50_000)
def canonical_spelling(word: str) -> str:
    """Return one spelling for "don’t" and "do not", or for "Colour" and "color"."""
    word = fold(word)
    for pattern, plain in _REWRITES:
        word = pattern.sub(plain, word)
    return word
