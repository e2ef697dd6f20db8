"""Writes a backend's words as they must stand beside the key, and drops those that cannot."""

import re
from collections.abc import Iterable

from backends.english.sentences import opens_sentence
from backends.interface import Candidate, Span
from clozecraft.text import one_line
from clozecraft.wording.dialect import spelled_like
from clozecraft.wording.forms import form_in_place, in_form_of
from clozecraft.wording.non_words import is_piece
from clozecraft.wording.offensive import is_offensive
from clozecraft.wording.variants import same_word

_PRONOUN_I = re.compile(r"I(?:$|['’ ])")


def as_options(
    text: str, gap: Span, candidates: Iterable[Candidate], most: int = 1000
) -> list[Candidate]:
    """In the same order, without the key, repeats, word pieces and offensive words."""
    key = text[gap.start : gap.end]
    form = form_in_place(text, gap)
    apostrophe = _apostrophe(text, key)
    # The capital of "I" says nothing about the other options.
    pattern = key.capitalize() if opens_sentence(text, gap.start) else key.lower()
    pattern = pattern if _PRONOUN_I.match(key) else key
    seen = {same_word(key)}
    options: list[Candidate] = []
    for candidate in candidates:
        if len(options) == most:
            break
        word = spelled_like(text, in_form_of(key, form, one_line(candidate.text)))
        # Beside a lower-case key "english" would be a misprint, and "English" would stand out.
        if pattern.islower() and word[:1].isupper() and not _PRONOUN_I.match(word):
            continue
        if word and same_word(word) not in seen and not (is_offensive(word) or is_piece(word)):
            seen.add(same_word(word))
            written = re.sub("['’]", apostrophe, _in_case_of(pattern, word))
            options.append(Candidate(written, candidate.score))
    return options


def _in_case_of(key: str, word: str) -> str:
    if key.isupper() and sum(letter.isalpha() for letter in key) > 1:
        return word.upper()
    if not key[:1].isupper():
        return word
    parts = word.split(" ")
    capitals = len(parts) if " " in key and key.rpartition(" ")[2][:1].isupper() else 1
    return " ".join([part[:1].upper() + part[1:] for part in parts[:capitals]] + parts[capitals:])


def _apostrophe(text: str, key: str) -> str:
    """The key's own, else the passage's usual one, else the kind that suits its quotation marks."""
    for sample, curly, straight in ((key, "’", "'"), (text, "’", "'"), (text, "“", '"')):
        if curly in sample or straight in sample:
            return "’" if sample.count(curly) >= sample.count(straight) else "'"
    return "'"
