"""Gets candidates for the gaps of one read, and judges only as many as choosing needs."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from math import exp

from backends.interface import Cloze
from backends.language.spelling import fold
from clozecraft.authoring.engine import Engine
from clozecraft.authoring.pipeline import Ranking
from clozecraft.authoring.sources import mixed, proposals
from clozecraft.authoring.terms import Pool, TermSearch, term_search
from clozecraft.authoring.writing import as_options
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules import tuning
from clozecraft.rules.context import GapContext, context_of
from clozecraft.rules.rulebook import penalty, word_findings
from clozecraft.rules.second_answer import risk, second_answer
from clozecraft.tasks.registry import task_of
from clozecraft.tasks.task import Suggestion


@dataclass(frozen=True)
class Advice:
    """What the models say about one gap."""

    candidates: tuple[Suggestion, ...]
    """Best first, written as they would stand in the exam."""
    own: tuple[Suggestion, ...] = ()
    """The gap's present distractors, if a list was asked for."""
    settled: float = 1
    """How far the context points to the key."""


@dataclass
class _Search:
    """The search for one gap's options."""

    gap: Gap
    context: GapContext
    place: int
    """Its index among the gaps of the read."""
    unjudged: Iterator[Suggestion] = field(default_factory=lambda: iter(()))
    has_more: bool = False
    """The generators filled their list, so a longer one may hold other words."""
    judged: list[Suggestion] = field(default_factory=list)
    own: list[Suggestion] = field(default_factory=list)


class Reading:
    """One read of a passage, or of a part of it. `asked` has gaps by their index in `cloze`."""

    def __init__(
        self, engine: Engine, exam: Exam, passage: Passage, cloze: Cloze, asked: dict[int, Gap]
    ) -> None:
        self._engine, self._exam, self._passage, self._cloze = engine, exam, passage, cloze
        self._task = task_of(passage)
        self._searches = [
            _Search(gap, context_of(exam, passage, gap), n) for n, gap in asked.items()
        ]

    def advise(self, pool: Pool, listed: int) -> dict[str, Advice]:
        """Judge the `listed` best candidates, and more until each gap has a fair set."""
        searches = self._searches
        self._generate(searches, pool, max(listed, tuning.POOL), with_own=bool(listed))
        if listed:
            lists = [[*search.own, *islice(search.unjudged, listed)] for search in searches]
            for search, words in zip(searches, self._judged(searches, lists), strict=True):
                search.own, search.judged = words[: len(search.own)], words[len(search.own) :]
        unfair = self._judge_until_fair(searches)
        # An automatic gap is cheaper to give up than to search further for.
        deeper = [search for search in unfair if search.has_more and not search.gap.automatic]
        if deeper and listed < tuning.DEEP_POOL:
            self._generate(deeper, pool, tuning.DEEP_POOL, with_own=False)
            self._judge_until_fair(deeper)
        judge = self._engine.judge_for(self._cloze.language)
        is_needed = judge and any(search.gap.automatic for search in searches)
        settled = judge.settled(self._cloze) if judge and is_needed else None
        return {
            search.gap.id: Advice(
                tuple(sorted(search.judged, key=lambda word: -word.score)),
                tuple(search.own),
                settled[search.place] if settled else 1,
            )
            for search in searches
        }

    def risks(self) -> dict[str, dict[str, float]]:
        """Judge each gap's present distractors. This needs no generator."""
        own = [[Suggestion(word, 0) for word in _own(search.gap)] for search in self._searches]
        return {
            search.gap.id: {word.text: word.also_fits for word in words}
            for search, words in zip(self._searches, self._judged(self._searches, own), strict=True)
        }

    def unjudged(self, pool: Pool) -> list[str]:
        """Return the first gap's best candidates, which no judge has seen."""
        self._generate(self._searches, pool, tuning.POOL, with_own=False)
        return [word.text for word in islice(self._searches[0].unjudged, tuning.POOL)]

    def _generate(self, searches: Sequence[_Search], pool: Pool, size: int, with_own: bool) -> None:
        proposed = [
            term_search(search.context, pool, size) or proposals(search.context, pool.glossary)
            for search in searches
        ]
        to_score: list[list[str]] = [[] for _ in self._cloze.gaps]
        for search, extra in zip(searches, proposed, strict=True):
            to_score[search.place] += extra.to_score if extra else []
            to_score[search.place] += _own(search.gap) if with_own else []
        if self._engine.generates(self._cloze.language):
            rankings = self._engine.pipeline.ranked_beside(self._cloze, size, to_score)
        else:
            rankings = [Ranking([], {})] * len(to_score)
        for search, extra in zip(searches, proposed, strict=True):
            ranking, seen = rankings[search.place], {word.text for word in search.judged}
            if isinstance(extra, TermSearch):
                written = iter(extra.suggestions(ranking, search.gap.automatic))
            else:
                written = as_options(search.context, mixed(ranking, extra))
            search.unjudged = _best_first(search.context, written, seen)
            search.has_more = len(ranking.best) == size
            if with_own:
                search.own = [
                    Suggestion(w, ranking.scores.get(fold(w), 0)) for w in _own(search.gap)
                ]

    def _judge_until_fair(self, searches: Sequence[_Search]) -> list[_Search]:
        """Judge in rounds, each one call for all the gaps. Return those that ran out of words."""
        size, unfair = tuning.FIRST_JUDGED, []
        while searches := [search for search in searches if not self._is_fair(search)]:
            lists = [list(islice(self._usable(search), size)) for search in searches]
            for search, words in zip(searches, self._judged(searches, lists), strict=True):
                search.judged += words
            unfair += [search for search, words in zip(searches, lists, strict=True) if not words]
            searches = [search for search, words in zip(searches, lists, strict=True) if words]
            size *= 2
        return unfair

    def _usable(self, search: _Search) -> Iterator[Suggestion]:
        place = self._exam, self._passage, search.gap
        return (word for word in search.unjudged if self._task.can_use(*place, word))

    def _is_fair(self, search: _Search) -> bool:
        if not edits.room(self._exam, search.gap):
            return True
        return self._task.select(self._exam, self._passage, search.gap, search.judged).is_fair

    def _judged(
        self, searches: Sequence[_Search], lists: Sequence[Sequence[Suggestion]]
    ) -> list[list[Suggestion]]:
        texts: list[list[str]] = [[] for _ in self._cloze.gaps]
        for search, words in zip(searches, lists, strict=True):
            texts[search.place] = [word.text for word in words]
        judge = self._engine.judge_for(self._cloze.language) if any(lists) else None
        fits = judge.also_fits(self._cloze, texts) if judge else [[0.0] * len(t) for t in texts]
        return [
            [_scored(search, *pair) for pair in zip(words, fits[search.place], strict=True)]
            for search, words in zip(searches, lists, strict=True)
        ]


def _own(gap: Gap) -> list[str]:
    return [option.text for option in gap.distractors if option.text.strip()]


def _scored(search: _Search, word: Suggestion, judged: float) -> Suggestion:
    gap = search.context
    also_fits = risk(gap, word.text, judged)
    found = (*word_findings(gap, word.text), second_answer(gap, word.text, also_fits))
    return replace(word, also_fits=also_fits, score=word.tempting * exp(-penalty(found)))


def _best_first(
    gap: GapContext, words: Iterable[Suggestion], seen: set[str]
) -> Iterator[Suggestion]:
    """Reorder words by their worth after the rules' penalties, applying the rules lazily.

    A penalty only lowers a word, so it is final once it is worth as much as the next untried one.
    """
    waiting: list[tuple[float, int, Suggestion]] = []
    for number, word in enumerate(word for word in words if word.text not in seen):
        while waiting and -waiting[0][0] >= word.tempting:
            yield heapq.heappop(waiting)[2]
        worth = word.tempting * exp(-penalty(word_findings(gap, word.text)))
        heapq.heappush(waiting, (-worth, number, word))
    yield from (word for _, _, word in sorted(waiting))
