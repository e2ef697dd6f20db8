"""What a teacher asks for when clozecraft is to choose gaps."""

from dataclasses import dataclass

from backends.errors import ClozecraftError
from backends.interface import Focus
from backends.language.interface import WordClass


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
    def names_words(self) -> bool:
        """Whether the teacher decides on the words, so that no model is needed to find them."""
        return bool(self.words or self.every)


@dataclass(frozen=True)
class GapRequest:
    aim: Aim = Aim()
    count: int | None = None
    """New gaps. None is all that the aim names, or else as many as suit the passage's length."""
    seed: int = 0

    @property
    def wants_key_terms(self) -> bool:
        """Whether it takes only the terms that the text explains, however few they are."""
        return self.aim.focus == "terms" and not (self.count or self.aim.names_words)
