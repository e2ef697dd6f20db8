"""Describes the corpus's labelled terms by the signs that the language weighs."""

from collections.abc import Iterator
from typing import NamedTuple

from backends.language.english.terms.doubts import doubt_signs
from backends.language.english.terms.options import EnglishOptions
from backends.language.spelling import fold
from clozecraft.authoring.engine import Engine
from clozecraft.authoring.terms import Pool
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Passage
from clozecraft.rules.context import context_of
from training.data.term_gaps import TermPassage


class Row(NamedTuple):
    """One candidate for one gap."""

    word: str
    label: str
    is_written: bool | None
    """Whether an item writer chose it. None if they chose nothing for the gap."""
    as_option: dict[str, float]
    as_answer: dict[str, float]
    """The signs that it is a good option, and those that it is right too."""


def rows_of(engine: Engine, one: TermPassage) -> Iterator[list[Row]]:
    """Yield the rows of each gap, with the pool and the read that `generate` would have."""
    cloze, labelled, is_question = one.passage.cloze, one.passage.gaps, one.kind == "question"
    blank = Exam(passages=(Passage(cloze.text, question=is_question, language="en"),))
    exam = edits.add_gaps(blank, 0, cloze.gaps, "terms")
    keys = () if one.kind == "automatic" else tuple(cloze.keys)
    pool = Pool(texts=(one.section,) if is_question else (), keys=keys)
    words = [[*gap.labels] for gap in labelled]
    rankings = engine.pipeline.ranked_beside(cloze, 1, words)
    risks = engine.judge.also_fits(cloze, words)
    for place, gap, ranking, judged in zip(exam.gaps(), labelled, rankings, risks, strict=True):
        context = context_of(exam, *place)
        options = context.language.terms.options(
            cloze.text, context.span, pool.texts, context.others, pool.keys
        )
        assert isinstance(options, EnglishOptions)
        written = {*map(fold, gap.written)}
        yield [
            Row(
                word,
                label,
                fold(word) in written if written else None,
                options.signs(word, ranking.scores[fold(word)]),
                dict(doubt_signs(cloze.text, context.span, word, risk)),
            )
            for (word, label), risk in zip(gap.labels.items(), judged, strict=True)
        ]
