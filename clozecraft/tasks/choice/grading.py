"""Rules on whether a multiple-choice gap can be graded. They need no dictionary."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from unicodedata import normalize

from backends.language.spelling import fold, plain_typography
from clozecraft.exam.model import Option
from clozecraft.rules.finding import Finding, error
from clozecraft.rules.tuning import CLASH
from clozecraft.tasks.task import NO_KEY
from clozecraft.text import count, one_line


@lru_cache(maxsize=20_000)  # the editor checks every gap after every edit
def grading_findings(key: str, distractors: tuple[Option, ...], wanted: int) -> list[Finding]:
    shown = [one_line(text) for text in (key, *(option.text for option in distractors))]
    found = list(_duplicates(shown))
    if not shown[0]:
        found.append(NO_KEY)
    if not all(shown[1:]):
        found.append(error("empty-option", "An option is empty.", "Replace it."))
    if all(option.right for option in distractors):
        fix = "Add some, or remove the gap."
        found.append(error("too-few-options", "It has no distractors yet.", fix))
    elif missing := max(0, wanted - len(shown)):
        reason = f"It is {count(missing, 'option')} short."
        found.append(Finding("few-options", CLASH, reason, "Add your own."))
    return found


def _duplicates(options: Sequence[str]) -> Iterator[Finding]:
    first: dict[str, str] = {}
    seen = set()
    for option in options:
        exact = normalize("NFC", plain_typography(option))
        if exact in seen:
            reason = f"“{option}” is there twice."
            yield error("duplicate-option", reason, "Replace one.", option)
        elif (other := first.setdefault(fold(option), option)) != option:
            reason = f"“{other}” and “{option}” differ only in case."
            fix = "Keep both only if you test that."
            yield Finding("duplicate-option", CLASH, reason, fix, option)
        seen.add(exact)
