"""The grammar words that students can supply unaided, and those that do each other's job."""

import re
from collections.abc import Sequence

from backends.interface import Span
from backends.language.english.classes import PREPOSITIONS, neighbours
from backends.language.english.forms import is_in_set_expression
from backends.language.english.words import tags
from backends.language.interface import Testable
from backends.language.spelling import fold

_ONLY_IN_PHRASES = (
    "a an the no one each both own other much many more most least their its "
    "that if so well too only up out off away back down"
)
"""Outside a set phrase an adjective, an adverb or another of their kind can take their place."""
_WORTHS = {
    word: worth
    for worth, words in (
        (0.0, "as than been being such what whose which who there how between nor whether"),
        (-0.3, "for with from by on at into about be it"),
        (-0.6, "of to in have has had do does did not rather instead order spite"),
        (-1.0, "is are was were where since ago either them"),
        (-1.5, "over against enough they without through until after before when and or"),
        (-1.0, "whom itself himself herself themselves"),
        (-1.0, _ONLY_IN_PHRASES),
    )
    for word in words.split()
}
"""On a log scale. Other grammar words, such as "but", "can" and "very", have too many rivals."""
_AUXILIARIES = frozenset("is are was were be been being have has had".split())
_NEED_THEIR_ARTICLE = frozenset("same most first last lot few little result fact world".split())
_OPENED_BY = {"and": "between|both", "or": "either|whether"}
_NEED_A_VERB = frozenset("to can could may might must shall should will would".split())
_FOR_A_VERB = frozenset(["VBG", "VBN"])

_GROUPS = [
    frozenset(words.split())
    for words in (
        "which that",
        "who that",
        "whom who that",
        "because as since",
        "although though while whilst",
        "while whilst whereas",
        "while whilst when as",
        "when once after",
        "when whenever if",
        "if whether",
        "if provided providing",
        "but yet although though",
        "however nevertheless nonetheless though",
        "therefore thus hence consequently",
        "moreover furthermore additionally",
        "may might could",
        "can may",
        "must should",
        "will shall",
        "each every",
        "on upon",
        "around round about",
        "almost nearly",
        "about approximately around roughly",
        "only just",
        "anyone anybody",
        "someone somebody",
        "everyone everybody",
        "much far",
        "due owing thanks",
        "under below beneath",
        "through throughout",
        "perhaps maybe",
        "not never",
        "nor neither",
        "until till",
        "among amongst",
        "toward towards",
        "apart aside",
        "despite notwithstanding",
        "everything all",
        "nobody none",
    )
]
_PERSONS = {
    word: words
    for words in (
        "i me my mine myself",
        "you your yours yourself yourselves",
        "he him his himself",
        "she her hers herself",
        "it its itself",
        "we us our ours ourselves",
        "they them their theirs themselves",
    )
    for word in words.split()
}
_POINTERS = frozenset("a an the this that these those".split())
_NEGATIVES = frozenset("no not never none nothing nobody neither nor hardly without".split())


def interchangeable(text: str, gap: Span) -> frozenset[str]:
    """Return the key's fellows. Only a read of the sentence tells which of them fit."""
    key = fold(text[gap.start : gap.end])
    found = frozenset[str]().union(*(words for words in _GROUPS if key in words)) - {key}
    before = text[max(0, gap.start - 2) : gap.start]
    # "That" starts no clause after a comma or a preposition.
    is_set_off = "," in before or neighbours(text, gap)[0] in PREPOSITIONS
    return found - {"that"} if is_set_off else found


def changes_sense(key: str, word: str) -> bool:
    if word in _NEGATIVES:
        return key not in _NEGATIVES
    if key in _PERSONS and word in _PERSONS:
        return _PERSONS[key] != _PERSONS[word]
    # "It" is the plain twin of "this" and "that".
    return key in _POINTERS and word in _PERSONS and word != "it"


def grammar_words(text: str, words: Sequence[Span]) -> list[Testable]:
    found = []
    for place, span in enumerate(words):
        if (word := text[span.start : span.end]) not in _WORTHS:
            continue
        worth, (before, after) = _WORTHS[word], neighbours(text, span)
        is_fixed = is_in_set_expression(text, span)
        if not is_fixed and _is_open(before, word, after):
            continue
        if word in _OPENED_BY and not _closes_a_pair(text, span, _OPENED_BY[word]):
            continue
        if word in _AUXILIARIES and not (tags(after) & _FOR_A_VERB or after in ("to", "been")):
            worth -= 1.5  # as a full verb it has rivals such as "seems", "become" and "need"
        kind = "preposition" if word in PREPOSITIONS else "auxiliary" * (word in _AUXILIARIES)
        found.append(Testable(place, place, worth + is_fixed, kind))
    return found


def _closes_a_pair(text: str, word: Span, opener: str) -> bool:
    before = text[max(0, word.start - 60) : word.start]
    return bool(re.search(rf"\b(?:{opener})(?: [\w'’-]+){{1,3}} $", before))


def _is_open(before: str, word: str, after: str) -> bool:
    """Return whether words of a whole class could stand there, which no list of answers covers."""
    if word in ("has", "have", "had"):  # "they [have] asked" leaves room for any adverb
        return "VBD" in tags(after) and before not in _NEED_A_VERB
    if word == "not":  # only "do" needs it, and "not only"
        return before not in ("do", "does", "did") and after != "only"
    if word in ("a", "the") and (after in _NEED_THEIR_ARTICLE or "JJS" in tags(after)):
        return False
    return word in _ONLY_IN_PHRASES.split()
