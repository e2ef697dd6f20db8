"""How hard a word makes a question, apart from its risk of being right."""

from backends.language.interface import Language
from clozecraft.rules import tuning
from clozecraft.rules.context import GapContext


def rarity(language: Language, word: str) -> float:
    """Return the Zipf units by which a word is rarer than those that every learner knows."""
    rarest, commonest = tuning.HARD_RANGE
    return commonest - min(max(language.commonness(word) or commonest, rarest), commonest)


def hardness(gap: GapContext, word: str) -> float:
    """A distractor is harder to rule out if it is like the key, and if it is less familiar."""
    closeness = gap.language.closeness(gap.key, word)
    return tuning.CLOSE_TO_KEY * closeness + tuning.LESS_COMMON * rarity(gap.language, word)
