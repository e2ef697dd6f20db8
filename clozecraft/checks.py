"""What is wrong with a gap. An error cannot be graded, and stops an export; a warning does not."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Literal
from unicodedata import normalize

from backends.english.spelling import fold, plain_typography
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.text import count, one_line

Severity = Literal["error", "warning"]
Finding = tuple[str, Severity, str]
"""The rule's name, the severity and a message that says what to do."""


@dataclass(frozen=True)
class Problem:
    question: str
    rule: str
    severity: Severity
    message: str


def gap_problems(exam: Exam, passage: Passage, gap: Gap) -> list[Problem]:
    """Errors first."""
    options = (passage.key(gap), *(option.text for option in gap.distractors))
    return [Problem(gap.id, *finding) for finding in _findings(options, exam.options_per_gap)]


@lru_cache(maxsize=20_000)  # the editor checks every gap after every edit
def _findings(options: tuple[str, ...], wanted: int) -> list[Finding]:
    shown = [one_line(option) for option in options]
    found = [*_blanks(shown), *_enough(shown, wanted), *_duplicates(shown)]
    return sorted(found, key=lambda finding: finding[1] != "error")


def named_problems(exam: Exam, severity: Severity) -> list[str]:
    """Each as a sentence that names its gap as the teacher sees it."""
    return [
        f"Gap {number} ({gap.id}, “{one_line(passage.key(gap))}”): {problem.message}"
        for number, (passage, gap) in enumerate(exam.gaps(), start=1)
        for problem in gap_problems(exam, passage, gap)
        if problem.severity == severity
    ]


def _blanks(options: list[str]) -> Iterator[Finding]:
    if not options[0]:
        yield "no-key", "error", "It covers no text. Remove the gap."
    if not all(options[1:]):
        yield "empty-option", "error", "An option is empty. Replace it."


def _enough(options: list[str], wanted: int) -> Iterator[Finding]:
    if len(options) == 1:
        yield "too-few-options", "error", "It has no distractors yet. Add some, or remove the gap."
    elif missing := max(0, wanted - len(options)):
        yield "few-options", "warning", f"It is {count(missing, 'option')} short. Add your own."


def _duplicates(options: list[str]) -> Iterator[Finding]:
    for one, other in combinations(options, 2):
        if fold(one) != fold(other):
            continue
        if normalize("NFC", plain_typography(one)) == normalize("NFC", plain_typography(other)):
            yield "duplicate-option", "error", f"“{one}” is there twice. Replace one."
        else:
            message = f"“{one}” and “{other}” differ only in case. Keep both only if you test that."
            yield "duplicate-option", "warning", message
