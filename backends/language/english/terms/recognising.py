"""Tells a gap that asks for a subject's term from one that tests the language."""

import re
from functools import lru_cache

from backends.interface import Span
from backends.language.english.classes import class_in_place
from backends.language.english.grammar import CLOSED
from backends.language.english.phrases import is_set_expression
from backends.language.english.series import fellows
from backends.language.english.terms import taxonomy
from backends.language.english.terms.families import families_of
from backends.language.english.terms.finding import (
    TECHNICAL,
    as_a_term,
    found_in,
    is_adjective,
    is_known,
    is_noun,
    is_school_term,
)
from backends.language.english.terms.kinship import are_siblings
from backends.language.english.terms.lists import lists_of
from backends.language.english.terms.nouns import bare, entry, head_of, singular
from backends.language.english.terms.shapes import shape_of
from backends.language.english.words import is_phrasal_verb, tags, zipf
from backends.language.numbers import is_number
from backends.language.sentences import context
from backends.language.spelling import fold

_WITH_A_SURE_TERM, _WITH_A_LIKELY_TERM, _WITH_ANY_NOUN = 0.01, 0.02, 0.04
"""The share of school terms from which a text is a lesson's. Most stories and news have none."""
_RARE = 3.0
"""On the Zipf scale."""
_SHORT = 300
"""Characters. A shorter text is too short for that share to say much."""
_NAMING = re.compile(r"\b(?:called|termed|known as|named|referred to as)(?: the| an?)? $")
_DEFINING = re.compile(r"(?: \([^()]{1,30}\))? (?:(?:is|are) (?:the|an?|defined)|refers? to)\b")
_TITLE = re.compile(r"[A-Z][\w'’-]+(?: (?:(?:of|and|the|for) )*[A-Z][\w'’-]+)+")
_QUESTION = re.compile(r"\b(?:what|which|who|where|name the)\b.*[?:.]\s+$", re.IGNORECASE)


@lru_cache(maxsize=4096)
def is_term(text: str, gap: Span, in_a_lesson: bool) -> bool:
    """`in_a_lesson` says that the text is a subject's, whatever it looks like."""
    written, is_last = text[gap.start : gap.end], not text[gap.end : gap.end + 3].strip(" .")
    if in_a_lesson and written.lower() not in CLOSED and is_listed_as_written(written):
        return True
    # Most gaps of a language test are told apart without loading any list of terms.
    if (
        written.islower()
        and " " not in written
        and tags(written)
        and not is_last
        and (written in CLOSED or class_in_place(text, gap) in ("verb", "adverb"))
    ):
        return False
    # The month of March is no protest, and its options are other months.
    if fellows(text, gap):
        return False
    key = bare(as_a_term(text, gap))
    shape, word = shape_of(key), singular(fold(key))
    if not key or is_number(key) or (word in CLOSED and (shape != "symbol" or text[gap.end :][1:])):
        return False
    if shape != "words":
        return shape != "symbol" or bool(families_of(key))
    if _is_part_of_a_word(text, gap) or is_phrasal_verb(word) or is_set_expression(word):
        return False
    if (in_a_lesson and lists_of(key)) or _TITLE.fullmatch(key):
        return True
    if key[0].isupper() and (families_of(key) or _is_person_or_place(word)):
        return True
    if in_a_lesson and is_noun(head_of(key)) and class_in_place(text, gap) in ("noun", None):
        return True
    found, is_named = found_in(text), is_defined(text, gap)
    is_answer = is_last and bool(_QUESTION.search(text[: gap.start][-400:]))
    own = is_school_term(key) or (bool(lists_of(key)) and (" " in word or zipf(word) < _RARE))
    # A kettle is a landform too, but seldom.
    is_technical = zipf(word) < TECHNICAL and (not tags(word) or taxonomy.is_scientific(word))
    is_rare = own and (is_technical or " " in word)
    if len(text) < _SHORT:
        others = sum(
            is_school_term(term) for name, term in found.written.items() if name != entry(key)
        )
        has_a_subject = " " in key and any(is_school_term(part) for part in word.split())
        in_a_lesson |= is_rare or others + (own or has_a_subject) + is_named + is_answer >= 2
        is_answer |= " " in key and is_last
    else:
        has_sibling = any(are_siblings(entry(key), other) for other in found.uses)
        is_sure = is_rare or is_named
        is_likely = own or has_sibling or " " in key
        least = (
            _WITH_A_SURE_TERM if is_sure else _WITH_A_LIKELY_TERM if is_likely else _WITH_ANY_NOUN
        )
        in_a_lesson |= found.density >= least or (is_named and (own or has_sibling))
    if is_answer and (in_a_lesson or (families_of(key) and key.split()[0] not in CLOSED)):
        return True
    return in_a_lesson and (is_named or _names_a_thing(text, gap, key))


def is_listed_as_written(words: str) -> bool:
    """Return whether a list is about this very form, as of "oxidized"."""
    return any(fold(one.term) == fold(words) for one in lists_of(words))


def is_defined(text: str, span: Span) -> bool:
    """Return whether the sentence says what the words mean."""
    start = context(text, span).start
    if _NAMING.search(text[max(start, span.start - 30) : span.start]):
        return True
    is_subject = re.fullmatch(r"(?:.{0,40}, )?(?:the |an? )?", text[start : span.start].lower())
    return bool(is_subject and _DEFINING.match(text, span.end))


def _is_part_of_a_word(text: str, gap: Span) -> bool:
    return text[gap.start - 1 : gap.start].isalpha() or text[gap.end : gap.end + 1].isalpha()


def _is_person_or_place(word: str) -> bool:
    """A word such as "Reading" or "Bill" may be anyone's name."""
    fields = {taxonomy.sense(number).field for number in list(taxonomy.senses(word))[:1]}
    return bool(fields & {taxonomy.PLACE, taxonomy.PERSON}) and (" " in word or not tags(word))


def _names_a_thing(text: str, gap: Span, key: str) -> bool:
    word, head = singular(fold(key)), head_of(key)
    if class_in_place(text, gap) in ("verb", "adverb", "preposition") and " " not in key:
        return False
    if families_of(key) and zipf(word) < 5.3:
        return is_noun(head) or is_adjective(fold(head)) or zipf(word) < TECHNICAL
    if " " in key:
        return word.split()[0] not in CLOSED and (is_noun(head) or is_known(key))
    if not is_noun(key):
        return is_adjective(word) and (zipf(word) < TECHNICAL - 0.7 or not tags(word))
    recurs = found_in(text).uses[entry(key)] > 2
    return zipf(word) < TECHNICAL or taxonomy.is_scientific(word) or recurs or key[0].isupper()
