"""The words of a passage that may become gaps under an aim, each with its worth."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import exp, log
from typing import NamedTuple

from backends.english.sentences import dictionary_form, sentences
from backends.english.spelling import fold
from backends.english.words import lemmas, root, tags, zipf
from backends.interface import GapRater, Span
from clozecraft.gaps.aim import Aim
from clozecraft.gaps.classes import word_class
from clozecraft.text import words
from clozecraft.wording.forms import form_tags
from clozecraft.wording.grammar import CLOSED, grammar_options
from clozecraft.wording.offensive import is_offensive
from clozecraft.wording.phrases import is_set_expression
from clozecraft.wording.variants import same_word

# The dictionary knows these as nouns, verbs or adverbs, but they test a fact or nothing.
_NOT_VOCABULARY = CLOSED | frozenset(
    "anyone beyond billion cannot down eight eleven else etc everybody everyone fifteen fifty five "
    "forty four hundred million nine once one per percent quite rather really said says seven "
    "several six someone ten thing things thirty though thousand three toward twelve twenty two "
    "upon versus via whatever zero also just not out then now here".split()
)
_PART_OF_SOMETHING = re.compile(r"[@/\\_=<>]|\w\.\w|(?<![.\w])\.\w")
_NEAR = 300
"""Words. Nearer than this, a student may copy the key from elsewhere."""
_OPENING = -30.0
"""What a word loses in the opening sentence, which is a last resort."""


class Word(NamedTuple):
    first: int
    last: int
    """Its place, in words."""
    span: Span
    lemmas: frozenset[str]
    worth: float
    """On a log scale."""
    opens: bool
    """It is in the opening sentence."""


def eligible(text: str, aim: Aim, rater: GapRater | None) -> list[Word]:
    spans = words(text)
    folded = [fold(text[start:end]) for start, end in spans]
    joined = [text[a.end : b.start] in (" ", "\u00a0") for a, b in pairwise(spans)] + [False]
    if aim.words:
        found = list(_listed(folded, joined, aim.words))
    elif aim.focus == "terms":
        found = list(_terms(text, spans, folded, joined))
    else:
        found = [(n, n, 0.0) for n, span in enumerate(spans) if _is_plain(text, span, folded[n])]
    chances = rater.rate(text, [spans[first] for first, _, _ in found]) if rater and found else []
    places: dict[str, list[int]] = {}
    for number, word in enumerate(folded):
        places.setdefault(root(word), []).append(number)
    opening = sentences(text)[0].end if spans else 0
    result = []
    for number, (first, last, worth) in enumerate(found):
        span = Span(spans[first].start, spans[last].end)
        word = " ".join(folded[first : last + 1])
        before = folded[first - 1] if first and joined[first - 1] else ""
        after = folded[last + 1] if joined[last] else ""
        kind = word_class(before, folded[last], after)
        if (aim.word_class and kind != aim.word_class) or not _suits(word, kind, aim):
            continue
        worth += log(chances[number] + 0.01) if chances else -1.5 - abs(zipf(word) - 4.6) / 2
        same = places[root(folded[first])]
        at = same.index(first) if len(same) < 50 else 0
        is_repeated = any(0 < abs(n - first) < _NEAR for n in same[max(0, at - 1) : at + 2])
        worth -= 2.5 * ((is_repeated or len(same) >= 50) and word not in CLOSED)
        worth -= 0.8 * _is_optional(word, after)
        # "Wanted", "agreed" and "managed" all go before "to study".
        is_auxiliary = after == "to" and "VB" in tags("".join(folded[last + 2 : last + 3]))
        worth -= 2 * (kind == "verb" and is_auxiliary and aim.focus != "grammar")
        # Nothing but "well" can stand in "as well as", so such a gap tests little.
        worth -= 2.5 * (not aim.words and _is_in_set_expression(folded, first))
        worth -= 0.7 * (word in CLOSED and aim.focus != "grammar")
        worth += _OPENING * (opens := span.start < opening)
        result.append(Word(first, last, span, lemmas(word), worth, opens))
    return result


def _is_plain(text: str, span: Span, word: str) -> bool:
    """No name, number, contraction, or part of an address or a formula."""
    # An ordinary word at the start of a sentence may be a name too, as in "Bill left".
    written = dictionary_form(text, span) if word in CLOSED else text[span.start : span.end]
    around = text[max(0, span.start - 2) : span.end + 2]
    plain = written.islower() and word.isalpha() and not _PART_OF_SOMETHING.search(around)
    return plain and not is_offensive(word)


def _suits(word: str, kind: str | None, aim: Aim) -> bool:
    if aim.takes_all or aim.word_class == "preposition":
        return True
    if aim.focus == "terms":
        return kind != "verb"
    if aim.focus == "grammar":
        # Articles and "and" can mostly be swapped without a fault.
        closed = word in CLOSED and word not in ("a", "an", "the", "and", "or", "some")
        forms = kind in ("verb", "adjective", "adverb") and grammar_options(word)
        return closed or sum(worth == 1 for worth in (forms or {}).values()) >= 3
    if word in _NOT_VOCABULARY:
        links = ("although", "because", "however", "instead", "therefore", "unless", "until")
        return not aim.focus and word in (*links, "but", "despite", "whether", "without")
    return bool(tags(word)) and len(word) > 2 and zipf(word) <= 6.1


def _is_in_set_expression(folded: Sequence[str], at: int) -> bool:
    return any(
        is_set_expression(" ".join(folded[start : start + size]))
        for size in (2, 3, 4)
        for start in range(max(0, at - size + 1), at + 1)
    )


def _is_optional(word: str, after: str) -> bool:
    """Many words would do in "her [kitchen] window" or "he [quickly] left"."""
    if word.endswith("ly") and "RB" in tags(word):
        return True
    is_noun = tags(after) & {"NN", "NNS"} and after not in _NOT_VOCABULARY
    return bool(tags(word) & {"JJ", "NN"} and is_noun and zipf(after) < 6.1)


def _listed(
    folded: Sequence[str], joined: Sequence[bool], wanted: Sequence[str]
) -> Iterator[tuple[int, int, float]]:
    """Whole words only, so that "go" finds "went" and never "ago"."""
    starts: dict[str, list[list[str]]] = {}
    for entry in wanted:
        parts = [same_word(entry[start:end]) for start, end in words(entry)]
        parts = parts[1:] if parts[1:] and parts[0] == "to" else parts
        for part in parts[:1]:
            starts.setdefault(part, []).append(parts)
    forms = [{same_word(form) for form in _bases(word)} for word in folded]
    for first, own in enumerate(forms):
        for parts in (parts for form in sorted(own) for parts in starts.get(form, ())):
            last = first + len(parts) - 1
            fits = last < len(forms) and all(joined[first:last])
            if fits and all(part in forms[at] for at, part in enumerate(parts, start=first)):
                yield first, last, 3.0 * len(parts)


def _bases(word: str) -> set[str]:
    is_plural = not tags(word) and form_tags(word) == {"NNS"}
    return {word, *lemmas(word), word.removesuffix("s") if is_plural else word}


def unmatched(text: str, wanted: Sequence[str]) -> list[str]:
    """The entries of a word list that the passage does not hold in any form."""
    spans = words(text)
    folded = [fold(text[start:end]) for start, end in spans]
    held = {same_word(form) for word in set(folded) for form in _bases(word)}
    return [
        entry
        for entry in wanted
        if any(same_word(entry[a:b]) not in held | {"to"} for a, b in words(entry))
    ]


def _terms(
    text: str, spans: Sequence[Span], folded: Sequence[str], joined: Sequence[bool]
) -> Iterator[tuple[int, int, float]]:
    """Nouns that are far commoner here than in English at large."""

    def is_term(number: int) -> bool:
        word, written = folded[number], text[slice(*spans[number])]
        plain = _is_plain(text, spans[number], word) or (written.isupper() and word.isalpha())
        known = tags(word)
        is_noun = not known or (known & {"NN", "NNS"} and not known & {"VBG", "VBD", "RB", "JJ"})
        is_noun = is_noun and (known or not re.search("(?:al|ic|ous|ive|ar|ed|ly|ble)$", word))
        stands_out = zipf(word) < (4.6 if uses[root(word)] < 3 else 5.5)
        return bool(plain and is_noun and len(word) > 2 and stands_out and word not in CLOSED)

    uses = Counter(map(root, folded))
    pairs = Counter(pair for pair, tight in zip(pairwise(folded), joined, strict=False) if tight)
    terms = [*map(is_term, range(len(folded))), False]
    for first, word in enumerate(folded):
        if not terms[first] or (first and terms[first - 1] and joined[first - 1]):
            continue
        last = first
        if terms[first + 1] and joined[first]:
            # "Carbon dioxide" is one term. In "cells divide" only the first word is one.
            is_compound = pairs[word, folded[first + 1]] > 1 or "VB" not in tags(folded[first + 1])
            last += is_compound and form_tags(word) != {"NNS"}
        rarity = 5.5 - min(map(zipf, folded[first : last + 1]))
        yield first, last, 3 * min(rarity, 2) + 2 * (1 - exp(1 - uses[root(word)]))
