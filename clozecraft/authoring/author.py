"""The one service behind the command line and the editor.

It finds gaps, gets and judges candidates, selects among them, and checks an exam.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import log
from typing import NamedTuple

from backends.interface import Cloze, Report, Span
from backends.language.sentences import context
from clozecraft.authoring import placing
from clozecraft.authoring.advising import Advice, Reading
from clozecraft.authoring.aim import GapRequest
from clozecraft.authoring.engine import Engine
from clozecraft.authoring.open_gaps import OpenGaps, open_task
from clozecraft.authoring.parts import excerpt_of, parts
from clozecraft.authoring.placing import Spot
from clozecraft.authoring.terms import (
    Pool,
    as_a_lesson,
    marked_keys,
    marks_terms,
    neighbouring_texts,
    texts_around,
)
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules import tuning
from clozecraft.rules.context import language_of
from clozecraft.rules.finding import Finding
from clozecraft.settings import Settings
from clozecraft.tasks.registry import gap_findings, task_of
from clozecraft.text import one_line

_GLANCE = 50
"""Characters on each side of a gap that a first look reads."""


@dataclass(frozen=True)
class Plan:
    """What can be decided about a passage's new gaps before any model reads it."""

    exam: Exam
    """It has this one passage."""
    request: GapRequest | None
    to_read: Passage
    """With the gaps that the teacher's aim names, or with the shortlist."""
    spots: Sequence[Spot] = ()
    shortlist: Sequence[Spot] = ()
    related: tuple[str, ...] = ()
    """The texts of the exam's other passages."""
    keys: tuple[str, ...] = ()
    """The words that the teacher has marked in them."""


@dataclass(frozen=True)
class NewGaps:
    spans: tuple[Span, ...] = ()
    advice: dict[int, Advice] = field(default_factory=dict)
    """For the new gaps and those that were waiting, by where each starts."""


class Checked(NamedTuple):
    number: int
    passage: Passage
    gap: Gap
    finding: Finding
    replacement: str = ""


class Author:
    """Making one checks the settings. No model loads until it is needed."""

    def __init__(self, settings: Settings, report: Report = lambda progress: None) -> None:
        self.engine = Engine(settings, report)
        self.open_gaps = OpenGaps(self.engine)
        self._pool = Pool(settings.glossary, settings.sources)

    def language_note(self, passage: Passage) -> str:
        """Return what to tell the teacher if the generator cannot read the passage, or ""."""
        if self.engine.generates(code := language_of(passage).code) or open_task(passage):
            return ""
        return (
            f"This passage does not look like English (its language is “{code}”), and the bundled "
            "models know no other language. Write the options yourself, as in "
            "[[key|wrong|wrong|wrong]] or in the editor, or use a language model of your own with "
            "--backend llm. If it is English, set its language to en."
        )

    def can_judge(self, passage: Passage) -> bool:
        return self.engine.judges(language_of(passage).code)

    # Candidates

    def advise(
        self,
        exam: Exam,
        passage: Passage,
        gap_ids: Container[str] | None = None,
        listed: int = 0,
        related: Sequence[str] = (),
        keys: Sequence[str] = (),
    ) -> dict[str, Advice]:
        """Return advice for these gaps, by default all, and by their ids.

        It has enough candidates to fill each. With `listed` it has that many at least, good or
        bad, and rates the gap's present distractors too. `related` texts lend their terms, as the
        exam's other passages do, and `keys` are the words marked in them.
        """
        if open_task(passage):
            said = self.open_gaps.suggest(exam, passage, gap_ids)
            return {gap_id: Advice(tuple(words)) for gap_id, words in said.items()}
        advice: dict[str, Advice] = {}
        others = texts_around(exam, passage)
        pool = self._pool._replace(
            texts=(*self._pool.texts, *related, *others), keys=(*marked_keys([passage], 0), *keys)
        )
        readings = self._readings(exam, passage, gap_ids)
        for reading, _ in self.engine.reading_ahead(readings, lambda job: self._to_prepare(job[1])):
            advice |= reading.advise(pool, listed)
        return advice

    def advise_around(
        self, exam: Exam, passage: Passage, gap: Gap, related: Sequence[str] = ()
    ) -> dict[str, Advice]:
        """Return full lists for a gap, and for the others that the same read serves."""
        number = passage.gaps.index(gap)
        served = next(part.served for part in parts(passage.cloze) if number in part.served)
        return self.advise(
            exam, passage, {passage.gaps[n].id for n in served}, tuning.POOL, related
        )

    def first_look(self, exam: Exam, passage: Passage, gap: Gap) -> list[str]:
        """Return quick candidates from the words around the gap. No judge has seen them."""
        if open_task(passage):
            return []
        start, end = context(passage.text, gap.span)
        near = Span(max(start, gap.start - _GLANCE), min(end, gap.end + _GLANCE))
        cloze = excerpt_of(_cloze(exam, replace(passage, gaps=(gap,))), near, range(1))
        return Reading(self.engine, exam, passage, cloze, {0: gap}).unjudged(self._pool)

    # Gaps

    def plan(self, exam: Exam, index: int, request: GapRequest | None) -> Plan:
        """Shortlist new gaps. With no request, only the gaps that wait are to be filled."""
        alone = replace(exam, passages=(self.with_focus(exam.passages[index]),))
        return replace(self._plan(alone, request), related=neighbouring_texts(exam.passages, index))

    def with_focus(self, passage: Passage) -> Passage:
        """A teacher who names a source or marks terms is testing a subject, not the language."""
        is_lesson = not open_task(passage) and (self._pool.texts or marks_terms(passage))
        return as_a_lesson(passage) if is_lesson else passage

    def _plan(self, exam: Exam, request: GapRequest | None) -> Plan:
        (passage,) = exam.passages
        if not request or (self.language_note(passage) and not request.aim.names_words):
            return Plan(exam, None, passage)
        if open_task(passage):
            return Plan(exam, request, passage)
        rater = None if request.aim.every else self.engine.rater_for(language_of(passage).code)
        if request.aim.names_words:
            spans = placing.place_gaps(exam, passage, request, rater)
            return Plan(
                exam, request, edits.add_gaps(exam, 0, spans, request.aim.focus).passages[0]
            )
        spots = placing.spots(exam, passage, request, rater)
        if request.wants_key_terms:
            spots = _key_terms(passage, spots)
        return self._shortlisted(Plan(exam, request, passage, spots), [])

    def first_read(self, plan: Plan) -> Cloze | None:
        """Return what the models will read first for the plan, so that they can start early."""
        readings = self._readings(plan.exam, plan.to_read, _waiting(plan.exam, plan.to_read))
        return next((self._to_prepare(cloze) for _, cloze in readings), None)

    def carry_out(self, plan: Plan) -> NewGaps:
        """Read the passage once with its shortlist masked, and keep the gaps that prove best."""
        (passage,) = plan.exam.passages
        if open_task(passage):
            return self._new_open_gaps(plan)
        advice = self._advice_by_start(plan)
        if not plan.request or plan.request.aim.names_words:
            return NewGaps(
                tuple(sorted({*plan.to_read.cloze.gaps} - {*passage.cloze.gaps})), advice
            )
        wanted = placing.wanted_count(passage, plan.request)
        fair = _fair_spots(plan, advice)
        for _ in range(tuning.MOST_SHORTLISTS - 1 if plan.request.count else 0):
            if len(fair) >= wanted or not (plan := self._shortlisted(plan, fair)).shortlist:
                break
            advice |= self._advice_by_start(plan, {spot.span for spot in plan.shortlist})
            fair += _fair_spots(plan, advice)
        return NewGaps(tuple(s.span for s in placing.spread(passage, fair, wanted)), advice)

    def _new_open_gaps(self, plan: Plan) -> NewGaps:
        spans = self.open_gaps.choose(plan.exam, plan.request) if plan.request else []
        (passage,) = edits.add_gaps(plan.exam, 0, spans).passages
        starts = {gap.id: gap.start for gap in passage.gaps if gap.pending and not gap.locked}
        said = self.open_gaps.suggest_anyway(plan.exam, passage, starts)
        return NewGaps(tuple(spans), {starts[name]: Advice(tuple(said[name])) for name in said})

    def _shortlisted(self, plan: Plan, fair: Sequence[Spot]) -> Plan:
        """Return the plan with its next shortlist, of untried words that can stand by `fair`."""
        assert plan.request
        (passage,), tried = plan.exam.passages, set(plan.shortlist)
        untried = [spot for spot in plan.spots if spot not in tried]
        missing = placing.wanted_count(passage, plan.request) - len(fair)
        shortlist = placing.spread(
            passage, untried, tuning.SHORTLISTED * missing + tuning.SPARE, fair
        )
        spans = [spot.span for spot in (*fair, *shortlist)]
        masked = edits.add_gaps(plan.exam, 0, spans, plan.request.aim.focus, automatic=True)
        return replace(plan, to_read=masked.passages[0], spots=untried, shortlist=shortlist)

    def _advice_by_start(self, plan: Plan, only: set[Span] | None = None) -> dict[int, Advice]:
        gaps = [gap for gap in plan.to_read.gaps if only is None or gap.span in only]
        asked = _waiting(plan.exam, replace(plan.to_read, gaps=tuple(gaps)))
        advice = self.advise(plan.exam, plan.to_read, asked, related=plan.related, keys=plan.keys)
        return {gap.start: advice[gap.id] for gap in gaps if gap.id in advice}

    # Feedback

    def drafts(self, exam: Exam, passage: Passage) -> dict[str, dict[str, str]]:
        """Return a line for each wrong option that has none, by the gap's id and the option."""
        found: dict[str, dict[str, str]] = {}
        if open_task(passage) or not (explainer := self.engine.explainer):
            return found
        is_offensive = language_of(passage).is_offensive
        for part in parts(_cloze(exam, passage)):
            words = [edits.unexplained(passage.gaps[n]) * (n in part.served) for n in part.gaps]
            said = explainer.explain(part.cloze, words)
            for number, own, lines in zip(part.gaps, words, said, strict=True):
                for word, line in zip(own, map(one_line, lines), strict=True):
                    if line and not is_offensive(line):
                        found.setdefault(passage.gaps[number].id, {})[word] = line
        return found

    # Checking

    def risks(self, exam: Exam) -> dict[str, dict[str, float]]:
        """Judge every distractor. Return the risks by the gap's id and the word."""
        found: dict[str, dict[str, float]] = {}
        for passage in exam.passages:
            if open_task(passage):
                for gap_id, advice in self.advise(exam, passage).items():
                    found[gap_id] = {word.text: word.also_fits for word in advice.candidates}
            asked = {gap.id for gap in passage.gaps if gap.distractors}
            for reading, _ in self._readings(exam, passage, asked):
                found |= reading.risks()
        return found

    def with_replacements(self, exam: Exam, found: Sequence[Checked]) -> list[Checked]:
        """Give each finding about a distractor a word that could take its place, if any."""
        faulty: dict[str, list[str]] = {}
        for one in (one for one in found if one.finding.word and not open_task(one.passage)):
            faulty.setdefault(one.gap.id, []).append(one.finding.word)
        better: dict[str, dict[str, str]] = {}
        for passage in exam.passages:
            advice = self.advise(exam, passage, faulty, tuning.POOL)
            for gap in (gap for gap in passage.gaps if gap.id in advice):
                words = advice[gap.id].candidates
                better[gap.id] = task_of(passage).replacements(
                    exam, passage, gap, faulty[gap.id], words
                )
        return [
            one._replace(replacement=better.get(one.gap.id, {}).get(one.finding.word, ""))
            for one in found
        ]

    def _readings(
        self, exam: Exam, passage: Passage, gap_ids: Container[str] | None
    ) -> Iterator[tuple[Reading, Cloze]]:
        gaps = passage.gaps
        if open_task(passage) or (gap_ids is not None and not any(g.id in gap_ids for g in gaps)):
            return
        for part in parts(_cloze(exam, passage)):
            served = (n for n in part.served if gap_ids is None or gaps[n].id in gap_ids)
            if asked := {n - part.gaps.start: gaps[n] for n in served}:
                yield Reading(self.engine, exam, passage, part.cloze, asked), part.cloze

    def _to_prepare(self, cloze: Cloze) -> Cloze | None:
        return cloze if self.engine.generates(cloze.language) else None


def findings(exam: Exam, risks: dict[str, dict[str, float]]) -> list[Checked]:
    """Return every error and warning of the exam, given the risks that `Author.risks` found."""
    return [
        Checked(number, passage, gap, finding)
        for number, (passage, gap) in enumerate(exam.gaps(), start=1)
        for finding in gap_findings(exam, passage, gap, risks.get(gap.id))
    ]


def _cloze(exam: Exam, passage: Passage) -> Cloze:
    focuses = tuple(gap.focus for gap in passage.gaps)
    code = language_of(passage).code
    return replace(passage.cloze, level=exam.level, focuses=focuses, language=code)


def _waiting(exam: Exam, passage: Passage) -> set[str]:
    return {gap.id for gap in passage.gaps if gap.pending and edits.room(exam, gap)}


def _key_terms(passage: Passage, spots: Sequence[Spot]) -> list[Spot]:
    """Keep the terms where the text introduces them. Elsewhere a sibling is often true too."""
    is_key_term = language_of(passage).terms.is_key_term
    own = [spot for spot in spots if is_key_term(passage.text, spot.span)]
    return own or sorted(spots, key=lambda spot: -spot.worth)[:1]


def _fair_spots(plan: Plan, advice: dict[int, Advice]) -> list[Spot]:
    """Return the shortlisted spots that have a fair set of options, with its value added."""
    passage, fair = plan.to_read, []
    gaps = {gap.span: gap for gap in passage.gaps}
    for spot in plan.shortlist:
        said = advice[spot.span.start]
        selection = task_of(passage).select(plan.exam, passage, gaps[spot.span], said.candidates)
        risk = sum(word.also_fits for word in said.candidates if word.text in selection.words)
        if selection.is_fair and (gaps[spot.span].focus != "terms" or risk < tuning.MOST_TERM_RISK):
            settled = tuning.SETTLED_WEIGHT * log(said.settled + tuning.LEAST_CHANCE)
            fair.append(spot._replace(worth=spot.worth + settled + selection.value))
    return fair
