"""Every number by which options and gaps are weighed.

A penalty is on a log scale: 1 divides a word's worth by e, and 2.3 by ten.
"""

from backends.interface import Level
from backends.language.interface import Substitute
from clozecraft.exam.model import Difficulty

# Second answers. A word's risk is the probability that an examiner would accept it.

SAFE_RISK = 0.15
"""Selection stays below this. It is stricter than the warning, because a later read of the
passage, with other words masked, gives somewhat other figures."""
WARNING_RISK = 0.34
"""From here on a word is reported as a second answer."""
LIKELY_RISK = 0.5
"""From here on a word is never chosen, even if its place stays empty."""
RISK_PENALTY, TERM_RISK_PENALTY = 55.0, 12.0
"""For each unit of risk. A term's best options are seldom right, and far better than the rest."""
CAUTION = 20.0
"""What is added to that in an automatic gap, and for a word that replaces a faulty one."""
LEAST_RISK: dict[Substitute | None, float] = {"always": 1.0, "often": 0.2}
"""Where the language knows that a word can take the key's place."""
FACT_SHARE = 0.1
"""What is left of the risk where any word of the kind reads well, as years and cities do."""

# Penalties.

GIVE_AWAY = 9.0
"""Any student can rule the option out."""
CLASH = 4.6
ODD = 3.0
SLIGHT = 0.7

# Options.

HARDNESS_BONUS: dict[Difficulty, float] = {"easier": -1.5, "normal": 0.0, "harder": 2.0}
"""What a word gains for each unit of its hardness, which is the sum of the next two."""
CLOSE_TO_KEY = 1.0
"""For a synonym of the key. A gap on collocation gains it at any difficulty, times the next."""
COLLOCATION_BONUS = 0.6
LESS_COMMON, HARD_RANGE = 0.4, (3.8, 5.4)
"""For each Zipf unit by which a word lies below the top of the range, as far as its bottom."""
HARD_KEY = 0.9
"""What an automatic gap gains for each such unit of its key, times `HARDNESS_BONUS`."""
NEAR_FIT_PENALTY = 0.3
"""What a word loses in an easier exam for each unit of the log of its risk."""
NEGLIGIBLE_RISK = 1e-3
RAREST_AT_LEVEL: dict[Level, float] = dict(A1=5.0, A2=4.6, B1=4.1, B2=3.5, C1=2.9, C2=0)  # noqa: C408
"""On the Zipf scale, like the next two."""
NEVER_RARE, RARER_THAN_KEY = 3.2, 1.3
"""Without a level, a word is not chosen if it is below the first and this far below the key."""
FAR_BEYOND: dict[Level | None, float] = {
    None: 3.0,
    "A2": 3.0,
    "B1": 2.8,
    "B2": 2.5,
    "C1": 2.2,
    "C2": 2.0,
}
FAR_RARER_THAN_KEY = 1.8
"""It is warned of if it is below the first, at the estimated level, and this far below the key."""
ABOVE_LEVEL = 1.0
"""The penalty for each Zipf unit by which a word is rarer than the estimated level and the key."""
LONGER_KEY, SHORTER_KEY = (1.8, 2), (2.0, 4)
"""A factor and a number of characters by which the key may differ from every distractor."""
ACRONYM_SLACK = 2
"""Characters by which an option may be longer than an acronym."""
SAME_LINE = 45
"""Characters on each side of a gap, in which a word stands too near to be offered."""
STANDS_OUT = 0.3
"""The penalty of a key that is the commonest option. It is slight, or it never would be."""
ONE_SIDED = 3
"""This many distractors of one meaning make the key the odd one out."""
MOST_COMPARED = 26
"""Options of one gap."""

# Candidates.

POOL, DEEP_POOL = 48, 144
"""How many a generator is asked for, and how many if a teacher's gap finds no fair set in those."""
FIRST_JUDGED = 12
"""Candidates of a gap that are judged at first. It doubles until the gap has a fair set."""
BEST_PROPOSAL = 0.3
"""The score of the best word from a list: about that of a generator's best."""
BESIDE_PROPOSALS = dict(numbers=0.0, series=0.0, glossary=0.001, grammar=0.01)  # noqa: C408
"""What a generator's words are worth beside each kind of list."""
RESERVES, BEST_RESERVE = ("phrases", "function words"), 0.1
"""The kinds of list that only stand behind a generator's words, and the score of their best."""
PROPOSAL_SCORE_POWER = 0.5
"""The models have seen few such options, so their scores count for less than usual."""

# Terms.

USUAL_TERM_SCORE = 0.1
"""It stands in for a generator's score, until there is one."""
LEAST_TEMPTING, LIKELY_TEMPTING = 0.2, 0.5
"""With less chance of tempting a term is nonsense, and its place had better stay empty. More is
asked in an automatic gap, which can be given up, and of a word that only a generator offers."""
KINSHIP_SCALE = 0.7
"""What a glossary's word gains for each unit of kinship, where the key is no term."""
MOST_NEIGHBOURS, MOST_POOLED = 40, 60_000
"""So many passages on each side lend their terms, up to so many characters in all."""
MOST_MARKED = 200
"""So many of their keys are tried as options."""
SURE_TERMS, POSSIBLE_TERMS = 0.33, 0.7
"""The shares of a passage's marked gaps that are terms, and that could be, in a subject's quiz."""
MOST_TERM_RISK = 0.08
"""An automatic gap on a term is given up if its options' risks add up to more."""

# Gaps.

MIN_DISTANCE = 4
"""In words. Closer gaps take away each other's context."""
MEMORY = 2000
"""Characters. A student does not carry a word farther than this."""
NEARBY, EVERYDAY = 120, 4.0
"""Characters, and a Zipf frequency. A key is noticed elsewhere if it is this near, or rarer."""
OPENING_WORDS = 5
"""With fewer before it, a gap has no context yet."""
SHORT_PASSAGE = 2
"""Sentences. With no more, a gap may stand in the first."""
WORDS_PER_GAP, MOST_BY_DEFAULT = 20, 20
LAST_RESORT = 30.0
KEY_IN_SIGHT = 2.5
"""The penalty of a gap whose key, or a form of it, can be read nearby."""
SHORTLISTED, SPARE = 2, 2
"""The shortlist has this many words for each gap that is wanted, and this many more."""
MOST_SHORTLISTS = 3
"""Only a number of gaps that the teacher named is worth more than one, as each costs a read."""
UNRATED, BEST_COMMONNESS, COMMONNESS_WEIGHT = -1.5, 4.6, 0.5
"""Without a gap rater, a word is worth the first, less the weighed distance from the second."""
SEED_NOISE, TIE_BREAK = 1.5, 0.01
PHRASE_BONUS = 3.0
"""For each word of a listed phrase, so that "give up" wins over "give"."""
LEAST_CHANCE = 0.01
"""Added to a probability before its log is taken."""
SETTLED_WEIGHT, SET_WEIGHT, SET_RISK_PENALTY = 1.0, 1.0, 60.0
"""An automatic gap gains the log of how far its context points to the key, and the mean log worth
of its best safe set. It loses the sum of that set's risks."""
SAME_KIND = 0.6
"""What a gap loses for each better one that tests the same kind of thing."""
SPREADING = ((0.5, 1.0), (0.3, 1.2), (0.0, 1.4))
"""The passes of spreading: the share of the even distance that a gap needs around it, and how far
down the ranking it may be, as a multiple of the number wanted."""
