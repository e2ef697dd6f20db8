"""Writes a backend's words as they must stand beside the key, and drops those that cannot."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from backends.language.sentences import opens_sentence
from clozecraft.exam.model import MAX_KEY
from clozecraft.rules.context import GapContext
from clozecraft.rules.words import is_piece
from clozecraft.tasks.task import Suggestion
from clozecraft.text import one_line


def as_options(gap: GapContext, candidates: Iterable[Suggestion]) -> Iterator[Suggestion]:
    """Yield them in their order, without the key, repeats, word pieces and offensive words."""
    language, pattern = gap.language, gap.key
    if language.has_own_capital(pattern):  # the capital of "I" says nothing about other options
        opens = opens_sentence(gap.text, gap.span.start)
        pattern = pattern.capitalize() if opens else pattern.lower()
    apostrophe = _apostrophe(gap.text, gap.key)
    seen = set(language.spellings(gap.key))
    for candidate in candidates:
        word = one_line(candidate.text)
        is_fixed = candidate.from_glossary and language.terms.has_own_case(word)
        word = word if is_fixed else language.written_for(gap.text, gap.span, word)
        # Beside a lower-case key "english" would be a misprint, and "English" would stand out.
        stands_out = pattern.islower() and word[:1].isupper() and not is_fixed
        if stands_out and not language.has_own_capital(word):
            continue
        is_new = 0 < len(word) <= MAX_KEY and seen.isdisjoint(language.spellings(word))
        if is_new and not (language.is_offensive(word) or is_piece(word)):
            seen |= language.spellings(word)
            word = word if is_fixed else _in_case_of(pattern, word)
            yield replace(candidate, text=re.sub("['’]", apostrophe, word))


def _in_case_of(key: str, word: str) -> str:
    if key.isupper() and sum(letter.isalpha() for letter in key) > 1:
        return word.upper()
    if not key[:1].isupper():
        return word
    parts = word.split(" ")
    capitals = len(parts) if " " in key and key.rpartition(" ")[2][:1].isupper() else 1
    return " ".join([part[:1].upper() + part[1:] for part in parts[:capitals]] + parts[capitals:])


def _apostrophe(text: str, key: str) -> str:
    """Return the key's own, else the passage's usual one, else the one that suits its quotes."""
    for sample, curly, straight in ((key, "’", "'"), (text, "’", "'"), (text, "“", '"')):
        if curly in sample or straight in sample:
            return "’" if sample.count(curly) >= sample.count(straight) else "'"
    return "'"
