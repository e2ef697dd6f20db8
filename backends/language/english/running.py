"""A passage's words in their order, for finding patterns among them."""

import re
from collections.abc import Sequence
from itertools import pairwise

from backends.interface import Span
from backends.language.english.classes import class_in_place
from backends.language.english.grammar import CLOSED, LINKERS
from backends.language.english.offensive import is_offensive
from backends.language.interface import WordClass
from backends.language.sentences import dictionary_form
from backends.language.spelling import fold

_PART_OF_SOMETHING = re.compile(r"[@/\\_=<>]|\w\.\w|(?<![.\w])\.\w")


class RunningText:
    """Words are named by their places."""

    def __init__(self, text: str, spans: Sequence[Span]) -> None:
        self.text, self.spans = text, spans
        self.folded = [fold(text[start:end]) for start, end in spans]
        self._joined = [text[a.end : b.start] in (" ", "\u00a0") for a, b in pairwise(spans)]

    def word(self, place: int, step: int) -> str:
        """Return the folded word so many steps away, or "" if more than spaces lie between."""
        first, last = sorted((place, place + step))
        return self.folded[place + step] if self._are_joined(first, last) else ""

    def phrase(self, first: int, size: int) -> str:
        """Return so many folded words, or "" if more than spaces lie between them."""
        is_whole = self._are_joined(first, first + size - 1)
        return " ".join(self.folded[first : first + size]) if is_whole else ""

    def word_class(self, place: int) -> WordClass | None:
        return class_in_place(self.text, self.spans[place])

    def is_plain(self, place: int) -> bool:
        """Return False for a name, number, contraction, or part of an address or a formula."""
        text, span, word = self.text, self.spans[place], self.folded[place]
        # An ordinary word at the start of a sentence may be a name too, as in "Bill left".
        is_no_name = word in CLOSED or word in LINKERS
        written = dictionary_form(text, span) if is_no_name else text[span.start : span.end]
        around = text[max(0, span.start - 2) : span.end + 2]
        plain = written.islower() and word.isalpha() and not _PART_OF_SOMETHING.search(around)
        return plain and not is_offensive(word)

    def _are_joined(self, first: int, last: int) -> bool:
        return first >= 0 and last < len(self.folded) and all(self._joined[first:last])
