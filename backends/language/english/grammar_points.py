"""Finds the points of grammar in a passage that are worth asking at a level."""

from collections.abc import Iterator

from backends.interface import Level
from backends.language.english.classes import PREPOSITIONS
from backends.language.english.collocations import is_dependent
from backends.language.english.grammar import (
    BEFORE_ING,
    BEFORE_TO,
    CLOSED,
    LINKERS,
    grammar_options,
)
from backends.language.english.running import RunningText
from backends.language.english.words import lemmas, tags
from backends.language.interface import Testable

_WORTH: dict[str, tuple[float | None, float | None, float | None]] = {
    "verb form": (2, 1, None),
    "other form": (0.5, 0, None),
    "auxiliary": (1.5, 0.5, None),
    "pronoun": (1, 0, None),
    "simple linker": (0.5, 0, -2),
    "preposition": (0.5, 0, -2),
    "dependent preposition": (0.5, 1, 1),
    "quantifier": (0.5, 1, 1),
    "modal": (0, 1, 1),
    "verb pattern": (0.5, 1.5, 1.5),
    "relative": (-0.5, 1, 1.5),
    "perfect or passive": (-0.5, 1, 1),
    "comparison": (0.5, 0.5, 0.5),
    "linker": (-0.5, 1.5, 2.5),
}
"""On a log scale: up to A2, at B1, and from B2 on. None is not asked."""
_STAGES: dict[Level | None, int] = {"A1": 0, "A2": 0, "B1": 1, None: 1, "B2": 2, "C1": 2, "C2": 2}
_WORDS = {
    entry.replace("_", " "): kind
    for kind, entries in (
        ("auxiliary", "am is are was were be do does did has have had"),
        ("pronoun", "me him her us them my your his its our their mine yours hers ours theirs"),
        ("pronoun", "myself yourself himself herself ourselves these those there"),
        ("pronoun", "anybody anything everything nobody nothing somebody something"),
        ("simple linker", "but so because when before after if"),
        ("quantifier", "all another any both each either enough every few fewer least less little"),
        ("quantifier", "many most much neither none other others a_few a_little"),
        ("modal", "can could may might must ought shall should will would had_better would_rather"),
        ("relative", "how what where which who whom whose why whatever whoever whichever"),
        ("perfect or passive", "been being having"),
        ("comparison", "as than such too already ever still itself themselves"),
        ("linker", " ".join(LINKERS)),
        ("linker", "as_if as_long_as as_soon_as as_though because_of due_to even_if even_though"),
        ("linker", "in_case in_order_to in_spite_of instead_of rather_than so_that as_well_as"),
    )
    for entry in entries.split()
}
_BEFORE_A_NOUN = frozenset("a an the my your his its our their this".split())
_FORMS_NEEDED = 3


def grammar_points(run: RunningText, level: Level | None) -> Iterator[Testable]:
    inside = -1
    for n in range(len(run.folded)):
        if n > inside and run.is_plain(n):
            size, kind = _point(run, n)
            inside = n + size - 1
            if kind and (worth := _WORTH[kind][_STAGES[level]]) is not None:
                yield Testable(n, inside, worth, kind)


def _point(run: RunningText, n: int) -> tuple[int, str]:
    """Return the number of words and the kind of the point that starts here, or "" for none."""
    for size in (3, 2):
        if kind := _WORDS.get(run.phrase(n, size)):
            return size, kind
    word, before, after = run.folded[n], run.word(n, -1), run.word(n, 1)
    if word == "to" and lemmas(before) & BEFORE_TO and "VB" in tags(after) and after not in CLOSED:
        return 2, "verb pattern" * run.is_plain(n + 1)
    if word in ("had", "has", "have") and "VBN" in tags(after):
        return 1, "perfect or passive"
    if word in _WORDS:  # but not "a while" or "the will"
        return 1, _WORDS[word] * (before not in _BEFORE_A_NOUN or _WORDS[word] == "quantifier")
    if word == "of" and run.text[run.spans[max(n - 1, 0)].start].isupper():  # part of a name
        return 1, ""
    if word in PREPOSITIONS:
        return 1, "dependent preposition" if is_dependent(run, n) else "preposition"
    if word in CLOSED:
        return 1, ""
    own = run.word_class(n)
    takes_ing = lemmas(before) & BEFORE_ING or (before in PREPOSITIONS and after in _BEFORE_A_NOUN)
    if takes_ing and "VBG" in tags(word):
        return 1, "verb pattern"
    forms = grammar_options(word) if own in ("verb", "adjective", "adverb") else {}
    has_forms = sum(worth == 1 for worth in forms.values()) >= _FORMS_NEEDED
    return 1, ("verb form" if own == "verb" else "other form") * has_forms
