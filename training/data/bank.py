"""A teacher's own questions: exams, marked passages, and any bank that can be imported."""

from collections.abc import Sequence
from pathlib import Path

from backends.errors import ClozecraftError
from backends.language.spelling import fold
from clozecraft.banks import reading
from clozecraft.exam import storage
from clozecraft.exam.model import Gap, Passage
from training.data.items import Item, Review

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
    bank = reading.read_any(path, limit=MAX_BYTES)
    for place, reason in bank.skipped:
        raise ClozecraftError(
            f"{path}, {place}: {reason}. Mend it, or train on the exam that `clozecraft import` "
            "makes of the other questions."
        )
    return bank.passages


def _item(path: Path, passage: Passage) -> Item:
    words = tuple(_distractors(passage, gap) for gap in passage.gaps)
    reviews = tuple(map(_review, passage.gaps))
    item = Item(path.stem, passage.cloze, words, own=True, reviews=reviews)
    return item.only([number for number, options in enumerate(words) if options])


def _distractors(passage: Passage, gap: Gap) -> tuple[str, ...]:
    """Those that the teacher typed or swapped in come first."""
    options = sorted(gap.distractors, key=lambda option: option.origin == "model")
    wrong = dict.fromkeys(option.text for option in options if not option.right)
    return tuple(word for word in wrong if fold(word) != fold(passage.key(gap)))


def _review(gap: Gap) -> Review:
    return Review(
        left=tuple(o.text for o in gap.distractors if o.origin == "model" and not o.right),
        rejected=gap.rejected,
        accepted=tuple(option.text for option in gap.distractors if option.right),
    )
