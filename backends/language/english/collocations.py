"""Finds the words that their neighbours demand: collocations, prepositions and phrasal verbs."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from backends.language.english.classes import PREPOSITIONS
from backends.language.english.grammar import CLOSED
from backends.language.english.phrases import is_listed_verb, is_set_expression
from backends.language.english.running import RunningText
from backends.language.english.words import PARTICLES, lemmas, tags
from backends.language.interface import Testable

_TO_THE_NOUN = 4
"""Words from a verb to its object, as in "made a very serious mistake"."""
_LITERAL = frozenset("at for from in into of to with".split())
"""A verb before one of these is seldom a phrasal verb, so only one of the two is asked."""
_LISTED = 3.0
_GUESSED = {"verb": -0.5, "adjective": -2.0, "noun": -2.5}
"""Like the last, a gap's worth on a log scale. Most nouns can stand before a preposition."""


def collocations(run: RunningText) -> Iterator[Testable]:
    """Yield each with its kind. Pairs that no list has come last, for the model to settle."""
    inside = -1
    for n in range(len(run.folded)):
        if n <= inside or not run.is_plain(n):
            continue
        if found := _phrasal_verb(run, n) or _set_phrase(run, n):
            inside = found.last if found.kind == "phrasal verb" else n
            yield found
        elif is_dependent(run, n):
            yield Testable(n, n, _LISTED, "preposition")
        elif run.folded[n] in PREPOSITIONS:
            continue
        elif _has_partner(run, n):
            yield Testable(n, n, _LISTED, "collocation")
        elif run.folded[n] not in CLOSED and is_dependent(run, n + 1) and run.word(n, 1):
            yield Testable(n, n, _LISTED, "before a preposition")
        elif (own := run.word_class(n)) in _GUESSED and _may_collocate(run, n):
            yield Testable(n, n, _GUESSED[own], own)


def _phrasal_verb(run: RunningText, n: int) -> Testable | None:
    # In "go on sale" the preposition belongs to what follows.
    if run.word_class(n) in ("noun", "adjective") or is_set_expression(run.phrase(n + 1, 2)):
        return None
    if is_dependent(run, n + 1):
        return None
    for size in (3, 2):
        phrase = run.phrase(n, size)
        if is_listed_verb(phrase) and phrase.split()[1] in PARTICLES - _LITERAL:
            return Testable(n, n + size - 1, _LISTED, "phrasal verb")
    return None


def _set_phrase(run: RunningText, n: int) -> Testable | None:
    """Ask for the one content word of a phrase, as in "on [behalf] of"."""
    if run.folded[n] in CLOSED or not run.word(n, -1):
        return None
    phrases = (run.phrase(n - back, size) for back in (1, 2) for size in range(back + 1, back + 3))
    if any(is_set_expression(one) and one.split()[0] in PREPOSITIONS for one in phrases):
        return Testable(n, n, _LISTED, "set phrase")
    return None


def is_dependent(run: RunningText, n: int) -> bool:
    """Return whether it is a preposition that the word before it demands."""
    if n >= len(run.folded) or (run.folded[n] == "to" and run.word_class(n) != "preposition"):
        return False
    return _goes_with("preposition after", run.folded[n], run.word(n, -1))


def _has_partner(run: RunningText, n: int) -> bool:
    word = run.folded[n]
    if _goes_with("word after", word, run.word(n, 1)):
        return True
    for step in range(1, _TO_THE_NOUN + 1) if run.word_class(n) != "noun" else ():
        later = run.word(n, step)
        # An auxiliary "have" or "do" is followed by its verb.
        if not later or later in PREPOSITIONS or (word in CLOSED and tags(later) & {"VBN"}):
            return False
        if any(_goes_with("noun after", lemma, later) for lemma in lemmas(word)):
            return True
    return False


def _may_collocate(run: RunningText, n: int) -> bool:
    """Return whether what follows could rule out its synonyms."""
    after, own = run.word(n, 1), run.word_class(n)
    if run.folded[n] in CLOSED or not after:
        return False
    if own == "noun":
        return after in ("of", "for", "on")
    return own == "verb" or after in PREPOSITIONS or run.word_class(n + 1) == "noun"


def _goes_with(heading: str, word: str, partner: str) -> bool:
    return not _lists()[heading].get(word, frozenset()).isdisjoint({partner, *lemmas(partner)})


@cache
def _lists() -> dict[str, dict[str, frozenset[str]]]:
    lists: dict[str, dict[str, frozenset[str]]] = {}
    for line in Path(__file__).with_suffix(".txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            entries = lists[line.strip("[]")] = {}
        elif line and not line.startswith("#"):
            word, _, partners = line.partition(":")
            entries[word] = frozenset(partners.split())
    return lists
