"""How likely it is that a teacher would give the mark for a word that a student typed.

The judge was trained to keep doubtful words out of a set of options, so alone it accepts too
much. The masked read tells which of those words a writer would really use.
"""

from math import exp, log
from typing import NamedTuple

from backends.language.spelling import fold
from clozecraft.rules.context import GapContext

ACCEPTED = 0.5
"""From this chance on, a word is graded as right without asking."""
REPORTED = 0.65
"""From here on `check` warns of a word that is not accepted. The margin is for other gaps that
were made since, which change the read."""
DOUBTFUL = 0.04
"""An automatic gap has no word between this and `ACCEPTED`."""

# On the scale of log odds.
_BASE, _PER_LOG_SHARE, _INTERCHANGEABLE, _UNREAD_KEY = 0.8, 0.6, 3.0, -2.0
_LEAST_SHARE, _MOST_SHARE = 3e-4, 0.2
_KEY_IS_READ = 0.2
"""A read that gives the key a smaller share has not understood the sentence."""
_SURE = 0.995
_SENSE_IS_OPEN = 0.15
"""With this share of the read, the passage itself leaves open who or what is meant."""


class Weighed(NamedTuple):
    text: str
    share: float
    """Of the masked read."""
    judged: float
    chance: float
    """Made of those two."""


def chance(gap: GapContext, word: str, judged: float, share: float, key_share: float) -> float:
    """The shares are of the masked read. They are 0 if the judge offers none."""
    language = gap.language
    # Any number or name reads well, and so does many an opposite, but they are not true.
    if gap.key_kind in ("number", "name") or language.relation(gap.key, word) == "opposite":
        judged = min(judged, ACCEPTED / 2)
    if not (key_share and judged):
        return judged
    odds = _BASE + log(judged / (1 - min(judged, _SURE)))
    odds += _PER_LOG_SHARE * log(min(_MOST_SHARE, max(_LEAST_SHARE, share)))
    if fold(word) in language.interchangeable(gap.text, gap.span):
        odds += _INTERCHANGEABLE
    elif key_share < _KEY_IS_READ:
        odds += _UNREAD_KEY
    found = 1 / (1 + exp(-odds))
    if share < _SENSE_IS_OPEN and language.changes_sense(gap.key, word):
        return min(found, ACCEPTED / 2)
    return found
