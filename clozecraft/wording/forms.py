"""A word's grammatical form, and putting an option into the key's."""

import re
from functools import lru_cache

from backends.english import wordnet
from backends.english.spelling import fold
from backends.english.words import inflected, is_phrasal_verb, lemmas, readings, root, tags, zipf
from backends.interface import Span
from clozecraft.wording.phrases import is_set_expression

_MUCH_RARER = 1.2
"""On the Zipf scale. It keeps out "informations"."""
_LATIN_PLURALS = (("ia", "ion"), ("ia", "ium"), ("ae", "a"), ("i", "us"), ("ata", "a"))
_BEFORE = re.compile(r"([a-z']+)(?: (?:not|never|already|just|also|always|ever|finally))?$")
_AFTER = {
    word: frozenset(possible.split())
    for words, possible in (
        ("has have had haven't hasn't hadn't i've we've they've", "VBN NN NNS JJ JJR"),
        ("am is are was were be been being wasn't weren't isn't", "VBN VBG NN NNS JJ JJR RB"),
        ("can could may might must shall should will would don't didn't can't won't", "VB RB"),
        ("i you he she we they who", "VB VBP VBZ VBD RB"),
        ("a an the my your his its our their", "NN NNS JJ JJR JJS RB"),
    )
    for word in words.split()
}
FUNCTION_WORD = 5.7
"""Above this on the Zipf scale, the dictionary's tags say little about how a word is used."""


@lru_cache(maxsize=50_000)
def form_tags(word: str) -> frozenset[str]:
    """Like `tags`, with a guess at the number of a term that the dictionary lacks."""
    first, last = word.partition(" ")[0], word.rpartition(" ")[2]
    # In "at times" and "took place" the last word's form says nothing of the whole.
    starts_plainly = not is_phrasal_verb(word) and zipf(root(first)) > FUNCTION_WORD - 0.2
    if first != word and (starts_plainly or is_set_expression(word)):
        return frozenset()
    if tags(word) or zipf(last) > 4.5 or len(last) < 5 or not last.isalpha():
        return tags(word)
    singulars = [last[: -len(end)] + own for end, own in _LATIN_PLURALS if last.endswith(end)]
    if re.search(r"[^isuc]s$", last) or any(zipf(singular) > 1.5 for singular in singulars):
        return frozenset(["NNS"])
    is_noun = last in wordnet.rows() and not re.search("(?:al|ic|ous|ive|ar|ed|ly)$", last)
    return frozenset(["NN"] * is_noun)


def form_in_place(text: str, gap: Span) -> frozenset[str]:
    """The key's tags, less those that the word before it rules out, as in "has [come]"."""
    own = form_tags(fold(text[gap.start : gap.end]))
    before = _BEFORE.search(fold(text[max(0, gap.start - 40) : gap.start]))
    possible = _AFTER.get(before[1], own) if before else own
    return own & possible or own


def agree(form: frozenset[str], word: str) -> bool:
    """False if a folded word's own form shows that it cannot stand where `form` is wanted."""
    return not form or not form_tags(word) or bool(form & form_tags(word))


def in_form_of(key: str, wanted: frozenset[str], word: str) -> str:
    """Another form of the key itself stays as it is, because that may be what the gap tests."""
    folded = fold(word)
    if not word.islower() or agree(wanted, folded) or lemmas(fold(key)) & lemmas(folded):
        return word
    parts = folded.split()
    head = 0 if is_phrasal_verb(folded) else len(parts) - 1
    forms = [
        form
        for lemma, own in sorted(readings(parts[head]))
        for tag in sorted(wanted)
        if tag[:2] == own[:2] and (form := inflected(lemma, tag))
    ]
    if wanted == {"NNS"} and form_tags(folded) == {"NN"} and not forms:
        forms = [parts[head] + "s"]
    least = zipf(parts[head]) - _MUCH_RARER
    parts[head] = next((form for form in forms if zipf(form) > least), parts[head])
    return " ".join(parts)
