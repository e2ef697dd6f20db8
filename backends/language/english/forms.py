"""A word's grammatical form, and putting an option into the key's."""

import re
from functools import lru_cache

from backends.interface import Span
from backends.language.english import wordnet
from backends.language.english.articles import article_before
from backends.language.english.phrases import is_set_expression
from backends.language.english.words import (
    inflected,
    is_phrasal_verb,
    lemmas,
    readings,
    root,
    tags,
    zipf,
)
from backends.language.spelling import fold, folded_text, folded_words

_MUCH_RARER = 1.2
"""On the Zipf scale. It keeps out "informations"."""
_RAREST_VERB_FORM = 2.5
"""A verb has all its forms, though some are far rarer than others."""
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
_LONGEST_PHRASE, _REACH = 4, 40
"""In words, and in characters."""
FUNCTION_WORD = 5.7
"""Above this on the Zipf scale, the dictionary's tags say little about how a word is used."""


@lru_cache(maxsize=50_000)
def form_tags(word: str) -> frozenset[str]:
    """Return a word's Penn tags, with a guess at the number of a term that the dictionary lacks."""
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


@lru_cache(maxsize=4096)
def form_in_place(text: str, gap: Span) -> frozenset[str]:
    """Return the key's tags, less those that the word before rules out, as in "has [come]"."""
    own = form_tags(fold(text[gap.start : gap.end]))
    before = _BEFORE.search(folded_text(text[max(0, gap.start - _REACH) : gap.start]))
    if not before or (before[0] == "a" and not article_before(text, gap)):
        return own
    return own & _AFTER.get(before[1], own) or own


def is_in_set_expression(text: str, word: Span) -> bool:
    """Return whether the word is part of a longer fixed phrase, as in "as [well] as"."""
    before = folded_words(text[max(0, word.start - _REACH) : word.start])[-_LONGEST_PHRASE + 1 :]
    after = folded_words(text[word.end : word.end + _REACH])[: _LONGEST_PHRASE - 1]
    own = fold(text[word.start : word.end])
    return any(
        is_set_expression(" ".join([*before[start:], own, *after[:end]]))
        for start in range(len(before) + 1)
        for end in range(len(after) + 1)
        if end or start < len(before)
    )


def agree(form: frozenset[str], word: str) -> bool:
    """Return False if a folded word's own form cannot stand where `form` is wanted."""
    return not form or not form_tags(word) or bool(form & form_tags(word))


def in_form_of(key: str, wanted: frozenset[str], word: str) -> str:
    """Return the word in a wanted form. A form of the key stays: the gap may be testing that."""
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
    is_verb = all(tag[0] == "V" for tag in wanted)
    least = min(zipf(parts[head]) - _MUCH_RARER, _RAREST_VERB_FORM if is_verb else 9)
    parts[head] = next((form for form in forms if zipf(form) > least), parts[head])
    return " ".join(parts)
