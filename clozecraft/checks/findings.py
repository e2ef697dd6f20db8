"""Everything that is wrong with a gap, less what the teacher has dismissed."""

from collections.abc import Container

from backends.english.articles import article_before
from clozecraft.checks.grading import grading_problems
from clozecraft.checks.options import option_problems
from clozecraft.checks.placement import placement_problems
from clozecraft.checks.problem import Problem
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.text import one_line
from clozecraft.wording.language import looks_english


def gap_problems(
    exam: Exam, passage: Passage, gap: Gap, doubtful: Container[str] = (), english: bool = True
) -> list[Problem]:
    """Errors first. `doubtful` has the words that a judge thinks might also be right.

    Without `english`, the rules that need the dictionaries are skipped.
    """
    key = passage.key(gap)
    wrong = tuple(option.text for option in gap.distractors if not option.right)
    fix = "Replace it, or accept it as a second answer."
    found = [
        *grading_problems(key, gap.distractors, exam.options_per_gap),
        *(
            Problem("second-answer", f"“{w}” might also be right.", fix, w)
            for w in wrong
            if w in doubtful
        ),
    ]
    if english and key.strip() and looks_english(passage.text):
        article = article_before(passage.text, gap.span)
        found += option_problems(key, wrong, article, gap.grammar, exam.level)
        found += placement_problems(passage, gap)
    shown = (p for p in found if p.severity == "error" or p.name not in gap.dismissed)
    return sorted(dict.fromkeys(shown), key=lambda problem: problem.severity != "error")


def errors(exam: Exam) -> list[str]:
    return [
        f"{gap_name(number, passage, gap)}: {problem.message}"
        for number, (passage, gap) in enumerate(exam.gaps(), start=1)
        for problem in gap_problems(exam, passage, gap, english=False)
        if problem.severity == "error"
    ]


def gap_name(number: int, passage: Passage, gap: Gap) -> str:
    """As the teacher sees it, and as a command takes it."""
    return f"Gap {number} ({gap.id}, “{one_line(passage.key(gap))}”)"
