"""What could not be put on paper as it was meant."""

from collections.abc import Iterator

from clozecraft.exam.formatting import Formula, inline, paragraphs
from clozecraft.exam.model import Exam, Passage
from clozecraft.exports.paper.formulas import parsed
from clozecraft.exports.paper.labels import language_for, translations
from clozecraft.text import listed


def paper_notes(exam: Exam) -> Iterator[str]:
    language = language_for(exam, exam.passages) if exam.passages else "en"
    if language not in (*translations(), "und") and not exam.setup.labels:
        yield (
            f"There are no labels in the language “{language}”, so they are in English. Word them "
            "yourself with --label, or in the editor's sheet setup."
        )
    formulas = (one for passage in exam.passages if passage.formulas for one in _formulas(passage))
    if typed := [*dict.fromkeys(one.typed[:60] for one in formulas if not parsed(one.tex))]:
        yield f"These formulas could not be typeset, and are printed as typed: {listed(typed, 5)}."


def _formulas(passage: Passage) -> list[Formula]:
    options = [option for gap in passage.gaps for option in passage.options(gap)]
    texts = [passage.instructions, *(text for one in options for text in (one.text, one.feedback))]
    pieces = [piece for paragraph in paragraphs(passage) for piece in paragraph.pieces]
    pieces += [piece for text in texts for piece in inline(passage, text)]
    return [piece for piece in pieces if isinstance(piece, Formula)]
