"""Rules on one distractor in its gap."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache

from backends.language.spelling import fold, folded_words
from clozecraft.rules import tuning
from clozecraft.rules.context import GapContext
from clozecraft.rules.finding import Finding, Severity, hint
from clozecraft.rules.tuning import CLASH, GIVE_AWAY, ODD

_REPLACE = "Replace it."
_PIECE = re.compile(r"##\w|[Ġ▁]|-?(?:ing|tion|ment|ness|ly)$|(?:<[/\w]+>|\[[A-Z]+\])$")
_CASES: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "capital": str.capitalize,
    "upper": str.upper,
}


def is_piece(word: str) -> bool:
    """Return whether it is a piece of a word, or a model's special token."""
    return bool(_PIECE.match(word))


def offensive(gap: GapContext, word: str) -> Iterator[Finding]:
    if gap.language.is_offensive(word):
        yield Finding("offensive", GIVE_AWAY, f"“{word}” may offend.", _REPLACE, word)


def grammar(gap: GapContext, word: str) -> Iterator[Finding]:
    """Find an article or a form that rules the word out."""
    is_own_form = gap.is_form_of_key(word)
    if is_own_form and gap.focus != "grammar":
        yield hint("inflection", ODD)
    for kind, detail, is_certain in gap.language.misfits(gap.text, gap.span, word):
        if kind == "article":
            fix = "Replace it, or write a(n) in the passage."
            yield Finding("article", GIVE_AWAY, f"“{word}” cannot follow “{detail}”.", fix, word)
        elif is_own_form or gap.focus == "grammar":
            continue
        elif kind == "function":
            yield hint("inflection", ODD)
        else:
            reason = f"“{word}” is not {'in the form' if kind == 'form' else 'of the class'}"
            fix = f"Write “{detail}”." if detail else _REPLACE
            finding = Finding("inflection", CLASH, f"{reason} of the key.", fix, word)
            yield finding if is_certain else finding._replace(severity="bar")


def capitals(gap: GapContext, word: str) -> Iterator[Finding]:
    wanted, own = _case(gap.key), _case(word)
    is_exempt = any(map(gap.language.has_own_capital, (gap.key, word)))
    if wanted and own and wanted != own and fold(word) != fold(gap.key) and not is_exempt:
        fix = f"Write “{_CASES[wanted](word)}”, or replace it."
        yield Finding("case", CLASH, f"“{word}” is not capitalised like the key.", fix, word)


def kind(gap: GapContext, word: str) -> Iterator[Finding]:
    """Find a word among numbers or among names."""
    own = gap.language.kind(word)
    if (own == "number") != (gap.key_kind == "number"):
        reason = f"Of “{word}” and the key, only one is a number."
        yield Finding("kind", GIVE_AWAY, reason, _REPLACE, word)
    elif gap.key_kind == "name" and gap.language.substitute(gap.text, gap.span, word) != "factual":
        yield hint("kind", GIVE_AWAY)
    elif gap.key_kind == "name" and gap.key.isupper():
        yield from [hint("kind", GIVE_AWAY)] * (len(word) > len(gap.key) + tuning.ACRONYM_SLACK)


def shape(gap: GapContext, word: str) -> Iterator[Finding]:
    """Prefer phrases for a phrase, and contractions for a contraction."""
    key, own = fold(gap.key), fold(word)
    if gap.focus == "grammar":
        return
    if (" " in key) != (" " in own):
        yield hint("word-count", GIVE_AWAY if " " in key else CLASH)
    elif ("'" in key) != ("'" in own):
        yield hint("contraction", ODD)


def vocabulary(gap: GapContext, word: str) -> Iterator[Finding]:
    """Find a word that is misspelt, or too rare for the students."""
    language = gap.language
    meant = "" if is_piece(word) else language.misspelling(word)
    is_term = meant is not None and (word in gap.text or language.misspelling(gap.key) is not None)
    if meant is not None and (is_piece(word) or not is_term):
        fix = f"Check its spelling: is it “{meant}”?" if meant else "Check its spelling."
        yield Finding("non-word", CLASH, f"“{word}” is not a known word.", fix, word)
    else:
        yield from _rarity(gap, word)


def in_sight(gap: GapContext, word: str) -> Iterator[Finding]:
    """Find a word that the student meets elsewhere. A closed class has too few to mind that."""
    if gap.language.kind(word) in ("function", "common") or fold(word) in gap.series:
        return
    if fold(word) in gap.other_keys:
        reason = f"“{word}” is the key of another gap."
        severity: Severity = "warning" if _is_key_nearby(gap, word) else "bar"
        yield Finding("key-offered", CLASH, reason, _REPLACE, word, severity)
    if gap.focus != "grammar" and not _lemmas_beside(gap).isdisjoint(gap.language.lemmas(word)):
        yield hint("word-beside", ODD)


WORD_RULES = (offensive, grammar, capitals, kind, shape, vocabulary, in_sight)


def _case(word: str) -> str:
    """Return "" for symbols and formulas, whose case is their meaning, and for caseless scripts."""
    first = word.split()[0]
    if len(first) < 3 or not first[:3].isalpha():
        return "lower" if len(first) > 1 and first.islower() else ""
    if first.lower() == first.upper():
        return ""
    return "upper" if first.isupper() else "capital" if first[0].isupper() else "lower"


def _rarity(gap: GapContext, word: str) -> Iterator[Finding]:
    """The teacher's level is a limit. Without one, the key and the passage are a guide."""
    own, key = map(gap.language.commonness, (word, gap.key))
    is_plain = re.fullmatch(r"[a-z -]+", fold(word)) and gap.key_kind != "name"
    if own is None or key is None or not is_plain or gap.is_form_of_key(word):
        return
    if gap.language.kind(word) == "name" or fold(word) in gap.series:
        return
    limit = f"level {gap.level}" if gap.level else "the key's level"
    finding = Finding(
        "rare-word", ODD, f"“{word}” is far above {limit}.", "Use a commoner word.", word
    )
    if gap.level:
        yield from [finding] * (own < tuning.RAREST_AT_LEVEL[gap.level])
    elif own < min(tuning.FAR_BEYOND[gap.estimated_level], key - tuning.FAR_RARER_THAN_KEY):
        yield finding
    elif own < min(tuning.NEVER_RARE, key - tuning.RARER_THAN_KEY):
        yield finding._replace(severity="bar")
    elif (level := gap.estimated_level) and own < (
        usual := min(tuning.RAREST_AT_LEVEL[level], key)
    ):
        yield hint("rare-word", tuning.ABOVE_LEVEL * (usual - own))


def _is_key_nearby(gap: GapContext, word: str) -> bool:
    near = (span for span in gap.others if abs(span.start - gap.span.start) <= tuning.NEARBY)
    return any(fold(gap.text[start:end]) == fold(word) for start, end in near)


@lru_cache(maxsize=256)
def _lemmas_beside(gap: GapContext) -> frozenset[str]:
    (start, end), reach = gap.span, tuning.SAME_LINE
    around = f"{gap.text[max(0, start - reach) : start]} {gap.text[end : end + reach]}"
    return frozenset().union(*map(gap.language.lemmas, folded_words(around)))
