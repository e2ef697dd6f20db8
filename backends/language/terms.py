"""What a language knows of the terms of school subjects. `Terms` itself knows none."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from backends.interface import Span

Substitute = Literal["always", "often", "factual", "ungrammatical", "sibling"]
"""How a word does in the key's place. A factual one reads well, and is true or false. So does a
sibling term, which a vague sentence may yet leave open."""


class Worth(NamedTuple):
    """Of a term as an option, if it is not right. Both are from 0 to 1."""

    tempts: float
    """The chance that an examiner would call it tempting."""
    score: float
    """That, weighed by how likely an item writer is to think of it."""


class TermOptions(ABC):
    """The options for one gap whose key is a term."""

    @abstractmethod
    def proposed(self) -> list[str]:
        """Return the terms that might serve, from the texts and from the subject."""

    @abstractmethod
    def written(self, term: str, is_teachers: bool = False) -> str | None:
        """Return the term as it would stand in the gap, or None if it is not of the key's shape."""

    @abstractmethod
    def worth(self, options: dict[str, float]) -> list[Worth]:
        """Weigh options, each given with a generator's score for it."""

    @abstractmethod
    def is_right(self, option: str) -> bool:
        """Return whether the pool or the subject gives it as a name for the key, or a wider one."""


class Terms:
    def is_term(self, text: str, gap: Span, in_a_lesson: bool = False) -> bool:
        """Return whether the gap asks for a term. The text need not look like a lesson's."""
        return False

    def options(
        self,
        text: str,
        gap: Span,
        pool: tuple[str, ...],
        hidden: tuple[Span, ...],
        keys: tuple[str, ...] = (),
    ) -> TermOptions | None:
        """`pool` has other texts on the subject, `hidden` the other gaps nearby, and `keys` the
        words that the teacher has marked, here or in those texts."""
        return None

    def is_pinned_down(self, text: str, gap: Span) -> bool:
        """Return whether the sentence says what the term means, so that no sibling is true."""
        return False

    def is_key_term(self, text: str, gap: Span) -> bool:
        """Return whether the text introduces the term here, where a textbook has it in bold."""
        return False

    def is_taught(self, key: str) -> bool:
        """Return whether a teacher who marks it is likelier to test a subject than the language."""
        return False

    def kinship(self, key: str, word: str) -> float:
        """Return how near of kin two terms are, on a log scale on which 0 is no kin."""
        return 0

    def substitute(self, text: str, gap: Span, word: str) -> Substitute | None:
        """Return what is known without a model about the word being right for a term."""
        return None

    def risk(self, text: str, gap: Span, word: str, judged: float) -> float | None:
        """Return the chance that the word is right for a term, given a judge's, if it is known."""
        return None

    def are_same(self, one: str, other: str) -> bool:
        """Return whether two terms are names of one thing."""
        return False

    def agrees(self, key: str, word: str) -> bool:
        """Return whether both are terms, in one number and of one shape."""
        return False

    def has_own_case(self, term: str) -> bool:
        """Return whether it has capitals wherever it stands, like "mRNA" or "Krebs cycle"."""
        return False
