"""Tells a form that any student rules out from one that only a dictionary objects to."""

from backends.interface import Span
from backends.language.english.classes import class_in_place, neighbours
from backends.language.english.forms import form_in_place, form_tags
from backends.language.english.words import is_phrasal_verb
from backends.language.sentences import dictionary_form

_BEFORE_A_SINGULAR = frozenset("a an one each every this another".split())
_AFTER_A_SINGULAR = frozenset("is was has does".split())
_BEFORE_A_PLURAL = frozenset("both two three four five many several few these those".split())
_AFTER_A_PLURAL = frozenset("are were have do".split())
_PARTICIPLES = frozenset(["VBN", "VBG"])


def is_plain_misfit(text: str, gap: Span, word: str, mended: str) -> bool:
    """`word` is folded and lacks the key's form. `mended` is it in that form, if it has one."""
    wanted, own = form_in_place(text, gap), form_tags(word)
    classes, own_classes = ({tag[0] for tag in tags} for tags in (wanted, own))
    key, key_class = text[gap.start : gap.end], class_in_place(text, gap)
    # The dictionary takes "Mars" for a verb, and knows nothing of how "used to" behaves.
    is_name = dictionary_form(text, gap)[:1].isupper()
    is_idiom = " " in key + word and key_class != "noun" and not is_phrasal_verb(word)
    if is_name or is_idiom or key.endswith(" to"):
        return False
    if classes.isdisjoint(own_classes):
        # Nouns, adjectives and participles often share a place, and adverbs stand anywhere.
        is_verb = key_class == "verb" and not wanted <= _PARTICIPLES and "R" not in own_classes
        is_noun = key_class == "noun" and own_classes != {"J"} and own.isdisjoint(_PARTICIPLES)
        return len(classes) == len(own_classes) == 1 and (is_verb or is_noun)
    if mended == word:
        return False
    if key_class == "noun" or classes == {"N"} or "V" not in classes & own_classes:
        before, after = neighbours(text, gap)
        if "NNS" in wanted:
            is_only_noun = classes == own_classes == {"N"}
            return is_only_noun or before in _BEFORE_A_PLURAL or after in _AFTER_A_PLURAL
        return "NN" in wanted and (before in _BEFORE_A_SINGULAR or after in _AFTER_A_SINGULAR)
    return key_class == "verb" or classes == {"V"}


def serves_as_adjective(wanted: frozenset[str], own: frozenset[str]) -> bool:
    """Return whether a participle stands for an adjective, as "heated" does for "hot"."""
    return wanted == {"JJ"} and not own.isdisjoint(_PARTICIPLES)
