"""CLOTH (Xie et al. 2018): passages whose gaps and distractors teachers wrote."""

import json
import re
from collections import defaultdict
from pathlib import Path

from training.data.files import json_files, reading
from training.data.items import Item, join

# A question number hugs its gap; a number that belongs to the text stands two spaces away.
_GAP = re.compile(r"(?:(?<!\d)\d{1,2} ?)?_")
# CLOTH's makers filled in the gaps that had longer keys, and left two spaces on each side.
_FILLED_PHRASE = re.compile(r"(?<=[^_ ]  )[A-Za-z']+(?: [a-z']+){1,3}(?=  [^_ ])")


def read_cloth(source: Path, numbered: bool = True) -> dict[str, list[Item]]:
    """The items of each split, from the makers' folder or archive.

    CLOTH-F is CLOTH without the passages whose gaps are `numbered`.
    """
    splits: dict[str, list[Item]] = defaultdict(list)
    for path, content in json_files(source):
        split = next((part for part in path.parts if part in ("train", "valid", "test")), None)
        if split and not path.name.startswith("."):
            with reading(source / path):
                record = json.loads(content)
                item = _item(path.stem, record)
            # A few passages have no gap left.
            if item.words and (numbered or not re.search(r"\d ?_", record["article"])):
                splits[split].append(item)
    return {split: sorted(items, key=lambda item: item.id) for split, items in splits.items()}


def _item(name: str, record: dict) -> Item:
    keys, distractors = [], []
    for options, letter in zip(record["options"], record["answers"], strict=True):
        options = [option.strip() for option in options]
        keys.append(options.pop("ABCD".index(letter)))
        distractors.append(tuple(options))
    stretches = _even_spacing(_GAP.sub(" _ ", record["article"])).split("_")
    for index, key in enumerate(keys):
        article = "n " if key[:1].lower() in "aeiou" else " "
        stretches[index] = re.sub(r"(?<=\b[aA]) ?\(n\) $", article, stretches[index])
    phrases = tuple(_FILLED_PHRASE.findall(record["article"]))
    return Item(name, join(stretches, keys), tuple(distractors), phrases)


def _even_spacing(text: str) -> str:
    """CLOTH's spacing betrays its gaps, and looks like no text that a teacher brings."""
    text = re.sub(r"\s+", " ", text).strip()
    text = re.sub(r" (?=[.,;:!?)])", "", text)
    return re.sub(r"(?<=[a-z][,;:!?])(?=[A-Za-z])|(?<=[a-z]{2}\.)(?=[A-Z])", " ", text)
