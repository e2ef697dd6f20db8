"""The class of a word in its sentence, as far as a dictionary and its neighbours tell."""

from backends.english.words import tags
from clozecraft.gaps.aim import WordClass
from clozecraft.wording.grammar import CLOSED

_NAMES: dict[str, WordClass] = {"N": "noun", "V": "verb", "J": "adjective", "R": "adverb"}
_PREPOSITIONS = frozenset(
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


def word_class(before: str, word: str, after: str) -> WordClass | None:
    """None where it is in doubt. The neighbours are empty across punctuation. All come folded."""
    if word in _PREPOSITIONS:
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
    elif before in _PREPOSITIONS and "N" in possible and not noun_follows and "VBG" not in own:
        possible = {"N"}
    return _NAMES[possible.pop()] if len(possible) == 1 else None
