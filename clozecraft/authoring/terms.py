"""Candidates for a gap that asks for a term: from the texts, the subject and the generators."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from backends.language.spelling import fold
from backends.language.terms import TermOptions, Worth
from clozecraft.authoring.pipeline import Ranking
from clozecraft.exam.model import MAX_KEY, Exam, Passage
from clozecraft.rules import tuning
from clozecraft.rules.context import GapContext, language_of
from clozecraft.rules.words import is_piece
from clozecraft.tasks.task import Suggestion
from clozecraft.text import one_line


class Pool(NamedTuple):
    """Where options may come from, beside the models and the gap's own passage."""

    glossary: tuple[str, ...] = ()
    texts: tuple[str, ...] = ()
    keys: tuple[str, ...] = ()
    """The words that the teacher has marked, in this passage and those around it."""


class TermSearch:
    def __init__(self, gap: GapContext, options: TermOptions, pool: Pool, size: int) -> None:
        self._gap, self._options, self._pool = gap, options, pool
        self._glossary = self._written(pool.glossary, is_teachers=True)
        found = self._weighed(self._written(options.proposed()), {})
        self._found = sorted(found, key=lambda word: -found[word].score)[:size]

    @property
    def to_score(self) -> list[str]:
        return [*self._glossary, *self._found]

    def suggestions(self, ranking: Ranking, is_automatic: bool = False) -> list[Suggestion]:
        """Return those that are of the key's kin, best first. A glossary's come before all."""
        generated, scores = self._generated(ranking)
        spellings = self._gap.language.spellings
        words: dict[frozenset[str], Suggestion] = {}
        weighed = self._weighed([*self._glossary, *self._found, *generated], scores)
        for word, (tempts, score) in weighed.items():
            is_listed = word in self._glossary
            is_doubted = is_automatic or word not in self._found
            if is_listed or tempts >= (
                tuning.LIKELY_TEMPTING if is_doubted else tuning.LEAST_TEMPTING
            ):
                if self._glossary and not is_listed:
                    score *= tuning.BESIDE_PROPOSALS["glossary"]
                is_teachers = is_listed or self._is_in_pool(word)
                words.setdefault(
                    spellings(word), Suggestion(word, score, from_glossary=is_teachers)
                )
        return sorted(words.values(), key=lambda word: -word.tempting)

    def _generated(self, ranking: Ranking) -> tuple[list[str], dict[str, float]]:
        """Return the generators' words as they would be written, and every folded word's score."""
        own = {word: one.score for one in ranking.best for word in self._written([one.text])}
        return [*own], {fold(word): score for word, score in own.items()} | ranking.scores

    def _is_in_pool(self, word: str) -> bool:
        """A rare term of the teacher's chapter is no misspelling, though `check` cannot know."""
        is_unknown = self._gap.language.misspelling(word) is not None
        pattern = re.compile(re.escape(word[:-2]), re.IGNORECASE)
        return is_unknown and any(map(pattern.search, self._pool.texts))

    def _written(self, terms: Iterable[str], is_teachers: bool = False) -> list[str]:
        options, is_offensive = self._options, self._gap.language.is_offensive
        written = (
            options.written(one_line(t), is_teachers) for t in dict.fromkeys(terms) if t.strip()
        )
        return [
            word
            for word in dict.fromkeys(written)
            if word and len(word) <= MAX_KEY
            if not (is_piece(word) or is_offensive(word) or options.is_right(word))
        ]

    def _weighed(self, words: Sequence[str], scores: dict[str, float]) -> dict[str, Worth]:
        scored = {word: scores.get(fold(word), tuning.USUAL_TERM_SCORE) for word in words}
        return dict(zip(scored, self._options.worth(scored), strict=True))


def term_search(gap: GapContext, pool: Pool, size: int) -> TermSearch | None:
    """Return None unless the gap asks for a term. `size` terms are kept for the models to score."""
    options = (
        gap.language.terms.options(gap.text, gap.span, pool.texts, gap.others, pool.keys)
        if gap.is_term
        else None
    )
    return TermSearch(gap, options, pool, size) if options else None


def neighbouring_texts(passages: Sequence[Passage], index: int) -> tuple[str, ...]:
    """Return the passages around this one, so that its cost does not grow with the exam."""
    texts, size = [], 0
    for passage in _nearest(passages, index)[1:]:
        if (size := size + len(passage.text)) <= tuning.MOST_POOLED:
            texts.append(passage.text)
    return tuple(texts)


def marked_keys(passages: Sequence[Passage], index: int) -> tuple[str, ...]:
    """Return the keys that the teacher chose in this passage and the nearest others."""
    nearest = _nearest(passages, index)
    keys = (one.key(gap) for one in nearest for gap in one.gaps if not gap.automatic)
    return tuple(islice(keys, tuning.MOST_MARKED))


def _nearest(passages: Sequence[Passage], index: int) -> list[Passage]:
    """Return this passage, and then its neighbours by their distance."""
    reach = range(max(0, index - tuning.MOST_NEIGHBOURS), index + tuning.MOST_NEIGHBOURS + 1)
    places = sorted(reach, key=lambda at: abs(at - index))
    return [passages[at] for at in places if at < len(passages)]


def texts_around(exam: Exam, passage: Passage) -> tuple[str, ...]:
    """Like `neighbouring_texts`. A passage that is not in the exam has none."""
    index = next((n for n, other in enumerate(exam.passages) if other is passage), None)
    return () if index is None else neighbouring_texts(exam.passages, index)


def marks_terms(passage: Passage) -> bool:
    """Return whether its gaps together ask for terms, though some alone would not show it."""
    text, terms = passage.text, language_of(passage).terms
    spans = [gap.span for gap in passage.gaps if not gap.focus and not gap.automatic]
    if len(spans) < 2:
        return False
    possible = [span for span in spans if terms.is_term(text, span, in_a_lesson=True)]
    sure = sum(
        terms.is_taught(text[slice(*span)])
        or terms.is_term(text, span)
        or terms.is_pinned_down(text, span)
        for span in possible
    )
    return len(possible) >= tuning.POSSIBLE_TERMS * len(spans) and sure >= tuning.SURE_TERMS * len(
        spans
    )


def as_a_lesson(passage: Passage) -> Passage:
    """Take the waiting gaps for terms wherever they could be."""
    is_term = language_of(passage).terms.is_term
    gaps = (
        replace(gap, focus="terms")
        if gap.pending and not gap.focus and is_term(passage.text, gap.span, in_a_lesson=True)
        else gap
        for gap in passage.gaps
    )
    return replace(passage, gaps=tuple(gaps))
