"""RACE (Lai et al. 2017): reading questions that teachers wrote, each with its article."""

import json
import re
from collections import defaultdict
from pathlib import Path

from training.data.files import json_files, reading
from training.data.items import Item, question

_SPLITS = {"train": "train", "dev": "valid", "test": "test"}


def read_race(source: Path) -> dict[str, list[Item]]:
    """The items of each split, from the makers' folder or archive."""
    splits: dict[str, list[Item]] = defaultdict(list)
    for path, content in json_files(source, ".txt"):
        split = next((_SPLITS[part] for part in path.parts if part in _SPLITS), None)
        if not split or path.name.startswith("."):
            continue
        with reading(source / path):
            record = json.loads(content)
            asked = zip(record["questions"], record["options"], record["answers"], strict=True)
            for number, (stem, listed, letter) in enumerate(asked, start=1):
                options = [" ".join(option.split()).rstrip(".") for option in listed]
                key = options.pop("ABCD".index(letter))
                name = f"{record['id']}-{number}"
                item = question(name, re.sub(r"_+", "__", stem), key, options, record["article"])
                if (item := item.without_catch_alls()).words[0]:
                    splits[split].append(item)
    return {split: sorted(items, key=lambda item: item.id) for split, items in splits.items()}
