"""The C-test: the student completes the second half of every second word."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import regex

from backends.interface import Span
from backends.language.sentences import dictionary_form, opens_sentence, sentences
from backends.language.spelling import fold
from clozecraft.exam import answers, edits
from clozecraft.exam.cues import with_each_gap, with_example_gaps
from clozecraft.exam.formatting import testable_in
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules.context import language_of
from clozecraft.rules.finding import Finding
from clozecraft.tasks.open import whole_word
from clozecraft.tasks.typed.task import Typed
from clozecraft.text import words

_PLAIN_WORD = regex.compile(r"(?:\p{L}\p{M}*){2,}")
_IN_ADDRESS = regex.compile(r"[@/\\_=]|\w\.\w")
_CAPITALISE_NOUNS = ("de", "lb")


class CTest(Typed):
    summary = "completes the second half of every second word"
    has_cues = False
    spacing = 8
    places_by_rule = True

    def given(self, passage: Passage, gap: Gap) -> int:
        """Of an odd number of letters the larger half goes. A mark on part of a word is kept."""
        if whole_word(passage.text, gap.span) != gap.span:
            return 0
        letters = regex.findall(r"\X", passage.key(gap))
        # An underscore at its end would be lost in the line that follows.
        half = "".join(letters[: len(letters) // 2]).rstrip("_")
        # The student would not know to begin with a space.
        return len(passage.key(gap)) - len(passage.key(gap)[len(half) :].lstrip())

    def cue(self, passage: Passage, gap: Gap) -> str:
        return ""

    def adopt(self, passage: Passage) -> Passage:
        return self.with_marked_answers(passage)

    def from_given(self, passage: Passage) -> Passage:
        passage = super().from_given(passage)
        text, gaps = passage.text, with_example_gaps(passage)
        free_from = {gap.start: before.end for before, gap in pairwise(gaps)}

        def widened(gap: Gap) -> Gap:
            """Take in the letters that stay, if halving the whole gives this gap again."""
            start = whole_word(text, gap.span).start
            is_halved = self.given(passage, gap)
            for at in (
                range(gap.start - 1, 2 * gap.start - gap.end - 2, -1) if is_halved else [start]
            ):
                whole, stem = replace(gap, start=at), text[at : gap.start]
                is_free = (
                    at >= free_from.get(gap.start, 0) and stem[:1].strip() and "\n" not in stem
                )
                if is_free and self.given(passage, whole) == len(stem):
                    stemmed = (replace(one, text=stem + one.text) for one in gap.answers)
                    return replace(whole, answers=tuple(stemmed))
            return gap

        return with_each_gap(passage, widened)

    def recognises(self, passage: Passage) -> bool:
        found = [(gap, whole_word(passage.text, gap.span)) for gap in passage.gaps]
        return len(found) > 1 and all(word.start < gap.start for gap, word in found)

    def starts(self, passage: Passage, gap: Gap) -> tuple[str, ...]:
        start = whole_word(passage.text, gap.span).start
        return (fold(passage.text[start : gap.start + self.given(passage, gap)]),)

    def accept(self, exam: Exam, gap_id: str, answer: str) -> Exam:
        """It is the whole word, or else only its ending."""
        index, gap = edits.find_gap(exam, gap_id)
        stem, word = self.in_full(exam.passages[index], gap, ""), answers.checked_word(answer)
        is_whole = fold(word).startswith(fold(stem)) and len(word) > len(stem)
        return answers.accept(exam, gap_id, word if is_whole else stem + word)

    def placement_findings(self, exam: Exam, passage: Passage, gap: Gap) -> Sequence[Finding]:
        return ()

    def ruled_gaps(self, passage: Passage, step: int | None) -> list[Span]:
        """The first and the last sentence stay whole, where the text is long enough for that.

        Words of one letter, numbers and names are passed over, and not counted.
        """
        text, spans = passage.text, sentences(passage.text)
        start = spans[0].end if len(spans) > 1 else 0
        end = spans[-1].start if len(spans) > 3 else len(text)
        is_testable, names = testable_in(passage), _names(passage)
        counted = [
            word
            for word in words(text)
            if start <= word.start < end and is_testable(word)
            if _PLAIN_WORD.fullmatch(text, *word) and text[word.start : word.end] not in names
            if not _IN_ADDRESS.search(text, max(0, word.start - 2), word.end + 2)
        ]
        gapped = {at for gap in passage.gaps for at in range(gap.start, gap.end)}
        taken = {word.start for word in counted if not gapped.isdisjoint(range(*word))}
        found, whole = [], 0
        for word, following in pairwise([*counted, Span(-1, -1)]):
            whole = 0 if word.start in taken else whole + 1
            if whole >= (step or 2) and following.start not in taken:
                found.append(word)
                whole = 0
        return found


def _names(passage: Passage) -> set[str]:
    text, language = passage.text, language_of(passage)
    found = set()
    for span in words(text):
        word = text[span.start : span.end]
        if word.isupper() and not text.isupper():
            found.add(word)
        elif word[0].isupper() and language.code.partition("-")[0] not in _CAPITALISE_NOUNS:
            kind = language.kind(dictionary_form(text, span))
            is_first = opens_sentence(text, span.start)
            is_doubtful = language.may_be_name(text, span) if is_first else kind != "function"
            if kind == "name" or is_doubtful:
                found.add(word)
    return found
