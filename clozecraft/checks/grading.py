"""Rules on whether a gap can be graded. They need no dictionary."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from unicodedata import normalize

from backends.english.spelling import fold, plain_typography
from clozecraft.checks.problem import Problem
from clozecraft.exam.model import Option
from clozecraft.text import count, one_line


@lru_cache(maxsize=20_000)  # the editor checks every gap after every edit
def grading_problems(key: str, distractors: tuple[Option, ...], wanted: int) -> list[Problem]:
    shown = [one_line(text) for text in (key, *(option.text for option in distractors))]
    found = list(_duplicates(shown))
    if not shown[0]:
        found.append(Problem("no-key", "It covers no text.", "Remove the gap.", severity="error"))
    if not all(shown[1:]):
        found.append(Problem("empty-option", "An option is empty.", "Replace it.", "", "error"))
    if all(option.right for option in distractors):
        fix = "Add some, or remove the gap."
        found.append(Problem("too-few-options", "It has no distractors yet.", fix, "", "error"))
    elif missing := max(0, wanted - len(shown)):
        reason = f"It is {count(missing, 'option')} short."
        found.append(Problem("few-options", reason, "Add your own."))
    return found


def _duplicates(options: Sequence[str]) -> Iterator[Problem]:
    first: dict[str, str] = {}
    seen = set()
    for option in options:
        exact = normalize("NFC", plain_typography(option))
        if exact in seen:
            reason = f"“{option}” is there twice."
            yield Problem("duplicate-option", reason, "Replace one.", option, "error")
        elif (other := first.setdefault(fold(option), option)) != option:
            reason = f"“{other}” and “{option}” differ only in case."
            yield Problem("duplicate-option", reason, "Keep both only if you test that.", option)
        seen.add(exact)
