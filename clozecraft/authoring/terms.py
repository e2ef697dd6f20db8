"""Candidates for a gap that asks for a term: from the texts, the subject and the generators."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice
from math import exp, log
from typing import NamedTuple

from backends.language.interface import Language
from backends.language.spelling import fold
from backends.language.terms import TermOptions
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
        self._glossary = self._weighed(pool.glossary, is_teachers=True)
        found = self._weighed(options.proposed())
        self._found = {word: found[word] for word in sorted(found, key=lambda w: -found[w])[:size]}

    @property
    def to_score(self) -> list[str]:
        return [*self._glossary, *self._found]

    def suggestions(self, ranking: Ranking, is_automatic: bool = False) -> list[Suggestion]:
        """Return those that are of the key's kin, best first. A glossary's come before all."""
        scores = dict(ranking.scores)
        least = tuning.LEAST_AUTOMATIC_WORTH if is_automatic else tuning.LEAST_TERM_WORTH
        generated = {}
        for candidate in ranking.best:
            for word, worth in self._weighed([candidate.text]).items():
                generated[word] = worth
                scores.setdefault(fold(word), candidate.score)
        spellings = self._gap.language.spellings
        words: dict[frozenset[str], Suggestion] = {}
        for word, kinship in (*self._glossary.items(), *(generated | self._found).items()):
            is_listed = word in self._glossary
            model = log(
                max(scores.get(fold(word), tuning.USUAL_TERM_SCORE), tuning.LEAST_TERM_SCORE)
            )
            worth = kinship + tuning.TERM_MODEL_WEIGHT * (model - log(tuning.USUAL_TERM_SCORE))
            if worth >= least or is_listed:
                tempting = 1 / (1 + exp(tuning.TERM_SCALE * (tuning.EVEN_TERM_WORTH - worth)))
                if self._glossary and not is_listed:
                    tempting *= tuning.BESIDE_PROPOSALS["glossary"]
                is_teachers = is_listed or self._is_in_pool(word)
                words.setdefault(
                    spellings(word), Suggestion(word, tempting, from_glossary=is_teachers)
                )
        return sorted(words.values(), key=lambda word: -word.tempting)

    def _is_in_pool(self, word: str) -> bool:
        """A rare term of the teacher's chapter is no misspelling, though `check` cannot know."""
        is_unknown = self._gap.language.misspelling(word) is not None
        pattern = re.compile(re.escape(word[:-2]), re.IGNORECASE)
        return is_unknown and any(map(pattern.search, self._pool.texts))

    def _weighed(self, terms: Iterable[str], is_teachers: bool = False) -> dict[str, float]:
        options, is_offensive = self._options, self._gap.language.is_offensive
        written = (
            options.written(one_line(t), is_teachers) for t in dict.fromkeys(terms) if t.strip()
        )
        return {
            word: options.worth(word)
            for word in dict.fromkeys(written)
            if word and len(word) <= MAX_KEY
            if not (is_piece(word) or is_offensive(word) or options.is_right(word))
        }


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
    reach = range(max(0, index - tuning.MOST_NEIGHBOURS), index + tuning.MOST_NEIGHBOURS + 1)
    for at in sorted(reach, key=lambda at: abs(at - index))[1:]:
        if at < len(passages) and (size := size + len(passages[at].text)) <= tuning.MOST_POOLED:
            texts.append(passages[at].text)
    return tuple(texts)


def marked_keys(passages: Sequence[Passage], index: int) -> tuple[str, ...]:
    """Return the keys that the teacher chose in this passage and the nearest others."""
    reach = range(max(0, index - tuning.MOST_NEIGHBOURS), index + tuning.MOST_NEIGHBOURS + 1)
    nearest = (
        passages[at] for at in sorted(reach, key=lambda at: abs(at - index)) if at < len(passages)
    )
    keys = (one.key(gap) for one in nearest for gap in one.gaps if not gap.automatic)
    return tuple(islice(keys, tuning.MOST_MARKED))


def texts_around(exam: Exam, passage: Passage) -> tuple[str, ...]:
    """Like `neighbouring_texts`. A passage that is not in the exam has none."""
    index = next((n for n, other in enumerate(exam.passages) if other is passage), None)
    return () if index is None else neighbouring_texts(exam.passages, index)


def marks_terms(passage: Passage) -> bool:
    """Return whether its gaps together ask for terms, though some alone would not show it."""
    text, language = passage.text, language_of(passage)
    terms = language.terms
    spans = [gap.span for gap in passage.gaps if not gap.focus and not gap.automatic]
    if len(spans) < 2:
        return False
    possible = [span for span in spans if terms.is_term(text, span, in_a_lesson=True)]
    sure = sum(
        _is_rare_phrase(language, text[slice(*span)])
        or terms.is_term(text, span)
        or terms.is_pinned_down(text, span)
        for span in possible
    )
    return len(possible) >= tuning.POSSIBLE_TERMS * len(spans) and sure >= tuning.SURE_TERMS * len(
        spans
    )


def _is_rare_phrase(language: Language, key: str) -> bool:
    """A language test asks for "heavy rain", but not for "chattel slavery"."""
    rarest = min((language.commonness(word) or 0 for word in key.split()), default=0)
    return " " in key and rarest < tuning.RARE_IN_A_TERM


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
