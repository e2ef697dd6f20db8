"""Reads the files whose terms may serve as options: a chapter, a syllabus or a bank."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.banks.reading import SUFFIXES, read_any
from clozecraft.documents.reading import read_passage
from clozecraft.exam import storage
from clozecraft.exam.model import Passage

MAX_FILES, MAX_TEXT = 100, 10**6


def read_texts(files: Sequence[Path]) -> tuple[str, ...]:
    """Return each file's text, with its titles and its questions' options."""
    texts: list[str] = []
    for file in dict.fromkeys(files):
        texts.append("\n".join(line for passage in _passages(file) for line in _lines(passage)))
        if len(files) > MAX_FILES or sum(map(len, texts)) > MAX_TEXT:
            raise ClozecraftError(
                f"--source takes {MAX_FILES} files and {MAX_TEXT:,} characters at most. "
                "Name only the chapters that the exam is about."
            )
    return tuple(texts)


def _passages(file: Path) -> Sequence[Passage]:
    if file.suffix.lower() == ".cloze":
        return storage.load(file).passages
    # A chapter's own exercises are text like the rest of it, and no worksheet to be taken apart.
    return read_any(file).passages if file.suffix.lower() in SUFFIXES else [read_passage(file)]


def _lines(passage: Passage) -> Iterator[str]:
    yield from (passage.title, passage.text)
    yield from (option.text for gap in passage.gaps for option in gap.distractors)
