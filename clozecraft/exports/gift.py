"""GIFT, which holds one gap to a question."""

import re
from collections.abc import Iterator

from clozecraft.exam.model import Exam
from clozecraft.exam.stems import question_stem
from clozecraft.exports import moodle_text as text
from clozecraft.exports.moodle import NAME_LIMIT, TAG_LIMIT
from clozecraft.exports.names import SIGNATURE, gap_suffix, passage_name
from clozecraft.text import one_line


def gift(exam: Exam) -> bytes:
    blocks = [f"// {SIGNATURE}"]
    if levels := [text.label(level, NAME_LIMIT) for level in exam.category.split("/") if level]:
        blocks.append("$CATEGORY: " + "/".join(["$course$", "top", *levels]))
    tags = " ".join("[tag:{}]".format(tag[:TAG_LIMIT].replace("]", r"\]")) for tag in exam.tags)

    def start(name: str, part: str, stem: str) -> str:
        label = _escaped(text.label(name, NAME_LIMIT - len(part)) + part)
        body = _escaped(text.paragraphs([stem], []))
        return f"// {tags}\n" * bool(tags) + f"::{label}::[html]{body}"

    for index, passage in enumerate(exam.passages):
        name = passage_name(exam, index)
        if not passage.gaps:  # there to be read
            blocks.append(start(name, "", passage.text))
        for number, gap in enumerate(passage.gaps, start=1):
            answers = "".join(
                f"{'=' if option.right else '~'}{_escaped(text.answer(one_line(option.text)))}"
                f"#{_escaped(text.answer(option.feedback))}\n"
                for option in passage.options(gap)
            )
            stem = start(name, gap_suffix(passage, number), question_stem(passage, gap))
            blocks.append(f"{stem} {{\n{answers}}}")
    return ("\n\n".join(blocks) + "\n").encode()


def notes(exam: Exam) -> Iterator[str]:
    if any(gap.marks != 1 for _, gap in exam.gaps()):
        yield "GIFT has no marks, so every gap is worth one. Set the others in the quiz."


def _escaped(html: str) -> str:
    return re.sub(r"[\\:#={}~]", r"\\\g<0>", html)
