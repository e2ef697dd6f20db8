"""Options for a quantity or a date: the same thing with another number."""

import re

from backends.language.numbers import other_numbers

_MONTHS = (
    "January February March April May June July August September October November December".split()
)
_FIGURES = re.compile(r"(?<![\w.])\d(?:[\d,]*\d)?(?:\.\d+)?(?:st|nd|rd|th|(?<=0)s\b|%)?")
_POWER = re.compile(r"(?<=10)[⁻]?([⁰¹²³⁴-⁹]+)|(?<=10\^)-?(\d+)")
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_YEAR = re.compile(r"(?:1\d|20)\d\ds?")
_LAST_DAY, _LAST_CENTURY = 28, 21


def other_quantities(key: str) -> list[str]:
    """Return them best first. A range moves as a whole, and a date stays a real one."""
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
    numbers = [n for n in other_numbers(varied[0], bool(years)) if not most or _value(n) <= most]
    if _value(varied[0]) > 1 and re.search("[a-z]{3}s$", key):
        numbers = [number for number in numbers if number != "1"]
    return [key[: varied.start()] + number + key[varied.end() :] for number in numbers]


def _value(number: str) -> float:
    return float(re.sub(r"[^\d.]", "", number))


def _other_ranges(key: str, low: re.Match[str], high: re.Match[str], is_date: bool) -> list[str]:
    found = []
    for number in other_numbers(low[0], is_date):
        end = _value(high[0]) + _value(number) - _value(low[0])
        if is_date and len(high[0]) == 2:  # as in 1914–18
            written = f"{end % 100:02.0f}"
        elif re.search("%|per ?cent", key) and end > 100:
            continue
        else:
            places = len(high[0].rstrip("%").partition(".")[2])
            written = f"{end:{',' * (',' in high[0])}.{places}f}" + "%" * high[0].endswith("%")
        between = key[low.end() : high.start()]
        found.append(key[: low.start()] + number + between + written + key[high.end() :])
    return found
