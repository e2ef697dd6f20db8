"""Typed gaps: the student writes the word, and every right answer must be known beforehand."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import log
from typing import ClassVar

import regex

from backends.interface import Span
from backends.language.interface import Testable
from backends.language.spelling import fold
from clozecraft.exam import answers
from clozecraft.exam.cues import with_cues_hidden, with_cues_lifted, with_each_gap
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.rules import rulebook
from clozecraft.rules.context import context_of, language_of
from clozecraft.rules.finding import Finding
from clozecraft.rules.tuning import CLASH
from clozecraft.tasks.open import Models, OpenTask, whole_word
from clozecraft.tasks.task import Selection, Suggestion
from clozecraft.tasks.typed import chances
from clozecraft.tasks.typed.chances import Weighed
from clozecraft.text import words

_READ = 10
"""The likeliest words of the masked read that are judged."""
_MOST_FOUND = 4
_LEAST_SETTLED = 0.85
"""The share of the masked read that an automatic gap's accepted answers must have."""
_RIVALS_SHARE = 0.004
"""A word that the read likes so well is a rival, whatever the judge says."""
_ARGUABLE_CONTENT, _CLEARLY_RIGHT = 0.5, 0.8
"""The judge's own figures."""
_MOST_IN_AUTOMATIC = 2
"""Other answers. A gap with more has probably more still."""
_MOST_GIVEN = 34
"""A handout names each of a gap's answers by one digit in base 36."""


class Typed(OpenTask):
    summary = "writes the word"
    response = "typing"
    has_cues = True
    arguable: ClassVar[float] = 0.35
    """The judge's own figure for a word that an examiner might defend, however few would write it.
    An automatic gap has no such rival."""

    # What the student sees

    def given(self, passage: Passage, gap: Gap) -> int:
        """Return how many of the key's first characters stay in the text."""
        return 0

    def cue(self, passage: Passage, gap: Gap) -> str:
        return gap.cue or (f"{first}…" if (first := _first_letter(passage, gap)) else "")

    def shown_key(self, passage: Passage, gap: Gap) -> str:
        key, cut, cue = passage.key(gap), self.given(passage, gap), self.cue(passage, gap)
        return f"{key[:cut]}|{key[cut:]}" if cut else f"{key} ({cue})" if cue else key

    def options(self, passage: Passage, gap: Gap) -> list[Option]:
        return [passage.options(gap)[0], *self.known(passage, gap)]

    def in_full(self, passage: Passage, gap: Gap, given: str) -> str:
        return passage.key(gap)[: self.given(passage, gap)] + given

    def adopt(self, passage: Passage) -> Passage:
        return with_cues_lifted(self.with_marked_answers(passage))

    def with_marked_answers(self, passage: Passage) -> Passage:
        return with_each_gap(passage, _with_marked_answers)

    def known(self, passage: Passage, gap: Gap) -> list[Option]:
        """Return the other answers that suit the letters which the student is shown."""
        stem = fold(passage.key(gap)[: self.given(passage, gap)])
        first = fold(_first_letter(passage, gap))
        return [
            option
            for option in answers.other_answers(passage, gap)
            if fold(option.text).startswith(stem) and len(option.text) > len(stem)
            if option.origin == "teacher" or fold(option.text).startswith(first)
        ]

    def as_given(self, passage: Passage) -> Passage:
        def asked(gap: Gap) -> Gap:
            cut = self.given(passage, gap)
            key = Option(passage.key(gap)[cut:], "teacher", gap.feedback, right=True)
            others = [replace(one, text=one.text[cut:]) for one in self.known(passage, gap)]
            listed = (*others, *_with_other_apostrophes([key, *others]))[:_MOST_GIVEN]
            cue = self.cue(passage, gap)
            return replace(
                gap, start=gap.start + cut, distractors=listed, answers=(), cue=cue, key_place=None
            )

        return with_each_gap(passage, asked)

    def from_given(self, passage: Passage) -> Passage:
        def own(gap: Gap) -> Gap:
            listed = answers.distinct([*gap.answers, *gap.distractors], [passage.key(gap)])
            return replace(gap, answers=tuple(listed), distractors=(), pending=False)

        read = with_cues_hidden(with_each_gap(passage, own))
        lettered = with_each_gap(replace(read, first_letters=True), lambda g: replace(g, cue=""))
        cues = [gap.cue for gap in read.gaps]
        is_lettered = any(cues) and cues == [self.cue(lettered, gap) for gap in lettered.gaps]
        return lettered if is_lettered else read

    def judged_words(self, passage: Passage, gap: Gap) -> list[str]:
        return []

    # Other right answers

    def starts(self, passage: Passage, gap: Gap) -> tuple[str, ...]:
        """Return the ways in which the whole word may begin."""
        start = whole_word(passage.text, gap.span).start
        shown = passage.text[start : gap.start + self.given(passage, gap)]
        if gap.cue and (cued := language_of(passage).word_family(gap.cue)):
            is_its_form = fold(passage.key(gap)).rpartition(" ")[2] in cued
            return tuple(sorted(cued)) if is_its_form else ("",)
        return (fold(shown + _first_letter(passage, gap)),)

    def ruled_out(self, passage: Passage, gap: Gap) -> Sequence[str]:
        """Return the words that are wrong however well they read."""
        return gap.rejected

    def suggest(
        self, exam: Exam, passage: Passage, gaps: Sequence[Gap], models: Models
    ) -> list[list[Suggestion]]:
        """`tempting` is a word's share of the masked read. The key comes first."""
        return [
            [Suggestion(word.text, word.share, word.chance) for word in own]
            for own in self._weighed(exam, passage, gaps, models)
        ]

    def _weighed(
        self, exam: Exam, passage: Passage, gaps: Sequence[Gap], models: Models
    ) -> list[list[Weighed]]:
        starts = [self.starts(passage, gap) for gap in gaps]
        read = models.fitting(gaps, starts, _READ)
        wholes = [replace(g, **whole_word(passage.text, g.span)._asdict()) for g in gaps]
        pools = [_pool(passage, *each) for each in zip(gaps, starts, read, strict=True)]
        judged = models.also_fits(gaps, [[*pool][1:] for pool in pools])
        results = []
        for gap, whole, pool, fits in zip(gaps, wholes, pools, judged, strict=True):
            context, (key, *others) = context_of(exam, passage, whole), pool
            found = [
                Weighed(
                    word[gap.start - whole.start : len(word) - (whole.end - gap.end)],
                    pool[word],
                    fit,
                    chances.chance(context, word, fit, pool[word], pool[key]),
                )
                for word, fit in zip(others, fits, strict=True)
            ]
            found.sort(key=lambda word: -word.chance)
            results.append([Weighed(passage.key(gap), pool[key], 1, 1), *found])
        return results

    def select(
        self, exam: Exam, passage: Passage, gap: Gap, suggestions: Sequence[Suggestion]
    ) -> Selection:
        barred = {fold(word) for word in (passage.key(gap), *self.ruled_out(passage, gap))}
        # The teacher's own distractors are wrong, whatever a model thinks.
        barred |= {fold(o.text) for o in gap.distractors if o.origin == "teacher" and not o.right}
        offered = (word for word in suggestions if fold(word.text) not in barred)
        found = [word.text for word in offered if word.also_fits >= chances.ACCEPTED]
        own = [o.text for o in gap.answers if o.right and o.origin == "teacher"]
        respelled = _respellings(passage, gap, [passage.key(gap), *own, *found[:_MOST_FOUND]])
        kept = [word for word in (*found[:_MOST_FOUND], *respelled) if fold(word) not in barred]
        doubts = (_many_answers(),) if len(found) > _MOST_FOUND else ()
        return Selection(tuple(kept), 0, is_complete=True, doubts=doubts)

    def fill(self, passage: Passage, chosen: Mapping[str, Selection]) -> Passage:
        gaps = (
            answers.with_found(gap, chosen[gap.id].words) if gap.id in chosen else gap
            for gap in passage.gaps
        )
        return replace(passage, gaps=tuple(gaps))

    # Automatic gaps

    def testable(self, passage: Passage) -> list[Testable] | None:
        if passage.first_letters:
            return None
        return language_of(passage).grammar_words(passage.text, words(passage.text))

    def worths(
        self, exam: Exam, passage: Passage, new: Sequence[Gap], models: Models
    ) -> dict[str, float]:
        found = {}
        for gap, (key, *others) in zip(new, self._weighed(exam, passage, new, models), strict=True):
            taken = [word for word in others if word.chance >= chances.ACCEPTED]
            left = [word for word in others if word not in taken]
            doubt = max((word.chance for word in left), default=0)
            rivals = [word for word in left if self.is_rival(passage, gap, word)]
            argued = max((word.judged for word in rivals), default=0)
            settled = key.share + sum(word.share for word in taken)
            is_read = bool(key.share)  # a judge need not offer a masked read
            if is_read and (settled < _LEAST_SETTLED or key.share < settled / 3):
                continue
            if doubt >= chances.DOUBTFUL or argued >= self.arguable:
                continue
            if any(word.share >= _RIVALS_SHARE for word in rivals):
                continue
            is_closed = all(self.is_twin(passage, gap, word) for word in taken)
            if is_closed and len(taken) <= _MOST_IN_AUTOMATIC:
                found[gap.id] = 10 * log(settled or 1) - 30 * doubt - 4 * argued - len(taken)
        return found

    def is_rival(self, passage: Passage, gap: Gap, word: Weighed) -> bool:
        """Return whether to heed the judge. It overrates content words in a grammar word's gap."""
        if word.judged >= _ARGUABLE_CONTENT or self.starts(passage, gap) != ("",):
            return True
        is_content = language_of(passage).kind(word.text) == "ordinary"
        return not is_content or _is_preposition(passage, gap, word.text)

    def is_twin(self, passage: Passage, gap: Gap, word: Weighed) -> bool:
        """Return whether an automatic gap may have this other answer. Others hint at more still."""
        if self.starts(passage, gap) != ("",):
            return True
        if fold(word.text) in language_of(passage).interchangeable(passage.text, gap.span):
            return True
        both = (passage.key(gap), word.text)
        are_prepositions = all(_is_preposition(passage, gap, one) for one in both)
        return are_prepositions and word.judged >= _CLEARLY_RIGHT

    # Checking

    def rule_findings(
        self, exam: Exam, passage: Passage, gap: Gap, risks: Mapping[str, float]
    ) -> Sequence[Finding]:
        known = [option.text for option in self.known(passage, gap)]
        settled = {fold(word) for word in (passage.key(gap), *known)}
        settled |= set(map(fold, self.ruled_out(passage, gap)))
        settled |= {fold(o.text) for o in gap.distractors if o.origin == "teacher"}
        likely = [word for word, risk in risks.items() if risk >= chances.REPORTED]
        key, cut = passage.key(gap), self.given(passage, gap)
        stem = key[:cut] or _first_letter(passage, gap)
        missing = [*likely, *(w for w in _respellings(passage, gap, [key]) if w.startswith(stem))]
        found = [_other_answer(word) for word in missing if fold(word) not in settled]
        if (
            sum(risk >= chances.ACCEPTED for word, risk in risks.items() if word != key)
            > _MOST_FOUND
        ):
            found.append(_many_answers())
        return [*found[:_MOST_FOUND], *self.placement_findings(exam, passage, gap)]

    def placement_findings(self, exam: Exam, passage: Passage, gap: Gap) -> Sequence[Finding]:
        return rulebook.placement_findings(context_of(exam, passage, gap))


def _first_letter(passage: Passage, gap: Gap) -> str:
    """Return it if it is shown. A key of one letter would be given away."""
    if not passage.first_letters or gap.cue or whole_word(passage.text, gap.span) != gap.span:
        return ""
    first, *rest = regex.findall(r"\X", passage.key(gap))
    return str(first) if rest else ""


def _is_preposition(passage: Passage, gap: Gap, word: str) -> bool:
    filled = passage.text[: gap.start] + word + passage.text[gap.end :]
    span = Span(gap.start, gap.start + len(word))
    return language_of(passage).word_class(filled, span) == "preposition"


def _with_marked_answers(gap: Gap) -> Gap:
    """In a mark such as [[which|=that]], = starts another right answer."""
    marked = [o for o in gap.distractors if o.origin == "teacher" and re.match(r"=\s*\w", o.text)]
    accepted = (replace(option, text=option.text[1:].strip(), right=True) for option in marked)
    others = tuple(option for option in gap.distractors if option not in marked)
    return replace(gap, distractors=others, answers=(*gap.answers, *accepted))


def _with_other_apostrophes(options: Sequence[Option]) -> Iterator[Option]:
    """Platforms tell ' from ’, and phones type the second. Nobody types a no-break space."""
    for option in options:
        spaced = option.text.replace("\u00a0", " ")
        for text in dict.fromkeys(re.sub("['’]", mark, spaced) for mark in "'’"):
            if text != option.text:
                yield replace(option, text=text)


def _pool(
    passage: Passage, gap: Gap, starts: tuple[str, ...], read: Mapping[str, float]
) -> dict[str, float]:
    """Return the whole words to judge, with their shares of the read. The key's is first."""
    text, language = passage.text, language_of(passage)
    whole = whole_word(text, gap.span)
    key, ending = text[whole.start : whole.end], fold(text[gap.end : whole.end])
    is_family = fold(key) in starts or len(starts) > 1
    known = sorted(starts if is_family else language.interchangeable(text, whole))
    known = [word[:1].upper() + word[1:] if key[:1].isupper() else word for word in known]
    pool = {key: read.get(key, 0.0)}
    for word in (*read, *known):
        suits = fold(word) in starts if is_family else fold(word).startswith(starts)
        is_longer = len(word) > len(key) - (gap.end - gap.start)
        is_other = language.spellings(word).isdisjoint(language.spellings(key))
        suits = suits and fold(word).endswith(ending) and not language.is_offensive(word)
        if suits and is_longer and is_other:
            pool[word] = read.get(word, 0.0)
    # Given letters rule most words out, and those that are left share their probability.
    total = sum(pool.values()) if starts != ("",) or ending else 1
    return {word: chance / (total or 1) for word, chance in pool.items()}


def _respellings(passage: Passage, gap: Gap, right: Sequence[str]) -> list[str]:
    text, whole = passage.text, whole_word(passage.text, gap.span)
    before, after = text[whole.start : gap.start], text[gap.end : whole.end]
    return [
        other[len(before) : len(other) - len(after)]
        for word in right
        for other in language_of(passage).respellings(text, whole, before + word + after)
        if other.startswith(before) and other.endswith(after) and len(other) > len(before + after)
    ]


def _other_answer(word: str) -> Finding:
    reason = f"“{word}” may be right too, and would be marked wrong."
    return Finding("other-answer", CLASH, reason, "Accept it, or dismiss this.", word)


def _many_answers() -> Finding:
    fix = "Give a cue or the first letter, or test another word."
    return Finding("many-answers", CLASH, "So many words fit that some will be missed.", fix)
