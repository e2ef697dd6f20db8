"""Finds the words of an English passage that are worth a gap."""

from collections.abc import Sequence

from backends.interface import Focus, Level, Span
from backends.language.english.collocations import collocations
from backends.language.english.forms import is_in_set_expression
from backends.language.english.grammar import CLOSED
from backends.language.english.grammar_points import grammar_points
from backends.language.english.running import RunningText
from backends.language.english.terms.asking import key_terms
from backends.language.english.words import tags, zipf
from backends.language.interface import Testable, WordClass

# The dictionary knows these as nouns, verbs or adverbs, but they test a fact or nothing.
_NOT_VOCABULARY = CLOSED | frozenset(
    "anyone beyond billion cannot down eight eleven else etc everybody everyone fifteen fifty five "
    "forty four hundred million nine once one per percent quite rather really said says seven "
    "several six someone ten thing things thirty though thousand three toward twelve twenty two "
    "upon versus via whatever zero also just not out then now here".split()
)
_LINKS = frozenset(
    "although because but despite however instead therefore unless until whether without".split()
)

# What a word loses as a gap, on a log scale.
_MODIFIER = 0.8
_BEFORE_INFINITIVE = 2.0
_IN_SET_EXPRESSION = 2.5
_FUNCTION_WORD = 0.7

# On the Zipf scale.
_TOO_COMMON = 6.1


def testable(
    text: str,
    words: Sequence[Span],
    focus: Focus | None,
    word_class: WordClass | None,
    any_word: bool,
    level: Level | None,
) -> list[Testable]:
    if focus == "terms":
        return list(key_terms(text, words))
    run = RunningText(text, words)
    plain = (n for n in range(len(words)) if run.is_plain(n))
    if any_word:
        return [Testable(n, n) for n in plain]
    if focus == "collocation":
        found = collocations(run)
    elif focus == "grammar":
        # Asked for by their class, verbs are tested in their forms at any level.
        found = grammar_points(run, None if word_class else level)
    else:
        suited = (n for n in plain if word_class == "preposition" or _suits(run.folded[n], focus))
        found = (Testable(n, n, -_loss(run, n)) for n in suited)
    return [one for one in found if not word_class or word_class == run.word_class(one.first)]


def _loss(run: RunningText, n: int) -> float:
    """Return what a word loses as a gap on vocabulary."""
    word, after = run.folded[n], run.word(n, 1)
    # "Wanted", "agreed" and "managed" all go before "to study".
    has_infinitive = after == "to" and "VB" in tags(run.word(n, 2))
    return (
        _MODIFIER * _is_modifier(word, after)
        # Nothing but "well" can stand in "as well as", so such a gap tests little.
        + _IN_SET_EXPRESSION * is_in_set_expression(run.text, run.spans[n])
        + _FUNCTION_WORD * (word in CLOSED)
        + _BEFORE_INFINITIVE * (has_infinitive and run.word_class(n) == "verb")
    )


def _suits(word: str, focus: Focus | None) -> bool:
    if word in _NOT_VOCABULARY or word in _LINKS:
        return not focus and word in _LINKS
    return bool(tags(word)) and len(word) > 2 and zipf(word) <= _TOO_COMMON


def _is_modifier(word: str, after: str) -> bool:
    """Return whether many words would do, as in "her [kitchen] window" or "he [quickly] left"."""
    if word.endswith("ly") and "RB" in tags(word):
        return True
    is_noun = tags(after) & {"NN", "NNS"} and after not in _NOT_VOCABULARY
    return bool(tags(word) & {"JJ", "NN"} and is_noun and zipf(after) < _TOO_COMMON)
