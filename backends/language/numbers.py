"""Options for a gap on a number in figures. No lexicon holds them."""

import re

_NUMBER = re.compile(
    r"([$£€]?)(\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(\.\d{1,6})?(%|s|st|nd|rd|th|°[CF]?)?"
)
_BELOW = (-2, -5, -1, -3, -8, -4, -6)
_ABOVE = (3, 1, 6, 4, 2, 7, 5, 9, 8, 10, 11)
ORDINALS = ("th", "st", "nd", "rd")
_DECAY = 0.9
"""What each number is worth beside the one before it."""


def is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[$£€-]?\d[\d,.]*(?:%|s|st|nd|rd|th|°[CF]?)?", word))


def other_numbers(key: str, may_be_year: bool = True) -> dict[str, float]:
    """Return nearby numbers, written like the key, with their worth. A word gets none."""
    if not (match := _NUMBER.fullmatch(key)):
        return {}
    currency, whole, fraction, unit = match.groups("")
    places = max(0, len(fraction) - 1)
    value = int(whole.replace(",", "") + fraction[1:])
    digits = str(value)
    if may_be_year and re.fullmatch(r"(1\d|20)\d\d", whole) and not (currency or fraction):
        step = 10 if unit == "s" else 1
    else:
        # As round as the key: 5,000 gets 3,000, and 250 gets 230.
        step = 10 ** (len(digits) - len(digits.rstrip("0"))) if value and not places else 1
    # Below 1,000 come 800 and 500, or the key would always be the smallest.
    step_down = max(1, step // 10) if value == step else step
    # How many of the first three are smaller varies, or a student could count to the key.
    smaller = sum(map(int, digits)) % 4
    first = (*_BELOW[:smaller], *_ABOVE[: 3 - smaller])
    rest = sorted({*_BELOW, *_ABOVE} - set(first), key=lambda n: (abs(n), n))
    texts = []
    for number in (value + n * (step if n > 0 else step_down) for n in (*first, *rest)):
        if number > 0 and not (unit == "%" and number > 100 * 10**places >= value):
            written = f"{number / 10**places:{',' if ',' in whole else ''}.{places}f}"
            texts.append(currency + written + (ordinal(number) if unit in ORDINALS else unit))
    return {text: _DECAY**rank for rank, text in enumerate(texts)}


def ordinal(number: int) -> str:
    return ORDINALS[number % 10 if number % 10 < 4 and number % 100 // 10 != 1 else 0]
