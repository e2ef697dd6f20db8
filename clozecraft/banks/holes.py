"""Lays out a passage whose gaps another reader has found, together with any [[marks]] in it."""

from collections.abc import Sequence
from dataclasses import replace

from backends.interface import Span
from clozecraft.banks import bank as banks
from clozecraft.banks.bank import HOLE, Choices, NotCarriedError
from clozecraft.documents.reading import parse_passage
from clozecraft.exam.model import MAX_KEY, Passage
from clozecraft.exam.stems import stretches


def hole(width: int) -> str:
    """A mark that holds a gap's place. It is as wide as what it replaces, and starts like a word,
    because wrapped lines are known by their length and by how the next one starts."""
    return f"[[x{HOLE * min(max(1, width - 5), MAX_KEY - 1)}]]"


def filled(text: str, gaps: Sequence[Choices], source: str) -> Passage:
    """The passage, with one of `gaps` in each hole."""
    laid_out = parse_passage(text, source)
    is_hole = [HOLE in key for key in laid_out.cloze.keys]
    if sum(is_hole) != len(gaps):
        raise NotCarriedError("a gap stands inside brackets that make another")
    found = iter(gaps)
    choices = [
        next(found) if at_hole else Choices(laid_out.options(gap), pending=True, is_own=True)
        for gap, at_hole in zip(laid_out.gaps, is_hole, strict=True)
    ]
    between = stretches(laid_out, Span(0, len(laid_out.text)))
    return replace(banks.passage("", between, choices), title=laid_out.title)
