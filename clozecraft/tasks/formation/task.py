"""Word formation: the student makes the word from a cue, as SCIENCE → scientists."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from backends.interface import Span
from backends.language.interface import Testable
from backends.language.spelling import fold
from clozecraft.exam.cues import typed_cue, with_cues_lifted, with_each_gap
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.rules.context import language_of
from clozecraft.rules.finding import Finding
from clozecraft.rules.tuning import CLASH, GIVE_AWAY
from clozecraft.tasks.task import Selection
from clozecraft.tasks.typed.chances import Weighed
from clozecraft.tasks.typed.task import Typed
from clozecraft.text import words

_NO_CUE = Finding("no-cue", CLASH, "It has no cue.", "Type one, as in [[scientists]] (SCIENCE).")


class Formation(Typed):
    summary = "makes the word from a cue"
    arguable = 0.2  # few rivals have the right form, and the judge knows derived words less well

    def cue(self, passage: Passage, gap: Gap) -> str:
        return gap.cue

    def adopt(self, passage: Passage) -> Passage:
        passage = super().adopt(passage)
        return with_each_gap(passage, lambda gap: _with_cue(passage, gap))

    def from_given(self, passage: Passage) -> Passage:
        return with_cues_lifted(super().from_given(passage))

    def recognises(self, passage: Passage) -> bool:
        cues = (typed_cue(passage, gap) for gap in passage.gaps)
        return all(cue and cue[1].isupper() and len(cue[1]) > 1 for cue in cues)

    def starts(self, passage: Passage, gap: Gap) -> tuple[str, ...]:
        key = fold(passage.key(gap))
        family = language_of(passage).derivatives(_with_cue(passage, gap).cue or key)
        return tuple(sorted({key, *family}))

    def ruled_out(self, passage: Passage, gap: Gap) -> Sequence[str]:
        """Copying the cue forms nothing."""
        return [*gap.rejected, _with_cue(passage, gap).cue]

    def known(self, passage: Passage, gap: Gap) -> list[Option]:
        """The cue may have been changed since the answers were found."""
        found = super().known(passage, gap)
        return [one for one in found if one.origin == "teacher" or fold(one.text) != fold(gap.cue)]

    def is_rival(self, passage: Passage, gap: Gap, word: Weighed) -> bool:
        return language_of(passage).can_stand_for(passage.text, gap.span, word.text)

    def is_twin(self, passage: Passage, gap: Gap, word: Weighed) -> bool:
        """Only another form of the key, such as its plural. Where the cue fits, it is unfair."""
        language = language_of(passage)
        is_a_form = not language.lemmas(word.text).isdisjoint(language.lemmas(passage.key(gap)))
        return is_a_form and fold(word.text) != fold(_with_cue(passage, gap).cue)

    def fill(self, passage: Passage, chosen: Mapping[str, Selection]) -> Passage:
        gaps = (_with_cue(passage, gap) if gap.id in chosen else gap for gap in passage.gaps)
        return super().fill(replace(passage, gaps=tuple(gaps)), chosen)

    def testable(self, passage: Passage) -> list[Testable] | None:
        return language_of(passage).derived_words(passage.text, words(passage.text))

    def can_ask(self, passage: Passage, span: Span) -> bool:
        return bool(language_of(passage).base_word(passage.text[span.start : span.end]))

    def tested(self, passage: Passage, span: Span) -> frozenset[str]:
        return language_of(passage).word_family(passage.text[span.start : span.end])

    def placement_findings(self, exam: Exam, passage: Passage, gap: Gap) -> Sequence[Finding]:
        """With a cue, a gap needs little context."""
        found = super().placement_findings(exam, passage, gap)
        return [one for one in found if one.rule not in ("too-close", "opening-sentence")]

    def grading_findings(self, exam: Exam, passage: Passage, gap: Gap) -> Sequence[Finding]:
        found = [*super().grading_findings(exam, passage, gap)]
        if not gap.cue:
            found.append(_NO_CUE)
        elif fold(gap.cue) == fold(passage.key(gap)):
            found.append(Finding("cue-is-key", GIVE_AWAY, "Its cue is the answer.", "Change it."))
        return found


def _with_cue(passage: Passage, gap: Gap) -> Gap:
    """A word that is not derived from another, such as "went", is cued by its dictionary form."""
    if gap.cue:
        return gap
    key, language = passage.key(gap), language_of(passage)
    lemmas = sorted(language.lemmas(key) - {fold(key)})
    return replace(gap, cue=(language.base_word(key) or "".join(lemmas[:1])).upper())
