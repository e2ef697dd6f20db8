"""Our own corpus: passages with labelled candidates, word lists, and families of school terms."""

import json
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from backends.interface import Cloze, Span
from training.data.files import read_bytes, reading
from training.data.items import Item

CORPUS = Path(__file__).parents[1] / "corpus"
HELD_OUT_ONE_IN = 8
LABELS = ("right", "tempting", "easy")


@dataclass(frozen=True)
class LabelledGap:
    labels: dict[str, str]
    """For each candidate, one of `LABELS`."""
    written: tuple[str, ...]
    """The distractors that were written freely. A gap that cannot be asked fairly may have none."""

    def having(self, label: str) -> list[str]:
        return [word for word, own in self.labels.items() if own == label]


@dataclass(frozen=True)
class LabelledPassage:
    id: str
    cloze: Cloze
    gaps: tuple[LabelledGap, ...]
    level: str = ""

    @property
    def lot(self) -> int:
        """A number by which to split a corpus. A text that was labelled twice has one lot."""
        return zlib.crc32(self.cloze.text.encode())

    @property
    def item(self) -> Item:
        """The gaps that have written distractors, as any other data set gives them."""
        whole = Item(self.id, self.cloze, tuple(gap.written for gap in self.gaps))
        return whole.only([number for number, gap in enumerate(self.gaps) if gap.written])


@dataclass(frozen=True)
class WordList:
    """The words to set against one sense of a headword, best first."""

    headword: str
    word_class: str
    phrase: str
    words: tuple[str, ...]

    @property
    def item(self) -> Item:
        found = re.search(rf"(?<!\w){re.escape(self.headword)}(?!\w)", self.phrase, re.IGNORECASE)
        text, span = self.phrase, found.span() if found else (0, len(self.headword))
        return Item(
            self.headword, Cloze(text if found else self.headword, (Span(*span),)), (self.words,)
        )


def read_labelled(path: Path) -> list[LabelledPassage]:
    """From one JSONL file, or from all those of a folder."""
    passages = []
    for file in sorted(path.glob("*.jsonl")) if path.is_dir() else [path]:
        with reading(file):
            for number, line in enumerate(read_bytes(file).splitlines(), start=1):
                record = json.loads(line)
                spans = tuple(Span(gap["start"], gap["end"]) for gap in record["gaps"])
                gaps = tuple(
                    LabelledGap(
                        {word: label for label in LABELS for word in gap[label]},
                        tuple(gap["written"]),
                    )
                    for gap in record["gaps"]
                )
                name = record.get("id", f"{file.stem}:{number}")
                cloze = Cloze(record["text"], spans)
                passages.append(LabelledPassage(name, cloze, gaps, record.get("level", "")))
    return passages


def read_splits(folder: Path) -> dict[str, list[LabelledPassage]]:
    splits: dict[str, list[LabelledPassage]] = {"train": [], "valid": []}
    for passage in read_labelled(folder):
        splits["train" if passage.lot % HELD_OUT_ONE_IN else "valid"].append(passage)
    return splits


def read_lists(folder: Path) -> list[WordList]:
    with reading(path := folder / "lists.txt"):
        return [
            WordList(headword, word_class, phrase, tuple(words.split(",")))
            for headword, word_class, phrase, words in _fields(path)
        ]


def read_families(folder: Path) -> list[tuple[str, ...]]:
    """Terms of one kind, any of which may be set against any other."""
    with reading(path := folder / "families.txt"):
        return [tuple(terms.split(";")) for _subject, _kind, terms in _fields(path)]


def _fields(path: Path) -> list[list[str]]:
    return [line.split("|") for line in read_bytes(path).decode().splitlines()]
