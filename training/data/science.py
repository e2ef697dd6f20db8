"""MCQ (Ren and Zhu 2021), MCQL (Liang et al. 2018) and SciQ (Welbl et al. 2017)."""

import json
import re
from collections import defaultdict
from pathlib import Path

from training.data.files import json_files, reading
from training.data.items import Item, join

_BLANK = re.compile(r"\*\*blank\*\*|_{2,}")
_NOT_A_WORD = re.compile(
    r"\b(all|none|both|neither|any) of\b|\b(above|both)\b|\b[a-d] (and|&) [a-d]\b"
)


def read_science(source: Path) -> dict[str, list[Item]]:
    """The items of each split, from a folder or archive with the split in each file's name."""
    splits: dict[str, list[Item]] = defaultdict(list)
    for path, content in json_files(source):
        if path.name.startswith(".") or not (split := re.search("train|valid|test", path.name)):
            continue
        with reading(source / path):
            records = list(json.loads(content))
        for number, record in enumerate(records, start=1):
            with reading(f"{source / path}, record {number},"):
                item = _item(f"{source.name}-{split[0]}-{number}", record)
            # A test set is scored whole, as published.
            if split[0] == "test" or (item := _without_catch_alls(item)).words[0]:
                splits[split[0]].append(item)
    return dict(splits)


def _item(name: str, record: dict) -> Item:
    if "question" in record:
        stem, key = record["question"], record["correct_answer"]
        distractors = [record[f"distractor{number}"] for number in (1, 2, 3)]
    else:
        stem, key, distractors = record["sentence"], record["answer"], record["distractors"]
    stem = re.sub(r" (?=[.,;:!?]|'s\b)", "", " ".join(stem.split()))
    # A question has no gap, so its answer follows it.
    stretches = _BLANK.split(stem, maxsplit=1) if _BLANK.search(stem) else [stem + " ", "."]
    return Item(name, join(stretches, [key.strip()]), (tuple(d.strip() for d in distractors),))


def _without_catch_alls(item: Item) -> Item:
    """Options such as "all of the above" cannot stand in a gap."""
    key = item.cloze.keys[0]
    usable = key and not _NOT_A_WORD.search(key.lower())
    words = [word for word in item.words[0] if word and not _NOT_A_WORD.search(word.lower())]
    return Item(item.id, item.cloze, (tuple(words) if usable else (),))
