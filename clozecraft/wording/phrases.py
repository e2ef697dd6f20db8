"""Phrases for a gap on a phrasal verb or a set expression. The generators have seen few."""

from functools import cache
from pathlib import Path

from backends.english.words import PARTICLES, inflected, readings

Classes = dict[str, list[list[str]]]
"""Under each heading, lists of expressions that mean about the same."""
_OBJECTS = ("it", "them", "him", "her", "me", "us", "you")
_SEPARABLE = ("up", "down", "out", "off", "away", "back", "over")
_PREPOSITIONS = ("at", "by", "for", "from", "in", "on", "out", "under", "with", "without", "to")


def other_phrases(key: str) -> dict[str, float]:
    """Each with its worth from 0 to 1. The key comes folded. Another kind of phrase gets none."""
    words = key.split()
    classes = _classes()
    if is_set_expression(key):
        named = [lines for lines in classes.values() if any(key in line for line in lines)]
        return _from(key, [line for lines in named for line in lines])
    if len(words) == 3 and words[1] in _OBJECTS and words[2] in _SEPARABLE:  # "picked it up"
        joined = other_phrases(f"{words[0]} {words[2]}").items()
        return {
            phrase.replace(" ", f" {words[1]} "): worth
            for phrase, worth in joined
            if phrase.partition(" ")[2] in _SEPARABLE
        }
    forms = sorted((tag, lemma) for lemma, tag in readings(words[0]) if tag[0] == "V")
    plain = [" ".join([lemma, *words[1:]]) for _, lemma in forms]
    if (
        forms
        and words[0] not in _PREPOSITIONS
        and (words[-1] in PARTICLES | {"of"} or _is_verb(plain))
    ):
        return {
            f"{inflected(verb, forms[0][0]) or verb} {rest}": worth
            for phrase, worth in _from(plain[0], classes["verb"]).items()
            for verb, rest in [phrase.split(" ", 1)]
        }
    if words[-1] in ("of", "to") and words[0] in _PREPOSITIONS:
        return _from(key, classes["preposition"])
    if words[0] in _PREPOSITIONS and len(words) < 5 and words[0] != "to":
        return _from(key, [*classes["manner"], *classes["state"], *classes["time"]])
    return {}


def is_set_expression(phrase: str) -> bool:
    """Such a phrase has one form, whatever its words look like."""
    return phrase in _set_expressions()


def same_meaning(one: str, other: str) -> bool:
    """Both come folded."""
    return not _lines_of(one).isdisjoint(_lines_of(other))


def _is_verb(phrases: list[str]) -> bool:
    return any(phrase in line for line in _classes()["verb"] for phrase in phrases)


def _from(key: str, lines: list[list[str]]) -> dict[str, float]:
    """Teachers like options that share the key's verb or its particle, and its length."""
    own = key.split()
    return {
        phrase: (1 if words[0] == own[0] or words[1:] == own[1:] else 0.6)
        * (1 if len(words) == len(own) else 0.5)
        * (0.7 if place else 1)
        for line in lines
        if key not in line
        for place, phrase in enumerate(line)
        for words in [phrase.split()]
    }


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
