"""Word families, from a table derived from Princeton WordNet (see WORDNET-LICENSE)."""

import gzip
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path

from backends.interface import Span
from backends.language.english import wordnet
from backends.language.english.classes import neighbours
from backends.language.english.grammar import CLOSED, FORMS
from backends.language.english.offensive import is_offensive
from backends.language.english.words import inflected, lemmas, readings, root, tags, zipf
from backends.language.interface import Testable
from backends.language.sentences import dictionary_form
from backends.language.spelling import fold

TABLE = Path(__file__).with_name("families.tsv.gz")
"""A row per derived word: the word, and the one that it is made from by one affix."""
_KNOWN_CUE = 3.3
"""On the Zipf scale. A learner cannot build on a rarer word."""
_RARE_KEY = 3.0
_PREFIXES = "un in im il ir dis mis non re over under".split()
_SUFFIXES = (
    "ness ity ancy ency ance ence ment ion ation ition er or ist ism ian ant ent ee al ure age ery "
    "ship hood ful less ous ious ial ual ical ic ive ative able ible y ly ally ish ary ory ise ize "
    "ify en ing ed"
).split()
_RARE_DERIVATIVE, _RARE_RIVAL = 2.3, 2.8
_PLACES = (
    frozenset(["NN", "NNS", "VBG"]),
    frozenset(["JJ", "JJR", "JJS", "VBG", "VBN"]),
    frozenset(["RB", "RBR", "RBS"]),
)
"""The forms that can stand for a noun, an adjective and an adverb."""


@cache
def parents() -> dict[str, str]:
    lines = gzip.decompress(TABLE.read_bytes()).decode().splitlines()
    return dict(line.split("\t") for line in lines)


@lru_cache(maxsize=20_000)
def base_word(word: str) -> str | None:
    """Return the simplest word behind it that a learner knows, or else the nearest."""
    line = _ancestors(word)
    known = [one for one in line if zipf(one) >= _KNOWN_CUE]
    return known[-1] if known else next(iter(line), None)


@lru_cache(maxsize=2_000)
def family(word: str) -> frozenset[str]:
    members = [*(_ancestors(word)[-1:] or lemmas(word) | {word})]
    for member in members:  # it grows as it is walked
        members += _children().get(member, [])
    return _with_forms(members)


@lru_cache(maxsize=2_000)
def derivatives(word: str) -> frozenset[str]:
    """The table has only sure links, so spelling adds words, though some are no true relatives."""
    stems = {word, word + word[-1:], re.sub("[ey]$", "", word), re.sub("y$", "i", word)}
    suffixed = filter(_is_known, (stem + suffix for stem in stems for suffix in _SUFFIXES))
    plain = family(word) | _with_forms([*suffixed])
    return plain.union(filter(_is_known, (prefix + one for prefix in _PREFIXES for one in plain)))


def can_stand_for(text: str, gap: Span, word: str) -> bool:
    """Before a noun, another noun does an adjective's work, as in "[science] studies"."""
    if zipf(word) < _RARE_RIVAL:
        return False
    key, after = fold(text[gap.start : gap.end]), neighbours(text, gap)[1]
    own, other = _tags_of(key), _tags_of(word)
    places = [place for place in _PLACES if own & place]
    if after not in CLOSED and tags(after) & {"NN", "NNS", "JJ"} and own & {"NN", "JJ"}:
        places.append(_PLACES[1] | {"NN"})
    return not (own and other) or any(other & place for place in (own, *places))


def _tags_of(word: str) -> frozenset[str]:
    """The dictionary lacks many prefixed words and adverbs."""
    bare = (tags(word.removeprefix(prefix)) for prefix in _PREFIXES)
    return tags(word) or next(filter(None, bare), frozenset(["RB"] * word.endswith("ly")))


def _is_known(word: str) -> bool:
    return zipf(word) > _RARE_DERIVATIVE and bool(word in wordnet.rows() or tags(word))


def _with_forms(members: Sequence[str]) -> frozenset[str]:
    forms = {
        inflected(lemma, other)
        for member in members
        for lemma, tag in readings(member)
        for other in FORMS.get(tag[0], ())
    }
    return frozenset(form for form in {*members, *forms} if form and zipf(form) > 2)


def derived_words(text: str, words: Sequence[Span]) -> list[Testable]:
    """Return those that the passage has once. More affixes make a better question."""
    written = [dictionary_form(text, span) for span in words]
    uses, found = Counter(root(word.lower()) for word in written), []
    for place, word in enumerate(written):
        base = base_word(word) if word.islower() and uses[root(word)] == 1 else None
        is_inflected = base in lemmas(word)
        if base and zipf(base) >= _KNOWN_CUE and not (is_inflected or is_offensive(word)):
            steps = 1 + _ancestors(word).index(base)
            worth = 0.4 * min(steps, 2) + 0.6 * (word[:2] != base[:2])
            worth -= 2 * max(0, _RARE_KEY - zipf(word))
            found.append(Testable(place, place, worth, kind=f"-{root(word)[-2:]}"))
    return found


def _ancestors(word: str) -> list[str]:
    derived = next((one for one in (word, *sorted(lemmas(word))) if one in parents()), None)
    line: list[str] = []
    while derived in parents():
        line.append(derived := parents()[derived])
    return line


@cache
def _children() -> dict[str, list[str]]:
    found = defaultdict(list)
    for word, parent in parents().items():
        found[parent].append(word)
    return dict(found)
