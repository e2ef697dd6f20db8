"""A term's singular and plural, Latin and Greek ones too, and the form in which it is looked up."""

import re
from functools import cache, lru_cache

from backends.language.english.terms import taxonomy
from backends.language.english.terms.shapes import plain, shape_of
from backends.language.english.variants import canonical_spelling
from backends.language.english.words import readings, zipf
from backends.language.spelling import fold

ARTICLE = re.compile(r"^(?:the|an?) (?=\S)", re.IGNORECASE)
ASIDE = re.compile(r"(?<=\w) \(([^()]{1,40})\)$")
"""Another name that is marked with the term, as in "luteinizing hormone (LH)"."""
_ENDINGS = (
    ("y", "ies"), ("is", "es"), ("", "s"), ("", "es"), ("um", "a"), ("on", "a"), ("us", "i"),
    ("a", "ae"), ("a", "ata"),
)  # fmt: skip
"""Of a singular, and of its plural."""
_SINGULAR_IN_S = re.compile(
    r"(?:ss|us|is|ics|^gas|^lens|species|series|pancreas|diabetes|ceps|deferens|roundings)$"
)
_NUMBERED = re.compile(r" (?:[ivx]{1,4}|\d+|[a-z])$", re.IGNORECASE)
_RARE_PLURAL = 1.7
"""On the Zipf scale. A plural this much rarer than its singular is a mass noun's."""


def bare(term: str) -> str:
    """Return the term without its article and its aside."""
    return ASIDE.sub("", ARTICLE.sub("", term))


@lru_cache(maxsize=50_000)
def entry(term: str) -> str:
    """Return one spelling for all the forms of a term. A symbol's case is part of it."""
    term = bare(term)
    if shape_of(term) != "words":
        return re.sub(r"(?<=[A-Z]{2})s$", "", plain(term))
    return canonical_spelling(singular(fold(term)))


@lru_cache(maxsize=50_000)
def singular(term: str) -> str:
    before, head, after = _around_head(term)
    word = head.lower()
    own = _singular(word)
    return term if own == word else before + head[0] + own[1:] + after


def is_plural(term: str) -> bool:
    return singular(term) != term


@lru_cache(maxsize=50_000)
def plural(term: str) -> str | None:
    """Return None for a term that has no plural in use."""
    if is_plural(term):
        return term
    before, head, after = _around_head(term)
    if not head.islower():
        return None
    forms = [head.removesuffix(one) + many for one, many in _ENDINGS if head.endswith(one)]
    if re.search("[^aeiou]y$", head):
        forms = forms[:1]
    else:
        forms = [form for form in (*forms, _irregular().get(head, "")) if _singular(form) == head]
    best = max(forms, key=lambda form: (zipf(form), form == head + "s"), default="")
    return before + best + after if best and zipf(best) > zipf(head) - _RARE_PLURAL else None


def head_of(term: str) -> str:
    """Return the word that says what a term is: "cycle", or the "law" of "law of inertia"."""
    return _around_head(term)[1]


def _around_head(term: str) -> tuple[str, str, str]:
    phrase, of, rest = term.partition(" per " if " per " in term else " of ")
    if not of and (numbered := _NUMBERED.search(phrase)):
        phrase, rest = phrase[: numbered.start()], numbered[0]
    before, space, head = phrase.rpartition(" ")
    return before + space, head, of + rest


@cache
def _irregular() -> dict[str, str]:
    return {one: many for many, one in taxonomy.table().singulars.items()}


@lru_cache(maxsize=50_000)
def _singular(word: str) -> str:
    if len(word) < 3 or _SINGULAR_IN_S.search(word):
        return word
    listed = taxonomy.table().singulars.get(word)
    guesses = [word.removesuffix(many) + one for one, many in _ENDINGS if word.endswith(many)]
    if word.endswith("s"):
        known = [lemma for lemma, tag in sorted(readings(word)) if tag == "NNS" and lemma != word]
        found = [one for one in (*known, listed, *guesses) if one and taxonomy.has(one)]
        # "Bases" are more often those of "base" than of "basis", but "leaves" are a leaf's.
        regular = word[:-1] in found and not word.endswith(("ves", "lenses"))
        return word[:-1] if regular else listed or next(iter(found), re.sub("ie$", "y", word[:-1]))
    if listed:
        return listed if word not in ("data", "media") else word
    for at in range(3, len(word) - 4):  # "microvilli" goes like "villi"
        if (end := taxonomy.table().singulars.get(word[at:])) and not readings(word):
            return word[:at] + end
    is_own_word = taxonomy.has(word) or bool(readings(word))
    latin = (one for one in guesses if taxonomy.has(one) and len(one) > 5)
    return next(latin, word) if not is_own_word or word in ("algae", "bacteria") else word
