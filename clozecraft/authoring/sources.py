"""Candidates that no generator is good at: a teacher's glossary, and what the language lists."""

from collections.abc import Mapping, Sequence
from math import exp
from typing import NamedTuple

from backends.language.spelling import fold
from clozecraft.authoring.pipeline import Ranking
from clozecraft.rules import tuning
from clozecraft.rules.context import GapContext
from clozecraft.tasks.task import Suggestion


class Proposals(NamedTuple):
    kind: str
    """A key of `tuning.BESIDE_PROPOSALS`, or one of `tuning.RESERVES`."""
    worth: Mapping[str, float]
    """From 0 to 1, before any model has seen them."""

    @property
    def to_score(self) -> list[str]:
        """The models know nothing of which number is tempting."""
        return [] if self.kind == "numbers" else list(self.worth)


def proposals(gap: GapContext, glossary: Sequence[str]) -> Proposals | None:
    listed = gap.language.alternatives(gap.text, gap.span, gap.focus)
    if listed and (listed.kind in ("numbers", "grammar", "function words") or not glossary):
        return Proposals(*listed)
    others = [word for word in glossary if not gap.is_form_of_key(word)]
    kinship = gap.language.terms.kinship
    worth = {word: exp(tuning.KINSHIP_SCALE * kinship(gap.key, word)) for word in others}
    return Proposals("glossary", worth) if others else None


def mixed(ranking: Ranking, proposed: Proposals | None) -> list[Suggestion]:
    """Return the generators' words and the proposals, best first."""
    if not proposed:
        return [Suggestion(word.text, word.score) for word in ranking.best]
    scores = ranking.scores if proposed.to_score else {}
    worth = {
        word: prior * scores.get(fold(word), 1) ** tuning.PROPOSAL_SCORE_POWER
        for word, prior in proposed.worth.items()
    }
    best = tuning.BEST_RESERVE if proposed.kind in tuning.RESERVES else tuning.BEST_PROPOSAL
    scale = best / (max(worth.values()) or 1)
    is_glossary = proposed.kind == "glossary"
    words = [Suggestion(w, value * scale, from_glossary=is_glossary) for w, value in worth.items()]
    if proposed.kind in tuning.RESERVES:
        led = {fold(word.text): Suggestion(word.text, word.score) for word in ranking.best}
        words = [*led.values(), *(word for word in words if fold(word.text) not in led)]
    elif share := tuning.BESIDE_PROPOSALS[proposed.kind]:
        own = set(map(fold, worth))
        words += [
            Suggestion(w.text, w.score * share) for w in ranking.best if fold(w.text) not in own
        ]
    return sorted(words, key=lambda word: -word.tempting)
