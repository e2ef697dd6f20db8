"""Typed answers in Moodle's syntax. Unlike options, they are decoded once and compared as text."""

import re

from clozecraft.exam.model import Gap, Option, Passage
from clozecraft.exports import moodle_text as text
from clozecraft.tasks.open import whole_word
from clozecraft.text import one_line

_NARROWEST, _NARROWEST_IN_A_WORD = 12, 6


def literal(option: Option) -> str:
    """A bare star would stand for any text."""
    return one_line(option.text).replace("*", "\\*")


def padding(passage: Passage) -> str:
    """Return a wrong answer that makes every box as wide, so that none tells its key's length."""
    is_in_words = all(whole_word(passage.text, gap.span) != gap.span for gap in passage.gaps)
    lengths = (len(literal(option)) for gap in passage.gaps for option in passage.options(gap))
    return "_" * max(_NARROWEST_IN_A_WORD if is_in_words else _NARROWEST, *lengths)


def embedded(passage: Passage, gap: Gap, pad: str) -> str:
    """Return the gap of a cloze question. Moodle shows the first answer as the right one."""
    listed = [
        "=" * option.right
        + _encoded(option)
        + ("#" + text.in_gap(text.lines(option.feedback)) if option.feedback else "")
        for option in passage.options(gap)
    ]
    return f"{{{gap.marks}:SHORTANSWER:{'~'.join([*listed, pad])}}}"


def _encoded(option: Option) -> str:
    guarded = re.sub(r"\\(?=[}#])", r"\\\\", literal(option))
    return re.sub(r"[&<>{}~#\\=%$]", lambda found: f"&#{ord(found[0])};", guarded)
