"""An exam as the writers of every format get it."""

from dataclasses import replace

from backends.interface import Span
from clozecraft.exam.cues import spliced, with_cues_shown
from clozecraft.exam.fixed_order import as_ordered
from clozecraft.exam.formatting import Hole, Inline, Paragraph, Run
from clozecraft.exam.model import Exam, Passage
from clozecraft.tasks.bank.box import with_box_as_options
from clozecraft.tasks.open import whole_word
from clozecraft.tasks.registry import as_given, has_box, is_typed


def for_students(exam: Exam) -> Exam:
    """Return it with its options in order, and its gaps as each task gives them."""
    return replace(as_given(as_ordered(exam)), setup=exam.setup)


def with_cues_in_text(exam: Exam) -> Exam:
    return replace(exam, passages=tuple(map(with_cues_shown, exam.passages)))


def with_example_numbered(passage: Passage) -> Passage:
    """For plain text: write "(0)" before the example's word, and brackets around its answer."""
    if not (example := passage.example):
        return passage
    # In a C-test the letters that are given stand between the number and the answer.
    word = whole_word(passage.text, example.span).start if is_typed(passage) else example.start
    start = max([word, *(gap.end for gap in passage.gaps if gap.end <= example.start)])
    shown = f"(0) {passage.text[start : example.start]}[{passage.key(example)}]"
    return spliced(replace(passage, example=None), [(Span(start, example.end), shown)])


def without_boxes(exam: Exam) -> Exam:
    """For a format that has no word bank: each gap lists the whole box."""
    passages = (with_box_as_options(p) if has_box(p) else p for p in exam.passages)
    return replace(exam, passages=tuple(passages))


def with_stems(passage: Passage, paragraph: Paragraph) -> Paragraph:
    """Give each typed gap the letters of its word that stand before it, to keep them together."""
    pieces: list[Inline | Hole] = []
    for piece in paragraph.pieces if is_typed(passage) else ():
        if isinstance(piece, Hole) and pieces and isinstance(last := pieces[-1], Run):
            size = piece.gap.start - whole_word(passage.text, piece.gap.span).start
            cut = max(0, len(last.text) - size)
            pieces[-1:] = [replace(last, text=last.text[:cut])] * bool(cut)
            piece = replace(piece, stem=last.text[cut:])
        pieces.append(piece)
    return replace(paragraph, pieces=pieces) if pieces else paragraph
