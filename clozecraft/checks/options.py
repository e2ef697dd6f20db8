"""Rules on what a gap's options give away, and on words that should not be there."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from backends.english.articles import takes_an
from backends.english.spelling import fold
from backends.english.words import lemmas
from clozecraft.checks.problem import Problem
from clozecraft.exam.model import Level
from clozecraft.wording.forms import agree, form_tags, in_form_of
from clozecraft.wording.grammar import CLOSED
from clozecraft.wording.levels import too_rare
from clozecraft.wording.non_words import is_piece, is_unknown
from clozecraft.wording.offensive import is_offensive
from clozecraft.wording.variants import same_word

_REPLACE = "Replace it."
_MOST_COMPARED = 26


@lru_cache(maxsize=20_000)
def option_problems(
    key: str, wrong: tuple[str, ...], article: str | None, grammar: bool, level: Level | None
) -> list[Problem]:
    """`article` is the "a" or "an" before the gap."""
    wrong = tuple(word for word in wrong[:_MOST_COMPARED] if word.strip())
    if not wrong:
        return []
    # Where every option is a form of the key, the gap tests the form.
    grammar = grammar or all(lemmas(fold(key)) & lemmas(fold(word)) for word in wrong)
    found = [*_overlaps(key, wrong, grammar), *_shapes(key, wrong, grammar)]
    for word in wrong:
        found += _word_problems(key, word, article, grammar, level)
    return found


def _overlaps(key: str, wrong: Sequence[str], grammar: bool) -> Iterator[Problem]:
    for one, other in combinations([key, *wrong], 2):
        if fold(one) == fold(other):
            continue
        short, long = sorted((fold(one), fold(other)), key=len)
        if same_word(one) == same_word(other):
            reason = f"“{one}” and “{other}” are two spellings of one word."
            yield Problem("same-word", reason, "Replace one.", other)
        elif long.endswith(f" {short}") and short not in CLOSED and not grammar:
            reason = f"“{long}” is a kind of “{short}”, so they overlap."
            yield Problem("overlapping-options", reason, "Replace one.", other)


def _shapes(key: str, wrong: Sequence[str], grammar: bool) -> Iterator[Problem]:
    """The key alone has a shape that no distractor has."""
    sizes = {len(word.split()) for word in wrong}
    if not grammar and ((sizes == {1}) != (" " not in key)) and len(key.split()) not in sizes:
        kinds = ("phrase", "phrases") if " " in key else ("single word", "single words")
        yield Problem("word-count", f"The key is the only {kinds[0]}.", f"Offer {kinds[1]}.")
    elif len(key) > 1.8 * max(map(len, wrong)) + 2 or min(map(len, wrong)) > 2 * len(key) + 4:
        size = "longer" if len(key) > len(wrong[0]) else "shorter"
        yield Problem("length", f"The key is far {size} than the rest.", "Offer one of its length.")


def _word_problems(
    key: str, word: str, article: str | None, grammar: bool, level: Level | None
) -> Iterator[Problem]:
    own, other = fold(key), fold(word)
    if is_offensive(word):
        yield Problem("offensive", f"“{word}” may offend.", _REPLACE, word)
    if article and takes_an(word) != (article == "an"):
        fix = "Replace it, or write a(n) in the passage."
        yield Problem("article", f"“{word}” cannot follow “{article}”.", fix, word)
    if _case(key) != _case(word) and _case(key) and _case(word) and own != other:
        written = {"lower": str.lower, "capital": str.capitalize, "upper": str.upper}[_case(key)]
        if not re.match(r"I\b", key) and not re.match(r"I\b", word):
            reason = f"“{word}” is not capitalised like the key."
            yield Problem("case", reason, f"Write “{written(word)}”, or replace it.", word)
    if _is_number(key) != _is_number(word):
        reason = f"Of “{word}” and the key, only one is a number."
        yield Problem("kind", reason, _REPLACE, word)
    elif not grammar and not agree(form_tags(own), other) and CLOSED.isdisjoint((own, other)):
        same_class = {tag[0] for tag in form_tags(own)} & {tag[0] for tag in form_tags(other)}
        better = in_form_of(key, form_tags(own), word)
        reason = f"“{word}” is not {'in the form' if same_class else 'of the class'} of the key."
        yield Problem(
            "inflection", reason, f"Write “{better}”." if better != word else _REPLACE, word
        )
    if is_piece(word) or (is_unknown(word) and not is_unknown(key)):
        yield Problem("non-word", f"“{word}” is not a known word.", "Check its spelling.", word)
    elif too_rare(word, key, level) and re.fullmatch(r"[a-z -]+", other):
        bar = f"level {level}" if level else "the key's level"
        yield Problem("rare-word", f"“{word}” is far above {bar}.", "Use a commoner word.", word)


def _case(word: str) -> str:
    """Empty for symbols and formulas, whose case is their meaning."""
    first = word.split()[0]
    if len(first) < 3 or not first[:3].isalpha():
        return "" if len(first) < 2 or not first.islower() else "lower"
    return "upper" if first.isupper() else "capital" if first[0].isupper() else "lower"


def _is_number(word: str) -> bool:
    return bool(re.fullmatch(r"[$£€-]?\d[\d,.]*(?:%|s|st|nd|rd|th)?", word))
