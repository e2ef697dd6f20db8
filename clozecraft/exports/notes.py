"""Warnings that several formats share, on what they cannot carry as it is."""

from collections.abc import Callable, Iterator

from clozecraft.exam.formatting import TEX
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.exam.order import names_letters
from clozecraft.exam.stems import question_stem
from clozecraft.tasks.registry import is_typed
from clozecraft.text import listed, one_line, words


def gaps_where(exam: Exam, is_meant: Callable[[Passage, Gap], bool]) -> str:
    """Return their numbers, listed for a message, or ""."""
    return listed([str(n) for n, asked in enumerate(exam.gaps(), start=1) if is_meant(*asked)])


def shown_keys(exam: Exam) -> Iterator[str]:
    """For formats with a question to each gap, whose stems hide the gaps but not their words."""
    shown = [f"“{one_line(key)}”" for passage in exam.passages for key in _shown_keys(passage)]
    if shown:
        yield (
            f"A question's stem shows a key, because it recurs in the text: {listed(shown)}. "
            "Reword the text, or make a gap there too."
        )


def unlettered(exam: Exam) -> Iterator[str]:
    """For formats with drop-downs."""
    if numbers := gaps_where(exam, _names_others):
        yield (
            f"An option names others by letter in gap {numbers}. They keep their order, "
            "but a drop-down shows no letters."
        )


def _shown_keys(passage: Passage) -> list[str]:
    if is_typed(passage):  # grammar words and halves of words always recur
        return []
    stems = "\n".join(_spaced(question_stem(passage, gap)) for gap in passage.gaps)
    keys = dict.fromkeys(map(passage.key, passage.gaps))
    return [key for key in keys if words(key) and _spaced(key) in stems]


def _spaced(text: str) -> str:
    """Its words with a space on each side, so that only whole words match."""
    return f" {' '.join(text[start:end] for start, end in words(text))} ".casefold()


def formulas_in_options(exam: Exam) -> Iterator[str]:
    """For formats with drop-downs."""
    if numbers := gaps_where(exam, _offers_formula):
        yield (
            f"A drop-down cannot typeset the formulas among the options of gap {numbers}. "
            "Moodle's multichoice layout and paper can."
        )


def drop_down_notes(exam: Exam) -> Iterator[str]:
    yield from unlettered(exam)
    yield from formulas_in_options(exam)


def one_gap_notes(exam: Exam) -> Iterator[str]:
    """For formats with a question to each gap."""
    yield from shown_keys(exam)
    if any(passage.example and passage.gaps for passage in exam.passages):
        yield "With a question to each gap, an example shows only in the questions next to it."
    if any(map(_has_unseen_picture, exam.passages)):
        yield "With a question to each gap, a picture that is far from every gap is left out."
    if numbers := gaps_where(exam, _touches_underscore):
        yield (
            f"An underscore beside gap {numbers} runs into its blank, so students and "
            "`import` will miss it. Moodle's cloze layout keeps it."
        )


def json_notes(exam: Exam) -> Iterator[str]:
    if any(passage.styles or passage.pictures for passage in exam.passages):
        yield "JSON has plain text, without its formatting and pictures."


def _names_others(passage: Passage, gap: Gap) -> bool:
    return any(names_letters(option.text) for option in passage.options(gap))


def _offers_formula(passage: Passage, gap: Gap) -> bool:
    return passage.formulas and any(TEX.search(option.text) for option in passage.options(gap))


def _touches_underscore(passage: Passage, gap: Gap) -> bool:
    return passage.text.endswith("_", 0, gap.start) or passage.text.startswith("_", gap.end)


def _has_unseen_picture(passage: Passage) -> bool:
    if not (passage.pictures and passage.gaps):
        return False
    stems = "".join(question_stem(passage, gap) for gap in passage.gaps)
    return any(picture.marker not in stems for picture in passage.pictures)
