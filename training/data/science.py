"""MCQ (Ren and Zhu 2021), MCQL (Liang et al. 2018) and SciQ (Welbl et al. 2017)."""

import json
import re
from collections import defaultdict
from pathlib import Path

from training.data.files import json_files, reading
from training.data.items import Item, question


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
            if split[0] == "test" or (item := item.without_catch_alls()).words[0]:
                splits[split[0]].append(item)
    return dict(splits)


def _item(name: str, record: dict) -> Item:
    if "question" in record:
        stem, key = record["question"], record["correct_answer"]
        distractors = [record[f"distractor{number}"] for number in (1, 2, 3)]
    else:
        stem, key, distractors = record["sentence"], record["answer"], record["distractors"]
    return question(name, stem, key, distractors, record.get("support", ""))
