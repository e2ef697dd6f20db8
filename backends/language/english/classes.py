"""The class of a word in its sentence, as far as a dictionary and its neighbours tell."""

import re

from backends.interface import Span
from backends.language.english.articles import article_before
from backends.language.english.grammar import CLOSED
from backends.language.english.words import tags
from backends.language.interface import WordClass
from backends.language.spelling import fold

_NAMES: dict[str, WordClass] = {"N": "noun", "V": "verb", "J": "adjective", "R": "adverb"}
PREPOSITIONS = frozenset(
    "about above across against along among around at behind below beside between beyond by "
    "despite during for from in inside into near of on onto outside over through to toward towards "
    "under upon with within without".split()
)
_DETERMINERS = frozenset("a an the my your his its our their every each no another these".split())
_BEFORE_A_VERB = frozenset(
    "i you he she we they who can could may might must shall should will would don't doesn't "
    "didn't can't won't".split()
)
_BE = frozenset("am is are was were be been being".split())
_HAVE = frozenset("has have had having".split())
_DEGREE = frozenset("very too so quite more most less really".split())
_BEFORE = re.compile(r"([\w'’-]+)[ \u00a0]$")
_AFTER = re.compile(r"[ \u00a0]([\w'’-]+)")
_LONGEST_WORD = 30


def neighbours(text: str, word: Span) -> tuple[str, str]:
    """Return the folded words before and after a span. They are empty across punctuation."""
    found = _BEFORE.search(text[max(0, word.start - _LONGEST_WORD) : word.start])
    before = fold(found[1]) if found else ""
    if before == "a" and not article_before(text, word):
        before = ""
    following = _AFTER.match(text, word.end)
    return before, fold(following[1]) if following else ""


def class_in_place(text: str, word: Span) -> WordClass | None:
    """Return the class of the span's last word, or None where it is in doubt."""
    before, after = neighbours(text, word)
    return _word_class(before, fold(text[word.start : word.end]).rpartition(" ")[2], after)


def _word_class(before: str, word: str, after: str) -> WordClass | None:
    if word in PREPOSITIONS:
        is_infinitive = word == "to" and "VB" in tags(after) and after not in _DETERMINERS
        return "preposition" if after and not is_infinitive else None
    if word in CLOSED:
        return None
    own = tags(word)
    possible = {tag[0] for tag in own} & _NAMES.keys()
    noun_follows = after not in CLOSED and bool(tags(after) & {"NN", "NNS"})
    if before in _DETERMINERS or (before not in CLOSED and tags(before) == {"JJ"}):
        possible &= {"J"} if noun_follows and "J" in possible else {"N"}
    elif before in _BEFORE_A_VERB or (before in _HAVE and "VBN" in own):
        possible &= {"V", "R"} if "V" not in possible else {"V"}
    elif before in _DEGREE or (before in _BE and "J" in possible and "VBG" not in own):
        possible &= {"J", "R"} if "J" not in possible else {"J"}
    elif ("V" in possible and (after in _DETERMINERS or (before == "to" and "VB" in own))) or (
        before in _BE and own & {"VBG", "VBN"}
    ):
        possible = {"V"}
    elif before in PREPOSITIONS and "N" in possible and not noun_follows and "VBG" not in own:
        possible = {"N"}
    return _NAMES[possible.pop()] if len(possible) == 1 else None
