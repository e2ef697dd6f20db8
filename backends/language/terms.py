"""What a language knows of the terms of school subjects. `Terms` itself knows none."""

from abc import ABC, abstractmethod
from typing import Literal

from backends.interface import Span

Substitute = Literal["always", "often", "factual", "ungrammatical", "sibling"]
"""How a word does in the key's place. A factual one reads well, and is true or false. So does a
sibling term, which a vague sentence may yet leave open."""


class TermOptions(ABC):
    """The options for one gap whose key is a term."""

    @abstractmethod
    def proposed(self) -> list[str]:
        """Return the terms that might serve, from the texts and from the subject."""

    @abstractmethod
    def written(self, term: str, is_teachers: bool = False) -> str | None:
        """Return the term as it would stand in the gap, or None if it is not of the key's shape."""

    @abstractmethod
    def worth(self, option: str) -> float:
        """Return how near of kin it is to the key, on a log scale on which 0 is no kin."""

    @abstractmethod
    def is_right(self, option: str) -> bool:
        """Return whether the pool gives it as another name of the key."""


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

    def kinship(self, key: str, word: str) -> float:
        """Return what `TermOptions.worth` would, with no text to go by."""
        return 0

    def substitute(self, text: str, gap: Span, word: str) -> Substitute | None:
        """Return what is known without a model about the word being right for a term."""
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
