"""GIFT, which holds one gap to a question."""

import re
from collections.abc import Iterator, Sequence

from clozecraft.exam.model import MAX_TAG, Exam, Option, Passage
from clozecraft.exam.order import keeps_order
from clozecraft.exam.shuffling import shuffled_if_needed
from clozecraft.exports import moodle_text as text
from clozecraft.exports import task_notes
from clozecraft.exports.given import without_boxes
from clozecraft.exports.html import passage_html, stem_html, with_task_named
from clozecraft.exports.moodle import NAME_LIMIT
from clozecraft.exports.names import SIGNATURE, gap_suffix, passage_name
from clozecraft.exports.notes import gaps_where, one_gap_notes
from clozecraft.exports.typed_answers import literal
from clozecraft.tasks.registry import is_typed
from clozecraft.text import one_line


def gift(exam: Exam) -> bytes:
    exam = without_boxes(exam)
    # One gap that keeps its order has the quiz's shuffling turned off, so we shuffle the others.
    shuffled = shuffled_if_needed(exam)
    blocks = [f"// {SIGNATURE}"]
    if levels := [text.label(level, NAME_LIMIT) for level in exam.category.split("/") if level]:
        blocks.append("$CATEGORY: " + "/".join(["$course$", "top", *levels]))

    def start(index: int, part: str, stem: str) -> str:
        name, own = passage_name(exam, index), exam.tags_of(exam.passages[index])
        tags = " ".join("[tag:{}]".format(one_line(t)[:MAX_TAG].replace("]", r"\]")) for t in own)
        label = _escaped(text.label(name, NAME_LIMIT - len(part)) + part)
        return f"// {tags}\n" * bool(tags) + f"::{label}::[html]{_escaped(stem)}"

    for index, passage in enumerate(exam.passages):
        if not passage.gaps:  # there to be read
            blocks.append(start(index, "", passage_html(passage, text.GIFT, str)))
        for number, gap in enumerate(passage.gaps, start=1):
            if is_typed(passage):
                answers = _typed(passage, passage.options(gap))
            else:
                options = shuffled[gap.id] if shuffled else passage.options(gap)
                answers = "".join(_answer(passage, option) for option in options)
            body = with_task_named(stem_html(passage, gap, text.GIFT), passage, [gap], text.GIFT)
            stem = start(index, gap_suffix(passage, number), body)
            blocks.append(f"{stem} {{\n{answers}}}")
    return ("\n\n".join(blocks) + "\n").encode()


def notes(exam: Exam) -> Iterator[str]:
    yield from one_gap_notes(exam)
    yield from task_notes.no_box(exam)
    yield from task_notes.arrows(exam)
    if any(passage.pictures for passage in exam.passages):
        yield "GIFT cannot hold pictures, so only their captions are kept. Moodle XML can."
    if any(gap.marks != 1 for _, gap in exam.gaps()):
        yield "GIFT has no marks, so every gap is worth one. Set the others in the quiz."
    if fixed := gaps_where(exam, keeps_order):
        yield (
            f"GIFT cannot stop Moodle from shuffling the options of gap {fixed}. Turn off "
            "“Shuffle within questions” in the quiz, or export Moodle XML."
        )


def _answer(passage: Passage, option: Option) -> str:
    shown = (_escaped(text.answer(passage, s)) for s in (one_line(option.text), option.feedback))
    return f"{'=' if option.right else '~'}{'#'.join(shown)}\n"


def _typed(passage: Passage, options: Sequence[Option]) -> str:
    def line(option: Option) -> str:
        # A leading [ or % would be read as a format or a share of the mark.
        plain = "[moodle]" * option.text.startswith(("[", "%", "//")) + literal(option)
        feedback = text.answer(passage, option.feedback)
        return _escaped(plain) + f"#{_escaped(feedback)}" * bool(feedback) + "\n"

    # With both = and -> it would be a matching question, but a single answer needs no =.
    if "->" in options[0].text:
        return line(options[0])
    kept = (option for option in options if "->" not in option.text)
    return "".join(("=" if option.right else "=%0%") + line(option) for option in kept)


def _escaped(html: str) -> str:
    return re.sub(r"[\\:#={}~]", r"\\\g<0>", html)
