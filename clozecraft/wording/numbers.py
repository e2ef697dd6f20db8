"""Numbers for a gap on a number. No lexicon holds them, and words would give the key away."""

import re

from backends.interface import Candidate

_NUMBER = re.compile(
    r"([$£€]?)(\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(\.\d{1,6})?(%|s|st|nd|rd|th|°[CF]?)?"
)
_BELOW = (-2, -5, -1, -3, -8, -4, -6)
_ABOVE = (3, 1, 6, 4, 2, 7, 5, 9, 8, 10, 11)
_ORDINALS = ("th", "st", "nd", "rd")
_SERIES = [
    words.split()
    for words in (
        "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety",
        "third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth",
        "dozen hundred thousand million billion trillion",
        "monday tuesday wednesday thursday friday saturday sunday",
        "january february april june july august september october november december",
    )
]


def same_series(key: str) -> list[str]:
    """The neighbours of a number in words, a day or a month. The key comes folded."""
    for series in _SERIES:
        if key in series:
            at = series.index(key)
            return sorted(series, key=lambda word: abs(series.index(word) - at))[1:9]
    return []


def other_numbers(key: str) -> list[Candidate]:
    """Nearby numbers, written like the key. Empty if the key is no number."""
    if not (match := _NUMBER.fullmatch(key)):
        return []
    currency, whole, fraction, unit = match.groups("")
    places = max(0, len(fraction) - 1)
    value = int(whole.replace(",", "") + fraction[1:])
    digits = str(value)
    if re.fullmatch(r"(1\d|20)\d\d", whole) and not (currency or fraction):
        step = 10 if unit == "s" else 1
    else:
        # As round as the key: 5,000 gets 3,000, and 250 gets 230.
        step = 10 ** (len(digits) - len(digits.rstrip("0"))) if value and not places else 1
    # How many of the first three are smaller varies, or a student could count to the key.
    smaller = sum(map(int, digits)) % 4
    first = (*_BELOW[:smaller], *_ABOVE[: 3 - smaller])
    rest = sorted({*_BELOW, *_ABOVE} - set(first), key=lambda n: (abs(n), n))
    texts = []
    for number in (value + n * step for n in (*first, *rest)):
        if number > 0 and not (unit == "%" and number > 100 * 10**places >= value):
            written = f"{number / 10**places:{',' if ',' in whole else ''}.{places}f}"
            texts.append(currency + written + (_ordinal(number) if unit in _ORDINALS else unit))
    return [Candidate(text, 0.3 * 0.9**rank) for rank, text in enumerate(texts)]


def _ordinal(number: int) -> str:
    return _ORDINALS[number % 10 if number % 10 < 4 and number % 100 // 10 != 1 else 0]
