"""The corpus's subject terms: textbook sections and review questions, with labelled candidates."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path

from training.data.files import read_bytes
from training.data.labelled import CORPUS, HELD_OUT_ONE_IN, LabelledPassage, read_labelled

TERMS = CORPUS / "terms"


@dataclass(frozen=True)
class TermPassage:
    passage: LabelledPassage
    kind: str
    """`marked` for a section's bold terms, `automatic` for others, or `question`."""
    section: str
    """Its own text, or the one that the question is about."""

    @property
    def is_held_out(self) -> bool:
        return not zlib.crc32(self.section.encode()) % HELD_OUT_ONE_IN


def read_term_passages(folder: Path = TERMS) -> list[TermPassage]:
    """A question follows its section in the file."""
    found, section = [], ""
    for file in sorted(folder.glob("*.jsonl")):
        kinds = (json.loads(line)["kind"] for line in read_bytes(file).splitlines())
        for passage, kind in zip(read_labelled(file), kinds, strict=True):
            section = section if kind == "question" else passage.cloze.text
            found.append(TermPassage(passage, kind, section))
    return found
