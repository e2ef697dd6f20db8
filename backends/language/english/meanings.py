"""How the meanings of two words are related, and which can take each other's place.

Words come folded.
"""

from difflib import SequenceMatcher
from functools import lru_cache

from backends.interface import Span
from backends.language.english import wordnet
from backends.language.english.classes import PREPOSITIONS, neighbours
from backends.language.english.grammar import BEFORE_ING, BEFORE_TO, CLOSED, grammar_options
from backends.language.english.phrases import same_meaning
from backends.language.english.words import lemmas, root, tags
from backends.language.interface import Relation, Substitute
from backends.language.spelling import fold


def _groups(*lines: str) -> list[frozenset[str]]:
    return [frozenset(line.split()) for line in lines]


# WordNet pairs each word with one opposite, and has no function words.
_SCALES = [
    tuple(_groups(*ends))
    for ends in (
        ("always usually often frequently", "never seldom rarely hardly scarcely barely"),
        ("likely probable possible certain sure", "unlikely improbable impossible doubtful"),
        ("many much plenty numerous", "few little"),
        ("everybody everyone somebody someone", "nobody"),
        ("big large huge enormous vast giant", "small little tiny"),
        ("good great excellent wonderful fine", "bad terrible awful horrible poor"),
        ("happy glad pleased cheerful delighted", "sad unhappy miserable upset sorry"),
        ("easy simple", "hard difficult tough"),
        ("fast quick rapid", "slow"),
        ("quickly rapidly swiftly", "slowly gradually"),
        ("hot warm", "cold cool chilly freezing"),
        ("increase rise grow", "decrease fall drop decline shrink"),
        ("love like enjoy", "hate dislike"),
    )
]
# In the corpus, most of the first kind are right in each other's place, and a fifth or more of the
# second.
_ALWAYS_ALIKE = _groups(
    "can may",
    "may might",
    "although though",
    "while whilst",
    "among amongst",
    "on upon",
    "below beneath under underneath",
    "somebody someone",
    "anybody anyone",
    "everybody everyone",
    "however nevertheless nonetheless",
    "therefore thus hence consequently",
    "moreover furthermore",
    "because since",
    "but yet",
)
_OFTEN_ALIKE = _groups(
    "can could may might",
    "must should",
    "will would can",
    "can't couldn't",
    "mustn't shouldn't can't",
    "because since as",
    "when while as",
    "when if once",
    "although though while whilst whereas",
    "each every",
    "in inside within",
    "beside by near",
    "around about",
    "to towards",
    "this that",
    "these those",
)
_LOOKS_ALIKE = 0.7
"""The share of their letters that two words such as "affect" and "effect" have in common."""
_RELATIVES = frozenset(["who", "whom", "which"])


@lru_cache(maxsize=50_000)
def relation(one: str, other: str) -> Relation | None:
    if same_meaning(one, other):
        return "same"
    first, second = lemmas(one) | {one}, lemmas(other) | {other}
    for high, low in _SCALES:
        if (first & high and second & low) or (first & low and second & high):
            return "opposite"
        if any(first & end and second & end for end in (high, low)):
            return "similar"
    links = wordnet.links(one, other)
    if links.antonym:
        return "opposite"
    return "similar" if min(links.synonym_for_first, links.synonym_for_second) == 1 else None


@lru_cache(maxsize=50_000)
def closeness(one: str, other: str) -> float:
    """Return 1 for synonyms, less for words of one kind or look, and 0 for opposites."""
    if kind := relation(one, other):
        return float(kind != "opposite")
    links = wordnet.links(one, other)
    shares_a_sense = bool(links.synonym_for_first)
    is_kin = bool(links.broader or links.narrower)
    shares_a_word = " " in one and not set(one.split()).isdisjoint(other.split())
    looks_alike = SequenceMatcher(None, root(one), root(other)).ratio() >= _LOOKS_ALIKE
    return max(
        shares_a_sense, 0.8 * (looks_alike or shares_a_word), 0.7 * is_kin, links.sibling / 2
    )


def substitute(text: str, gap: Span, word: str) -> Substitute | None:
    """Return whether grammar or a list of phrases lets the word stand for the key."""
    key = fold(text[gap.start : gap.end])
    pair = {key, word}
    if _breaks_pattern(neighbours(text, gap)[0], key, word):
        return "ungrammatical"
    if "that" in pair and pair & _RELATIVES:
        if not _follows_its_noun(text, gap):
            return None
        # The key "that" may follow a person or a thing, or open a clause as in "the fact that".
        if key == "that" and word != "which":
            return None
        is_subject = bool(tags(neighbours(text, gap)[1]) & {"VBD", "VBZ"})
        return "always" if word == "that" or is_subject else "often"
    if (key, word) in (("whom", "who"), ("whether", "if")):
        return "often" if neighbours(text, gap)[0] not in PREPOSITIONS else None
    if pair in ({"has", "had"}, {"have", "had"}) and "VBN" in tags(neighbours(text, gap)[1]):
        return "often"
    if key == "since" and word == "because":  # it may tell the time
        return "often"
    if same_meaning(key, word) or any(pair <= group for group in _ALWAYS_ALIKE):
        return "always"
    return "often" if any(pair <= group for group in _OFTEN_ALIKE) else None


def _breaks_pattern(before: str, key: str, word: str) -> bool:
    """Return whether the word is a form that the verb before it does not take."""
    if key.startswith("to ") and lemmas(before) & BEFORE_TO:
        return word in grammar_options(key)
    takes_ing = lemmas(before) & BEFORE_ING or before in PREPOSITIONS
    return bool(takes_ing) and "VBG" in tags(key) and word in {f"to {one}" for one in lemmas(key)}


def _follows_its_noun(text: str, gap: Span) -> bool:
    """Return whether a defining clause starts here: after a comma or "in", "that" is wrong."""
    before = neighbours(text, gap)[0]
    if not before or (before in CLOSED | PREPOSITIONS and not before.endswith(("thing", "body"))):
        return False
    return not tags(before) or bool(tags(before) & {"NN", "NNS"})
