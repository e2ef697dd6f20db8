"""Options for a quantity or a date: the same thing with another number."""

import re

from backends.language.english.series import MONTHS
from backends.language.numbers import ORDINALS, ordinal, other_numbers

_MONTHS = MONTHS.title().split()
_FIGURES = re.compile(r"(?<![\w.])\d(?:[\d,]*\d)?(?:\.\d+)?(?:st|nd|rd|th|(?<=0)s\b|%)?")
_POWER = re.compile(r"(?<=10)[⁻]?([⁰¹²³⁴-⁹]+)|(?<=10\^)-?(\d+)")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_YEAR = re.compile(r"(?:1\d|20)\d\ds?")
_ROUGHLY = re.compile(
    r"(?:\b(?:about|around|approximately|roughly|nearly|some) |~)$", re.IGNORECASE
)
_FAR = (0.5, 1.5, 2, 0.25, 3, 4)
_LAST_DAY, _LAST_CENTURY = 28, 21


def other_quantities(key: str, before: str = "") -> list[str]:
    """Return them best first. A range moves as a whole, and a date stays a real one.

    `before` is the text that leads up to the key.
    """
    if power := _POWER.search(key):
        group = 1 if power[1] else 2
        exponent = power[group].translate(str.maketrans(_RAISED, "0123456789"))
        figures = str.maketrans("0123456789", _RAISED if power[1] else "0123456789")
        start, end = power.span(group)
        return [key[:start] + n.translate(figures) + key[end:] for n in other_numbers(exponent)]
    if not (found := list(_FIGURES.finditer(key))):
        return []
    has_month = any(month in key for month in _MONTHS)
    is_date = has_month or not re.search(r"[^\W\d]", re.sub(r"\b(?:AD|CE|to|and)\b|s$", "", key))
    years = [one for one in found if is_date and _YEAR.fullmatch(one[0])]
    if len(found) == 2 and re.fullmatch(
        r" ?[-–] ?| to | and ", key[found[0].end() : found[1].start()]
    ):
        return _other_ranges(key, found[0], found[1], bool(years))
    varied = (years or found)[0]
    most = _LAST_DAY if has_month and not years else _LAST_CENTURY if "century" in key else None
    if re.search(r"per ?cent", key) and _value(varied[0]) <= 100:
        most = 100
    is_rough = not (years or most or has_month) and _ROUGHLY.search(before + key[: varied.start()])
    others = (is_rough and _far_numbers(varied[0])) or other_numbers(varied[0], bool(years))
    numbers = [number for number in others if not most or _value(number) <= most]
    if _value(varied[0]) > 1 and re.search("[a-z]{3}s$", key):
        numbers = [number for number in numbers if number != "1"]
    return [key[: varied.start()] + number + key[varied.end() :] for number in numbers]


def _far_numbers(number: str) -> list[str]:
    """Of "about 45", 43 is true too. These are as round as the number, and far from it."""
    if not re.fullmatch(r"[\d,]+", number) or (value := int(_value(number))) < 10:
        return []
    step = max(step for step in (1, 5, 10, 50, 100, 1000, 10**6) if not value % step)
    far = (round(value * factor / step) * step for factor in _FAR)
    return [f"{n:{',' * (',' in number)}}" for n in dict.fromkeys(far) if n not in (0, value)]


def _value(number: str) -> float:
    return float(re.sub(r"[^\d.]", "", number))


def _other_ranges(key: str, low: re.Match[str], high: re.Match[str], is_date: bool) -> list[str]:
    found, unit = [], high[0].lstrip("0123456789,.")
    figures = high[0].removesuffix(unit)
    for number in other_numbers(low[0], is_date):
        end = _value(high[0]) + _value(number) - _value(low[0])
        if is_date and len(figures) == 2:  # as in 1914–18
            written = f"{end % 100:02.0f}"
        elif re.search("%|per ?cent", key) and end > 100:
            continue
        else:
            places = len(figures.partition(".")[2])
            written = f"{end:{',' * (',' in figures)}.{places}f}"
        written += ordinal(round(end)) if unit in ORDINALS else unit
        between = key[low.end() : high.start()]
        found.append(key[: low.start()] + number + between + written + key[high.end() :])
    return found
