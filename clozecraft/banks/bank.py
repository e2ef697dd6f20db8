"""What every reader of a question bank builds: passages, and a note for all that it left out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

from backends.errors import ClozecraftError
from clozecraft.banks import labels
from clozecraft.documents.marks import MAX_OWN_OPTIONS
from clozecraft.exam.answers import distinct
from clozecraft.exam.edits import with_new_ids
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
from clozecraft.exam.tags import distinct_tags, with_shared_tags
from clozecraft.tasks.registry import recognised, task_of
from clozecraft.text import listed, normalised, one_line

MAX_GAPS = 100_000
HOLE = "\U0010fffd"
"""A private character, which holds a gap's place while the text around it is read."""
_MOST_NAMED = 3
_MOST_ALSO_RIGHT = DEFAULT_OPTIONS - 2


class NotCarriedError(ClozecraftError):
    """One question cannot become a gap. The message says why."""


@dataclass
class Bank:
    title: str = ""
    passages: list[Passage] = field(default_factory=list)
    categories: dict[str, list[int]] = field(default_factory=dict)
    """The indexes of the passages in each."""
    skipped: list[tuple[str, str]] = field(default_factory=list)
    """The questions that were left out, and why."""
    lost: dict[str, list[str]] = field(default_factory=dict)
    """The features that were left out, and from which questions."""
    remarks: list[str] = field(default_factory=list)
    """How something was read that might have been meant otherwise."""
    tagged: dict[str, None] = field(default_factory=dict)
    """The headings of the columns that became tags."""
    _gaps: int = 0

    @property
    def is_passage(self) -> bool:
        """True of one running text, to which more gaps can be added."""
        return len(self.passages) == 1 and not self.passages[0].question

    def lose(self, features: Iterable[str]) -> None:
        """Notes features that the file as a whole loses."""
        for feature in features:
            self.lost.setdefault(feature, [])

    def tag(self, tags: Iterable[str]) -> None:
        """Gives more tags to the question that was added last."""
        last = self.passages[-1]
        self.passages[-1] = replace(last, tags=distinct_tags([*last.tags, *tags]))

    def tag_categories(self) -> None:
        """An exam has one category, so where there are several, each one's name becomes a tag."""
        for category, indexes in self.categories.items() if len(self.categories) > 1 else ():
            for index in indexes:
                own = self.passages[index]
                tags = distinct_tags([*own.tags, category.rpartition("/")[2]])
                self.passages[index] = replace(own, tags=tags)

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
        notes += [f"Not carried: {what}{_where(names)}." for what, names in self.lost.items()]
        notes += self.remarks
        if len(self.categories) > 1:
            first = next(iter(self.categories))
            notes.append(f"An exam has one category, “{first}”. Each question's own is now a tag.")
        return notes

    def tag_note(self) -> str:
        return f"Kept as tags: {listed([*self.tagged])}." if self.tagged else ""

    def exam(self) -> Exam:
        passages, next_id = [], 1
        for read in self.passages:
            numbered, next_id = with_new_ids(read, next_id)
            passages.append(numbered)
        gaps = [gap for p in passages if task_of(p).response == "option" for gap in p.gaps]
        sizes = Counter(1 + len(gap.distractors) for gap in gaps if not gap.pending)
        usual = max(sizes, key=sizes.__getitem__, default=DEFAULT_OPTIONS)
        # A gap that has only right answers needs room for a wrong one.
        usual = max([usual, *(2 + len(gap.distractors) for gap in gaps if _is_all_right(gap))])
        exam = Exam(
            title=one_line(self.title),
            category=next(iter(self.categories), ""),
            options_per_gap=min(MAX_OPTIONS, max(MIN_OPTIONS, usual)),
            next_id=next_id,
            passages=tuple(passages),
        )
        return with_shared_tags(exam)


def _is_all_right(gap: Gap) -> bool:
    return all(one.right for one in gap.distractors)


def _where(names: Sequence[str]) -> str:
    return f", in {listed(names, _MOST_NAMED)}" if names else ""


@dataclass(frozen=True)
class Choices:
    """A gap's options, as a bank gives them."""

    options: Sequence[Option]
    marks: int = 1
    pending: bool = False
    """A model is to add distractors, if there are too few."""
    rejected: tuple[str, ...] = ()
    is_ordered: bool = True
    """The options are in the order that their writer saw, and not simply the key first."""
    is_fixed: bool = False
    """The bank says never to shuffle them."""
    is_own: bool = False
    """They come from our own mark or export, and are taken exactly as they are."""
    is_typed: bool = False
    """Students see none of them. They are the answers that the bank knows."""


def option(text: str, right: bool, feedback: str = "") -> Option:
    return Option(one_line(normalised(text)), "teacher", normalised(feedback).strip(), right)


def whole_marks(marks: float, lost: list[str]) -> int:
    kept = round(marks) if 1 <= marks <= MAX_MARKS else MAX_MARKS if marks > 1 else 1
    if abs(kept - marks) > 1e-4:
        lost.append(f"marks that are not a whole number from 1 to {MAX_MARKS} (now rounded)")
    return kept


def typed(answers: Sequence[Option], lost: list[str]) -> Choices:
    """A gap that students type into."""
    plain = []
    for one in sorted(answers, key=lambda one: not one.right):
        if re.search(r"(?<!\\)\*", one.text):  # Moodle's wildcard
            lost += ["the wildcard * in an answer"] * bool(one.right or one.feedback)
        elif one.right or one.feedback or one.text.strip("_"):  # underscores only widen the box
            plain.append(replace(one, text=one.text.replace("\\*", "*")))
    if not any(one.right for one in plain):  # the pattern is all that is known of the key
        plain[:0] = [replace(o, text=o.text.strip("* ")) for o in answers if o.right][:1]
    options = distinct(one for one in plain if one.text)
    lost += [f"answers after the first {MAX_OWN_OPTIONS}"] * (len(options) > MAX_OWN_OPTIONS)
    return Choices(options[:MAX_OWN_OPTIONS], is_own=True, is_typed=True)


def as_options(gap: Choices, lost: list[str]) -> Choices:
    """Make a typed gap one that a model will give distractors."""
    if not gap.is_typed:
        return gap
    lost.append("typing the answer (students now choose it from options)")
    options = gap.options
    spare = [one for one in options if one.right][1 + _MOST_ALSO_RIGHT :]
    if spare:
        lost.append("accepted answers after the third (they are never offered as wrong ones)")
    kept = [one for one in options if one not in spare]
    return Choices(kept, gap.marks, pending=True, rejected=tuple(one.text for one in spare))


def check(choices: Choices) -> None:
    """Raises unless the options can make a gap."""
    if not (key := next((one for one in choices.options if one.right), None)):
        raise NotCarriedError("no option is fully right")
    if not all(one.text for one in choices.options):
        raise NotCarriedError("an option has no text")
    if len(key.text) > MAX_KEY:
        raise NotCarriedError(f"its answer has over {MAX_KEY} characters")
    if len(choices.options) > MAX_OWN_OPTIONS:
        raise NotCarriedError(f"it has over {MAX_OWN_OPTIONS} options")
    if all(one.right for one in choices.options) and not (choices.pending or choices.is_typed):
        raise NotCarriedError("it has no wrong option")


def of_one_task(gaps: Sequence[Choices], lost: list[str]) -> Sequence[Choices]:
    """A passage has one task, so typed gaps that stand among others get options too."""
    return gaps if all(gap.is_typed for gap in gaps) else [as_options(gap, lost) for gap in gaps]


def passage(title: str, stretches: Sequence[str], gaps: Sequence[Choices]) -> Passage:
    """The first right option of each gap stands between two stretches of text."""
    gaps = of_one_task(gaps, [])
    parts = [normalised(stretches[0]).lstrip()]
    size, made = len(parts[0]), []
    for choices, stretch in zip(gaps, stretches[1:], strict=True):
        check(choices)
        others, is_fixed = _arranged(choices)
        is_fixed = is_fixed and len(others) > 1
        key = others.pop(place := next(n for n, one in enumerate(others) if one.right))
        gap = Gap("", size, size + len(key.text), tuple(others), key.feedback, choices.marks)
        gap = replace(gap, rejected=choices.rejected, key_place=place if is_fixed else None)
        made.append(replace(gap, pending=choices.pending and not is_fixed))
        parts.append(key.text + normalised(stretch))
        size += len(parts[-1])
    if not (text := "".join(parts).rstrip()) or size > MAX_PASSAGE:
        raise NotCarriedError(f"its text is empty, or has over {MAX_PASSAGE:,} characters")
    read = Passage(text, one_line(title), tuple(made))
    return replace(read, task=recognised(read)) if gaps and gaps[0].is_typed else read


def single_question(title: str, stretches: Sequence[str], choices: Choices) -> Passage:
    return replace(passage(title, stretches, [choices]), question=True)


def _arranged(choices: Choices) -> tuple[list[Option], bool]:
    """The options without labels and in their order, and whether that order must be kept."""
    options, is_ordered = list(choices.options), choices.is_ordered
    if choices.is_own:
        return options, choices.is_fixed
    if bare := labels.unlabelled([one.text for one in options]):
        pairs = sorted(zip(bare, options, strict=True), key=lambda pair: pair[0])
        options, is_ordered = [replace(one, text=text) for (_, text), one in pairs], True
    pointing = [one for one in options if labels.names_places(one.text)]
    # Where nearly every option is like "A and B", the letters are the stem's, and none is moved.
    if not 0 < len(pointing) <= len(options) - 2:
        return options, choices.is_fixed or bool(pointing)
    if not is_ordered or any(labels.is_misplaced(o.text, n) for n, o in enumerate(options)):
        plain = [one for one in options if one not in pointing]
        if not is_ordered and plain[0].right:  # or else the key would always be A
            plain.sort(key=lambda one: one.text)
        options = plain + pointing
    return options, True
