"""Finds the entries of a teacher's word list in a passage, in any of their forms."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from backends.language.interface import Language, Testable
from clozecraft.rules.tuning import PHRASE_BONUS
from clozecraft.text import words

_LONGEST_OBJECT = 4
"""Words between a verb and its particle."""


def find_listed(text: str, language: Language, entries: Sequence[str]) -> dict[str, list[Testable]]:
    """Return each entry's places. Of a split verb, as in "picked it up", it is the verb's."""
    spans = words(text)
    forms = [_forms(language, text[start:end]) for start, end in spans]
    joined = [text[a.end : b.start] in ("", " ", "\u00a0") for a, b in pairwise(spans)]
    places: dict[str, list[int]] = {}
    for place, own in enumerate(forms):
        for form in own:
            places.setdefault(form, []).append(place)

    def holds(first: int, last: int, part: frozenset[str]) -> bool:
        return last < len(forms) and all(joined[first:last]) and bool(part & forms[last])

    def matches(entry: str) -> Iterator[Testable]:
        typed = [entry[start:end] for start, end in words(entry)]
        is_infinitive = language.separable_particles and typed[1:] and typed[0].lower() == "to"
        typed = typed[1:] if is_infinitive else typed
        parts = [language.spellings(part) for part in typed]
        may_split = len(typed) == 2 and typed[1].lower() in language.separable_particles
        for first in sorted(
            {n for part in parts[:1] for form in part for n in places.get(form, ())}
        ):
            if all(holds(first, first + n, part) for n, part in enumerate(parts)):
                yield Testable(first, first + len(parts) - 1, PHRASE_BONUS * len(parts))
            elif may_split and language.word_class(text, spans[first]) in ("verb", None):
                ends = range(first + 2, first + 2 + _LONGEST_OBJECT)
                if any(holds(first, last, parts[1]) for last in ends):
                    yield Testable(first, first)

    found = {entry: list(matches(entry)) for entry in entries}
    # An entry is split only where it never stands whole.
    return {entry: [one for one in own if one.worth] or own for entry, own in found.items()}


def _forms(language: Language, word: str) -> set[str]:
    return {s for form in (word, *language.lemmas(word)) for s in language.spellings(form)}
