"""Words that stand in a series: numbers, days and months."""

import re

from backends.interface import Span
from backends.language.sentences import opens_sentence
from backends.language.spelling import fold

MONTHS = "january february march april may june july august september october november december"
_SERIES = [
    words.split()
    for words in (
        "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety",
        "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "dozen hundred thousand million billion trillion",
        "monday tuesday wednesday thursday friday saturday sunday",
        MONTHS,
    )
]
_ALSO_ORDINARY = ("march", "may", "august")
_NEIGHBOURS = 8
_BEFORE_A_YEAR = re.compile(
    rf"\b(?:in|since|until|till|year|ad|circa|{'|'.join(MONTHS.split())})\s$", re.IGNORECASE
)


def fellows(text: str, gap: Span) -> list[str]:
    """Return the key's nearest neighbours in its series, folded, or none if it is in no series."""
    key = fold(text[gap.start : gap.end])
    for series in _SERIES:
        if key in series and (key not in _ALSO_ORDINARY or _is_month(text, gap)):
            at = series.index(key)
            return sorted(series, key=lambda word: abs(series.index(word) - at))[1:][:_NEIGHBOURS]
    return []


def may_be_year(text: str, gap: Span) -> bool:
    """Return False for a number that counts what follows it, as in "1000 pupils"."""
    counts = re.match(r"[ -](?!(?:and|or|to|was|is|when|the|an?)\b)[a-z]", text[gap.end :][:8])
    return not counts or bool(_BEFORE_A_YEAR.search(text[max(0, gap.start - 12) : gap.start]))


def _is_month(text: str, gap: Span) -> bool:
    if not text[gap.start].isupper():
        return False
    as_subject = re.match(r" (?:\d|(?:is|was|has|had|and|will|brings)\b)", text[gap.end :][:10])
    return bool(as_subject) or not opens_sentence(text, gap.start)
