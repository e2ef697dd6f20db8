"""What a Text2Text model is asked, for training and inference alike."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from pathlib import Path
from string import Template
from typing import NamedTuple

from pydantic import BaseModel, Field, ValidationError

from backends.errors import BackendError
from backends.interface import Cloze, Span
from backends.language.sentences import context, dictionary_form

FILE = "prompt.json"
BLANK = "_"
_EACH_SIDE = 400
"""Characters of context at most, however long the sentences are."""
_PASSAGE_CHARACTERS, _PASSAGE_GAPS, _PASSAGE_CANDIDATES = 1600, 20, 160


class Context(StrEnum):
    SENTENCE = "sentence"
    THREE = "three"
    PASSAGE = "passage"


class Target(StrEnum):
    ROW = "row"
    """The paper's: all of a gap's distractors, one after another."""
    SINGLE = "single"
    """One distractor, so that the best beams are the list."""


class Question(NamedTuple):
    source: str
    gaps: range
    """Which of the passage's gaps it asks about."""


class Prompt(BaseModel, frozen=True, extra="forbid"):
    """It is saved with a trained model, wording included, and inference has no other."""

    context: Context = Context.SENTENCE
    target: Target = Target.SINGLE
    candidates: int = Field(default=0, ge=0)
    """How many of `cgr`'s candidates follow the key."""
    candidates_from: str | None = None
    """The model that `cgr` runs for them. None is the bundled one."""
    wording: str = "distractors: $stem answer: $key"
    candidates_wording: str = " candidates: $candidates"

    def questions(self, cloze: Cloze, candidates: Sequence[Sequence[str]]) -> list[Question]:
        """`candidates` has a list for each gap, or is empty."""
        questions = []
        for gaps in self._groups(cloze):
            spans = cloze.gaps[gaps.start : gaps.stop]
            labels = [self.label(position) for position in range(len(gaps))]
            keys = [dictionary_form(cloze.text, span) for span in spans]
            source = Template(self.wording).safe_substitute(
                stem=self.stem(cloze.text, spans, [f"{label} {BLANK}" for label in labels]),
                key=_labelled(labels, keys),
            )
            if candidates:
                lists = [", ".join(candidates[gap][: self.candidates]) for gap in gaps]
                source += Template(self.candidates_wording).safe_substitute(
                    candidates=_labelled(labels, lists)
                )
            questions.append(Question(source, gaps))
        return questions

    def label(self, position: int) -> str:
        """What names a gap among the others of its question."""
        return f"({position + 1})" if self.context == Context.PASSAGE else ""

    def stem(self, text: str, spans: Sequence[Span], fillers: Sequence[str]) -> str:
        """The context of the gaps, with each one's filler in place of its key."""
        inner = Span(spans[0].start, spans[-1].end)
        start, end = context(text, inner, neighbours=list(Context).index(self.context))
        start, end = max(start, inner.start - _EACH_SIDE), min(end, inner.end + _EACH_SIDE)
        edges = [start, *(edge for span in spans for edge in span), end]
        stretches = [text[a:b] for a, b in zip(edges[::2], edges[1::2], strict=True)]
        parts = [
            stretch.replace(BLANK, " ") + filler.strip()
            for stretch, filler in zip(stretches, [*fillers, ""], strict=True)
        ]
        return re.sub(r"\s+", " ", "".join(parts)).strip()

    def _groups(self, cloze: Cloze) -> Iterator[range]:
        most = 1
        if self.context == Context.PASSAGE:
            most = min(_PASSAGE_GAPS, _PASSAGE_CANDIDATES // max(1, self.candidates))
        first = 0
        for index, gap in enumerate(cloze.gaps):
            too_far = gap.end - cloze.gaps[first].start > _PASSAGE_CHARACTERS
            if index > first and (index - first >= most or too_far):
                yield range(first, index)
                first = index
        if cloze.gaps:
            yield range(first, len(cloze.gaps))

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")


def read_prompt(folder: Path) -> Prompt:
    try:
        return Prompt.model_validate_json((folder / FILE).read_bytes())
    except (OSError, ValidationError) as error:
        raise BackendError(
            f"{folder / FILE} is missing or damaged. Train or install the model again."
        ) from error


def _labelled(labels: Sequence[str], texts: Sequence[str]) -> str:
    return " ".join(f"{label} {text}".strip() for label, text in zip(labels, texts, strict=True))
