"""What every reader of a question bank builds: passages, and a note for all that it left out."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from backends.errors import ClozecraftError
from clozecraft.exam.model import (
    DEFAULT_OPTIONS,
    MAX_KEY,
    MAX_MARKS,
    MAX_OPTIONS,
    MAX_PASSAGE,
    MIN_OPTIONS,
    Exam,
    Gap,
    Option,
    Passage,
)
from clozecraft.text import normalised, one_line

MAX_GAPS = 100_000
_BLANK = re.compile(r"\*\*blank\*\*|_{2,}|(?<!\S)_(?![\w])")
_OTHER_BLANK = re.compile(r"(?<!\S)(?:\.{3,}|…+|\[(?:blank|gap| *)\]|\( +\))(?!\w)")


class NotCarriedError(ClozecraftError):
    """One question cannot become a gap. The message says why."""


@dataclass
class Bank:
    title: str = ""
    passages: list[Passage] = field(default_factory=list)
    categories: dict[str, None] = field(default_factory=dict)
    tags: list[tuple[str, ...]] = field(default_factory=list)
    """For each question."""
    skipped: list[tuple[str, str]] = field(default_factory=list)
    """The questions that were left out, and why."""
    lost: dict[str, list[str]] = field(default_factory=dict)
    """The features that were left out, and from which questions."""
    _gaps: int = 0

    @contextmanager
    def question(self, name: str) -> Iterator[list[str]]:
        """Gives a list for the features that this question loses."""
        lost: list[str] = []
        before = len(self.passages)
        try:
            yield lost
        except NotCarriedError as error:
            self.skipped.append((name, str(error)))
            return
        for feature in dict.fromkeys(lost):
            self.lost.setdefault(feature, []).append(name)
        self._gaps += sum(len(passage.gaps) or 1 for passage in self.passages[before:])
        if self._gaps > MAX_GAPS:
            raise ClozecraftError(f"The bank has over {MAX_GAPS:,} questions. Split it into parts.")

    def notes(self) -> list[str]:
        notes = [f"Left out {name}: {reason}." for name, reason in self.skipped]
        notes += [
            f"Not carried: {what}, in {', '.join(names)}." for what, names in self.lost.items()
        ]
        if len(self.categories) > 1:
            first, *others = self.categories
            notes.append(f"An exam has one category, “{first}”. Not carried: {', '.join(others)}.")
        if len(set(self.tags)) > 1:
            notes.append("An exam has one set of tags, so every question now has all of them.")
        return notes

    def exam(self) -> Exam:
        numbers = iter(range(1, 10**9))
        passages = tuple(
            replace(p, gaps=tuple(replace(gap, id=f"g{next(numbers)}") for gap in p.gaps))
            for p in self.passages
        )
        sizes = Counter(1 + len(gap.distractors) for p in passages for gap in p.gaps)
        usual = max(sizes, key=sizes.__getitem__, default=DEFAULT_OPTIONS)
        return Exam(
            title=one_line(self.title),
            category=next(iter(self.categories), ""),
            tags=tuple(dict.fromkeys(one_line(tag) for tags in self.tags for tag in tags)),
            options_per_gap=min(MAX_OPTIONS, max(MIN_OPTIONS, usual)),
            next_id=next(numbers),
            passages=passages,
        )


@dataclass(frozen=True)
class Choices:
    """A gap's options, in any order."""

    options: Sequence[Option]
    marks: int = 1


def option(text: str, right: bool, feedback: str = "") -> Option:
    return Option(one_line(normalised(text)), "teacher", normalised(feedback).strip(), right)


def whole_marks(marks: float, lost: list[str]) -> int:
    kept = round(marks) if 1 <= marks <= MAX_MARKS else MAX_MARKS if marks > 1 else 1
    if abs(kept - marks) > 1e-4:
        lost.append(f"marks that are not a whole number from 1 to {MAX_MARKS} (now rounded)")
    return kept


def passage(title: str, stretches: Sequence[str], gaps: Sequence[Choices]) -> Passage:
    """The first right option of each gap stands between two stretches of text."""
    parts = [normalised(stretches[0]).lstrip()]
    size, made = len(parts[0]), []
    for choices, stretch in zip(gaps, stretches[1:], strict=True):
        others = list(choices.options)
        if not (key := next((one for one in others if one.right), None)):
            raise NotCarriedError("no option is fully right")
        others.remove(key)
        if not all(one.text for one in choices.options):
            raise NotCarriedError("an option has no text")
        if len(key.text) > MAX_KEY:
            raise NotCarriedError(f"its answer has over {MAX_KEY} characters")
        if all(one.right for one in others):
            raise NotCarriedError("it has no wrong option")
        made.append(Gap("", size, size + len(key.text), tuple(others), key.feedback, choices.marks))
        parts.append(key.text + normalised(stretch))
        size += len(parts[-1])
    if not (text := "".join(parts).rstrip()) or size > MAX_PASSAGE:
        raise NotCarriedError(f"its text is empty, or has over {MAX_PASSAGE:,} characters")
    return Passage(text, one_line(title), tuple(made))


def single_question(title: str, stretches: Sequence[str], choices: Choices) -> Passage:
    return replace(passage(title, stretches, [choices]), question=True)


def around_blank(stem: str) -> list[str]:
    """The text before and after the blank. A question that has none is followed by its answer."""
    if not stem.strip():
        raise NotCarriedError("it has no text")
    stretches = _BLANK.split(stem)
    # Beside a proper blank, a lone underscore is only a character.
    if len(stretches) > 2 and stem.count("_____") == 1 and "______" not in stem:
        stretches = stem.split("_____")
    if len(stretches) == 1 and len(dotted := _OTHER_BLANK.split(stem)) == 2:
        stretches = dotted
    if len(stretches) > 2:
        raise NotCarriedError("it has several blanks, and one list of options")
    return stretches if len(stretches) == 2 else [f"{stem.rstrip()} ", ""]
