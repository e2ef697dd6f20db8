"""The word bank: the student takes words from one box, so no word may fit two gaps."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from backends.language.spelling import fold
from clozecraft.exam import answers, edits
from clozecraft.exam.cues import with_each_gap
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.rules import rulebook, tuning
from clozecraft.rules.context import context_of
from clozecraft.rules.finding import Finding, error
from clozecraft.rules.second_answer import risk
from clozecraft.tasks.bank import spare
from clozecraft.tasks.bank.box import box, spare_words
from clozecraft.tasks.open import Models, OpenTask
from clozecraft.tasks.task import Selection, Suggestion

_NEAR = 40
"""Gaps on each side whose keys are tried in a gap. No box that students can use is larger."""
_MOST_MARKED = 6
"""Marks that were written for multiple choice would otherwise swamp the box."""
_SAFE = 0.1
"""A gap meets every word of the box, and not three, so each must be safer than a distractor."""


class WordBank(OpenTask):
    summary = "takes the words from one box"
    response = "box"
    without_models = (
        "The spare words come from the text, and nothing checked that each word fits one gap only."
    )

    def options(self, passage: Passage, gap: Gap) -> list[Option]:
        own = _own_answers(passage, gap)
        in_box = set(map(fold, box(passage))) if own else set()
        return [passage.options(gap)[0], *(option for option in own if fold(option.text) in in_box)]

    def adopt(self, passage: Passage) -> Passage:
        """The distractors in a new passage's marks become its spare words."""
        if passage.spare or any(gap.id for gap in passage.gaps):
            return passage
        ranks = zip_longest(*(gap.distractors for gap in passage.gaps))
        marked = (option for rank in ranks for option in rank if option and not option.right)
        found = answers.distinct(marked, passage.cloze.keys)[:_MOST_MARKED]
        return replace(passage, spare=tuple(Option(option.text, "teacher") for option in found))

    def as_given(self, passage: Passage) -> Passage:
        in_box = {fold(word): word for word in box(passage)}

        def asked(gap: Gap) -> Gap:
            own = (o for o in _own_answers(passage, gap) if fold(o.text) in in_box)
            known = tuple(replace(option, text=in_box[fold(option.text)]) for option in own)
            return replace(gap, distractors=known, answers=(), cue="", key_place=None)

        return replace(with_each_gap(passage, asked), spare=tuple(spare_words(passage)))

    def from_given(self, passage: Passage) -> Passage:
        def own(gap: Gap) -> Gap:
            said = (option for option in gap.distractors if option.right or option.feedback)
            listed = (*gap.answers, *said)
            return replace(gap, answers=listed, distractors=(), key_place=None, pending=False)

        offered = (Option(o.text, "teacher") for gap in passage.gaps for o in gap.distractors)
        found = answers.distinct([*passage.spare, *offered], passage.cloze.keys)
        return replace(with_each_gap(passage, own), spare=tuple(found))

    def judged_words(self, passage: Passage, gap: Gap) -> list[str]:
        at = bisect_left(passage.gaps, gap.start, key=lambda other: other.start)
        near = map(passage.key, passage.gaps[max(0, at - _NEAR) : at + _NEAR])
        found = dict.fromkeys([*near, *(option.text for option in passage.spare)])
        return [word for word in found if fold(word) != fold(passage.key(gap))]

    def accept(self, exam: Exam, gap_id: str, answer: str) -> Exam:
        if fold(answer) not in map(fold, box(exam.passages[edits.find_gap(exam, gap_id)[0]])):
            raise edits.EditError(f"“{answer}” is not in the box.")
        return answers.accept(exam, gap_id, answer)

    def suggest(
        self, exam: Exam, passage: Passage, gaps: Sequence[Gap], models: Models
    ) -> list[list[Suggestion]]:
        """Return the box's words with their risks in each gap, and then possible spare words.

        Those have their highest risk in any gap, and they alone are `tempting`.
        """
        every = passage.gaps if len(passage.gaps) <= 2 * _NEAR else gaps
        tempting = models.tempting(every) if every is passage.gaps else []
        pool = spare.from_distractors(exam, passage, tempting) if any(tempting) else []
        in_box = set(map(fold, box(passage)))
        pool = [word for word in pool or spare.from_text(passage) if fold(word) not in in_box]
        risks = self._risks(exam, passage, every, pool, models)
        spares = [
            Suggestion(word, 1 / rank, max(own[word] for own in risks.values()))
            for rank, word in enumerate(pool, start=1)
        ]
        return [
            [
                *(Suggestion(w, 0, risks[gap.id][w]) for w in self.judged_words(passage, gap)),
                *spares,
            ]
            for gap in gaps
        ]

    def _risks(
        self, exam: Exam, passage: Passage, gaps: Sequence[Gap], more: list[str], models: Models
    ) -> dict[str, dict[str, float]]:
        """Judge the box's words, and `more`, in each of the gaps."""
        lists = [[*self.judged_words(passage, gap), *more] for gap in gaps]
        risks = {}
        for gap, own, fits in zip(gaps, lists, models.also_fits(gaps, lists), strict=True):
            context = context_of(exam, passage, gap)
            risks[gap.id] = {w: risk(context, w, fit) for w, fit in zip(own, fits, strict=True)}
        return risks

    def select(
        self, exam: Exam, passage: Passage, gap: Gap, suggestions: Sequence[Suggestion]
    ) -> Selection:
        """Return every word that may be spare as far as this gap goes, the present ones first."""
        risks = {word.text: word.also_fits for word in suggestions}
        kept = [o.text for o in passage.spare if risks.get(o.text, 0) < tuning.WARNING_RISK]
        new = [word.text for word in suggestions if word.tempting and word.also_fits < _SAFE]
        own = {word: risks.get(word, 0) for word in self.judged_words(passage, gap)}
        models = {option.text for option in passage.spare if option.origin == "model"}
        doubts = [one for one in _second_answers(passage, gap, own) if one.word not in models]
        return Selection((*kept, *new), 0, is_complete=True, doubts=tuple(doubts))

    def fill(self, passage: Passage, chosen: Mapping[str, Selection]) -> Passage:
        first, *others = (selection.words for selection in chosen.values())
        barred = [*passage.cloze.keys, *(word for gap in passage.gaps for word in gap.rejected)]
        own = [option for option in passage.spare if option.origin == "teacher"]
        safe = (Option(word, "model") for word in first if all(word in more for more in others))
        found = answers.distinct(safe, [*barred, *(option.text for option in own)])
        gaps = (replace(gap, pending=False) if gap.id in chosen else gap for gap in passage.gaps)
        room = max(0, spare.wanted(passage) - len(own))
        return replace(passage, gaps=tuple(gaps), spare=(*own, *found[:room]))

    def worths(
        self, exam: Exam, passage: Passage, new: Sequence[Gap], models: Models
    ) -> dict[str, float]:
        """Give up gaps, those that clash most first, until each word fits its own gap alone."""
        risks = self._risks(exam, passage, passage.gaps, [], models)
        left = {gap.id: passage.key(gap) for gap in passage.gaps}
        fixed = [option.text for option in passage.spare if option.origin == "teacher"]

        def rivals(name: str) -> list[float]:
            here = (risks[name].get(word, 0) for word in (*left.values(), *fixed))
            return [*here, *(risks[other].get(left[name], 0) for other in left)]

        clashes = {gap.id: sum(r for r in rivals(gap.id) if r >= _SAFE) for gap in new}
        for name in sorted(clashes, key=lambda name: -clashes[name]):
            if max(rivals(name)) >= _SAFE:
                del left[name]
        return {name: -3 * sum(rivals(name)) for name in clashes if name in left}

    def grading_findings(self, exam: Exam, passage: Passage, gap: Gap) -> Sequence[Finding]:
        found = [*super().grading_findings(exam, passage, gap)]
        keys = map(passage.key, passage.gaps)
        if all(key == passage.key(gap) for key in keys) and not spare_words(passage):
            fix = "Add a spare word or another gap."
            found.append(error("too-few-options", "The box has only this word.", fix))
        return found

    def rule_findings(
        self, exam: Exam, passage: Passage, gap: Gap, risks: Mapping[str, float]
    ) -> Sequence[Finding]:
        context = context_of(exam, passage, gap)
        words = self.judged_words(passage, gap)
        own = {word: risks[word] if word in risks else risk(context, word) for word in words}
        return [*_second_answers(passage, gap, own), *rulebook.placement_findings(context)]


def _own_answers(passage: Passage, gap: Gap) -> list[Option]:
    """What a model accepted for typing was not weighed against the other gaps."""
    chosen = replace(gap, answers=tuple(o for o in gap.answers if o.origin == "teacher"))
    return answers.other_answers(passage, chosen)


def _second_answers(passage: Passage, gap: Gap, risks: Mapping[str, float]) -> list[Finding]:
    accepted = {fold(option.text) for option in _own_answers(passage, gap) if option.right}
    return [
        Finding(
            "second-answer",
            tuning.CLASH,
            f"“{word}” from the box might fit here too.",
            "Take it out, remove one of the gaps, or accept it.",
            word,
        )
        for word, chance in risks.items()
        if chance >= tuning.WARNING_RISK and fold(word) not in accepted
    ]
