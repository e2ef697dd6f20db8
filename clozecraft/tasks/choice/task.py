"""Multiple choice: the student picks the key from among distractors."""

from collections.abc import Mapping, Sequence

from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.rules import rulebook
from clozecraft.rules.context import context_of
from clozecraft.rules.finding import Finding
from clozecraft.tasks.choice.grading import grading_findings
from clozecraft.tasks.choice.selection import Places, is_usable, select
from clozecraft.tasks.task import Selection, Suggestion, Task


class Choice(Task):
    summary = "picks one of several options"

    def select(
        self, exam: Exam, passage: Passage, gap: Gap, suggestions: Sequence[Suggestion]
    ) -> Selection:
        own = [option for option in gap.distractors if option.is_teachers_work]
        places = Places(
            edits.room(exam, gap),
            kept=tuple(option.text for option in own if not option.right),
            barred=(*gap.rejected, *(option.text for option in (*own, *gap.answers))),
            safe_only=gap.automatic,
        )
        return select(context_of(exam, passage, gap), suggestions, places, exam.difficulty)

    def can_use(self, exam: Exam, passage: Passage, gap: Gap, word: Suggestion) -> bool:
        return is_usable(context_of(exam, passage, gap), word)

    def replacements(
        self,
        exam: Exam,
        passage: Passage,
        gap: Gap,
        faulty: Sequence[str],
        suggestions: Sequence[Suggestion],
    ) -> dict[str, str]:
        context = context_of(exam, passage, gap)
        # A teacher takes this advice unseen, and an opposite often reads as well as the key.
        relation = context.language.relation
        offered = [word for word in suggestions if relation(context.key, word.text) != "opposite"]
        found: dict[str, str] = {}
        for word in dict.fromkeys(faulty):
            kept = _wrong(gap)
            if word not in kept:
                continue
            kept.remove(word)
            barred = (*gap.rejected, *(option.text for option in gap.distractors), *found.values())
            places = Places(1, tuple(kept), barred, safe_only=True)
            if (selection := select(context, offered, places, exam.difficulty)).is_fair:
                (found[word],) = selection.words
        return found

    def grading_findings(self, exam: Exam, passage: Passage, gap: Gap) -> Sequence[Finding]:
        return grading_findings(passage.key(gap), gap.distractors, exam.options_per_gap)

    def rule_findings(
        self, exam: Exam, passage: Passage, gap: Gap, risks: Mapping[str, float]
    ) -> Sequence[Finding]:
        context = context_of(exam, passage, gap)
        options = rulebook.option_findings(context, _wrong(gap), risks)
        return (*options, *rulebook.placement_findings(context))


def _wrong(gap: Gap) -> list[str]:
    return [option.text for option in gap.distractors if not option.right and option.text.strip()]
