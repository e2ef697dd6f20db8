"""What clozecraft needs to know about a language.

`Language` itself serves any language, with no dictionary. A subclass knows one of them better.
Words come as they are written, unless a method says otherwise.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from backends.interface import Focus, Level, Span
from backends.language.numbers import is_number, other_numbers
from backends.language.spelling import fold
from backends.language.terms import Substitute, Terms

WordClass = Literal["noun", "verb", "adjective", "adverb", "preposition"]
WordKind = Literal["number", "name", "function", "common", "ordinary"]
"""A function word is one of a closed class. A common one is found in any text, like "people"."""
Relation = Literal["same", "similar", "opposite"]


class Misfit(NamedTuple):
    """Why a word's grammar does not suit a gap."""

    kind: Literal["article", "form", "class", "function"]
    detail: str = ""
    """The article that it cannot follow, or its form that would suit."""
    is_certain: bool = True
    """False where English often lets it stand, as a participle does for an adjective."""


class Alternatives(NamedTuple):
    """Options that follow from the key alone, such as the other months."""

    kind: Literal["numbers", "series", "grammar", "function words", "phrases"]
    worth: Mapping[str, float]
    """From 0 to 1."""


class Testable(NamedTuple):
    """Words that could become a gap, by their places among the passage's words."""

    first: int
    last: int
    worth: float = 0
    """On a log scale, beside what a gap rater says."""
    kind: str = ""
    """What it tests, where an exam should have a mixture."""


class Language:
    separable_particles: frozenset[str] = frozenset()
    """Words that may stand apart from their verb, as in "pick the books up"."""
    terms = Terms()

    def __init__(self, code: str) -> None:
        self.code = code

    def load(self) -> None:
        """Load the dictionaries now, which otherwise happens on first use."""

    # Words

    def spellings(self, word: str) -> frozenset[str]:
        """Return canonical spellings. Two words that share one are the same word."""
        return frozenset([fold(word)])

    def lemmas(self, word: str) -> frozenset[str]:
        """Return the folded dictionary forms that the word may be a form of."""
        return frozenset([fold(word)])

    def kind(self, word: str) -> WordKind:
        return "number" if is_number(word) else "common" if len(word) <= 3 else "ordinary"

    def commonness(self, word: str) -> float | None:
        """Return the word's frequency on the Zipf scale, where 7 is "the", if that is known."""
        return None

    def is_offensive(self, word: str) -> bool:
        return False

    def misspelling(self, word: str) -> str | None:
        """Return None for a known word, and else what was meant, or "" if that is unclear."""
        return None

    def relation(self, one: str, other: str) -> Relation | None:
        """Return how the meanings of two words are related."""
        return None

    def closeness(self, one: str, other: str) -> float:
        """Return how easily a learner confuses two words, by meaning or by looks, from 0 to 1."""
        return 0

    def level(self, text: str) -> Level | None:
        """Estimate a passage's level, if it is long enough to tell."""
        return None

    def base_word(self, word: str) -> str | None:
        """Return the folded word that it is derived from, as "science" for "scientists"."""
        return None

    def word_family(self, word: str) -> frozenset[str]:
        """Return every form of the words that share its base, folded."""
        return frozenset()

    def derivatives(self, word: str) -> frozenset[str]:
        """Return its family, and the other known words that a student might make from it."""
        return self.word_family(word)

    # A word in a gap

    def respellings(self, text: str, gap: Span, word: str) -> list[str]:
        """Return the other correct ways to write the word there, as "color" for "colour"."""
        return []

    def interchangeable(self, text: str, gap: Span) -> frozenset[str]:
        """Return the folded grammar words that often do the key's job, as "that" for "which"."""
        return frozenset()

    def can_stand_for(self, text: str, gap: Span, word: str) -> bool:
        """Return False if the word's form does not suit the key's place, or it is very rare."""
        return True

    def changes_sense(self, key: str, word: str) -> bool:
        """Return whether a grammar word speaks of someone else than the key, or denies it."""
        return False

    def may_be_name(self, text: str, opener: Span) -> bool:
        """Return whether a sentence's first word could be a name, though dictionaries have it."""
        return False

    def misfits(self, text: str, gap: Span, word: str) -> Iterator[Misfit]:
        return iter(())

    def substitute(self, text: str, gap: Span, word: str) -> Substitute | None:
        """Return what is known without a model about the word being right too."""
        return "factual" if is_number(word) and is_number(text[gap.start : gap.end]) else None

    def written_for(self, text: str, gap: Span, word: str) -> str:
        """Return the word in the key's grammatical form and the passage's spelling."""
        return word

    def has_own_capital(self, word: str) -> bool:
        """Return whether a word that is no name has a capital wherever it stands."""
        return False

    def alternatives(self, text: str, gap: Span, focus: Focus | None) -> Alternatives | None:
        numbers = other_numbers(text[gap.start : gap.end])
        return Alternatives("numbers", numbers) if numbers else None

    # Words as gaps

    def testable(
        self,
        text: str,
        words: Sequence[Span],
        focus: Focus | None,
        word_class: WordClass | None,
        any_word: bool = False,
        level: Level | None = None,
    ) -> list[Testable]:
        """Return the words worth testing, or with `any_word` all but names, figures and such."""
        shortest = 1 if any_word else 4
        return [
            Testable(place, place)
            for place, (start, end) in enumerate(words)
            if end - start >= shortest and not any(map(str.isdigit, text[start:end]))
        ]

    def grammar_words(self, text: str, words: Sequence[Span]) -> list[Testable] | None:
        """Return the words that a student could supply unaided, or None if that is not known."""
        return None

    def derived_words(self, text: str, words: Sequence[Span]) -> list[Testable]:
        """Return the words that are worth forming from their base."""
        return []

    def word_class(self, text: str, word: Span) -> WordClass | None:
        """Return the class of a word in its sentence, or None where it is in doubt."""
        return None
