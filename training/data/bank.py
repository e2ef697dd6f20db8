"""A teacher's own questions: exams, marked passages, and any bank that can be imported."""

from collections.abc import Sequence
from pathlib import Path

from backends.english.spelling import fold
from backends.errors import ClozecraftError
from clozecraft.banks import reading
from clozecraft.documents.reading import read_passage
from clozecraft.exam import storage
from clozecraft.exam.model import Passage
from training.data.items import Item

MAX_BYTES = 200 * 10**6
_IN_A_FOLDER = (storage.SUFFIX, ".jsonl", ".csv")


def read_bank(source: Path) -> list[Item]:
    """From one file, or from the exams and banks under a folder."""
    paths = [source]
    if source.is_dir():
        found = sorted(source.rglob("*"))
        paths = [p for p in found if p.suffix.lower() in _IN_A_FOLDER and p.name[0] not in ".~"]
    items = [_item(path, passage) for path in paths for passage in _passages(path)]
    if not (items := [item for item in items if item.words]):
        raise ClozecraftError(f"{source} has no question with a stem, an answer and distractors.")
    return items


def _passages(path: Path) -> Sequence[Passage]:
    if path.suffix.lower() == storage.SUFFIX:
        return storage.load(path).passages
    if path.suffix.lower() not in reading.SUFFIXES:
        return [read_passage(path)]
    bank = reading.read_bank(path, MAX_BYTES)
    for place, reason in bank.skipped:
        raise ClozecraftError(
            f"{path}, {place}: {reason}. Mend it, or train on the exam that `clozecraft import` "
            "makes of the other questions."
        )
    return bank.passages


def _item(path: Path, passage: Passage) -> Item:
    words = []
    for gap in passage.gaps:
        wrong = (option.text for option in gap.distractors if not option.right)
        words.append(tuple(w for w in dict.fromkeys(wrong) if fold(w) != fold(passage.key(gap))))
    item = Item(path.stem, passage.cloze, tuple(words), own=True)
    return item.only([number for number, options in enumerate(words) if options])
