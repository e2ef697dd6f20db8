"""Phrases for a gap on a phrasal verb or a set expression.

They stand in where a generator has too few of its own, and say which phrases mean the same.
"""

from functools import cache
from pathlib import Path

from backends.language.english.classes import PREPOSITIONS
from backends.language.english.words import PARTICLES, inflected, readings, zipf

Classes = dict[str, list[list[str]]]
"""Under each heading, lists of expressions that mean about the same."""
_OBJECTS = ("it", "them", "him", "her", "me", "us", "you")
_MOST = 32
SEPARABLE = ("up", "down", "out", "off", "away", "back", "over")


def other_phrases(key: str) -> dict[str, float]:
    """Return phrases of the folded key's kind, if it has one, each with its worth up to 1."""
    words = key.split()
    classes = _classes()
    if is_set_expression(key):
        named = [lines for lines in classes.values() if any(key in line for line in lines)]
        return _from(key, [line for lines in named for line in lines])
    if len(words) == 3 and words[1] in _OBJECTS and words[2] in SEPARABLE:  # "picked it up"
        joined = other_phrases(f"{words[0]} {words[2]}").items()
        return {
            phrase.replace(" ", f" {words[1]} "): worth
            for phrase, worth in joined
            if phrase.partition(" ")[2] in SEPARABLE
        }
    forms = sorted((tag, lemma) for lemma, tag in readings(words[0]) if tag[0] == "V")
    plain = [" ".join([lemma, *words[1:]]) for _, lemma in forms]
    opens_with_preposition = words[0] in PREPOSITIONS or words[0] == "out"
    if (
        forms
        and not opens_with_preposition
        and (words[-1] in PARTICLES | {"of"} or is_listed_verb(key))
    ):
        return {
            f"{inflected(verb, forms[0][0]) or verb} {rest}": worth
            for phrase, worth in _from(plain[0], classes["verb"]).items()
            for verb, rest in [phrase.split(" ", 1)]
        }
    if words[-1] in ("of", "to") and opens_with_preposition:
        return _from(key, classes["preposition"])
    if opens_with_preposition and len(words) < 5 and words[0] != "to":
        return _from(key, [*classes["manner"], *classes["state"], *classes["time"]])
    return {}


def is_set_expression(phrase: str) -> bool:
    """Return whether the phrase has one form only, whatever its words look like."""
    return phrase in _set_expressions()


def is_listed_verb(phrase: str) -> bool:
    """Return whether the folded phrase is a form of a phrasal verb, or of one like "make sure"."""
    return bool(_lines_of(phrase)) and not is_set_expression(phrase)


def same_meaning(one: str, other: str) -> bool:
    """Return whether two folded phrases are listed as meaning the same."""
    return not _lines_of(one).isdisjoint(_lines_of(other))


def _from(key: str, lines: list[list[str]]) -> dict[str, float]:
    """Rate the other lines' phrases. Teachers like those that share the key's verb or particle."""
    own = key.split()
    rated = {
        phrase: (1 if words[0] == own[0] else 0.9 if words[1:] == own[1:] else 0.6)
        * (1 if len(words) == len(own) else 0.5)
        * (0.7 if place else 1)
        for line in lines
        if key not in line
        for place, phrase in enumerate(line)
        for words in [phrase.split()]
    }
    return dict(sorted(rated.items(), key=lambda item: (-item[1], -zipf(item[0])))[:_MOST])


def _lines_of(phrase: str) -> set[int]:
    first, _, rest = phrase.partition(" ")
    forms = {phrase, *(f"{lemma} {rest}" for lemma, _ in readings(first))} if rest else ()
    return {number for form in forms for number in _line_numbers().get(form, ())}


@cache
def _set_expressions() -> frozenset[str]:
    fixed = (lines for name, lines in _classes().items() if name != "verb")
    return frozenset(phrase for lines in fixed for line in lines for phrase in line)


@cache
def _line_numbers() -> dict[str, list[int]]:
    numbers: dict[str, list[int]] = {}
    for number, line in enumerate(line for lines in _classes().values() for line in lines):
        for phrase in line:
            numbers.setdefault(phrase, []).append(number)
    return numbers


@cache
def _classes() -> Classes:
    classes: Classes = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = classes[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            lines.append(line.split(", "))
    return classes
