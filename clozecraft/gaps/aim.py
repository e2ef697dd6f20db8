"""What a teacher wants the gaps to test."""

from dataclasses import dataclass
from typing import Literal

from backends.errors import ClozecraftError

MIN_DISTANCE = 4
"""In words. Closer gaps take away each other's context."""

Focus = Literal["vocabulary", "grammar", "terms"]
WordClass = Literal["noun", "verb", "adjective", "adverb", "preposition"]


@dataclass(frozen=True)
class Aim:
    focus: Focus | None = None
    """None is the mixture that teachers make."""
    word_class: WordClass | None = None
    words: tuple[str, ...] = ()
    """Any form of one of these, once each."""
    every: int | None = None
    """Every nth word."""

    def __post_init__(self) -> None:
        if self.every and (self.words or self.word_class or self.focus == "terms"):
            raise ClozecraftError("Every nth word goes with no word list, class or key terms.")

    @property
    def takes_all(self) -> bool:
        """Unless a number is given, every word that qualifies becomes a gap."""
        return bool(self.words or self.every)
