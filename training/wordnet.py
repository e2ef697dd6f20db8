"""Derives the table of word links from WordNet 3.0: `python -m training.wordnet DICT_FOLDER`."""

import gzip
import re
import sys
from collections import defaultdict
from pathlib import Path

from backends.language.english.wordnet import TABLE
from backends.language.english.words import is_phrasal_verb, zipf

FILES = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
_ONE_STEP = {"@", "@i", "&", "^", "$"}  # hypernym, instance of, similar to, see also, verb group

Sense = tuple[str, str]


def table(folder: Path) -> str:
    members: dict[Sense, list[str]] = {}
    pointers: dict[Sense, list[list[str]]] = {}
    for letter, name in FILES.items():
        for fields in records(folder / f"data.{name}"):
            end = 4 + 2 * int(fields[3], 16)
            sense = (letter, fields[0])
            members[sense] = [lemma_of(word) for word in fields[4:end:2]]
            starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
            pointers[sense] = [fields[start : start + 4] for start in starts]
    number = {sense: f"{index:x}" for index, sense in enumerate(members)}

    columns: dict[str, list[set[str]]] = defaultdict(lambda: [set(), set(), set()])
    for letter, name in FILES.items():
        for fields in records(folder / f"index.{name}"):
            lemma = lemma_of(fields[0])
            if zipf(lemma) < 2 or (" " in lemma and not (letter == "v" and is_phrasal_verb(lemma))):
                continue
            senses, near, antonyms = columns[lemma]
            for rank, offset in enumerate(fields[-int(fields[2]) :]):
                senses.add(f"{number[letter, offset]}:{rank}")
                for symbol, target_offset, target_letter, _ in pointers[letter, offset]:
                    target = (target_letter.replace("s", "a"), target_offset)
                    if symbol in _ONE_STEP and rank < 6:
                        near.add(number[target])
                    elif symbol == "!":
                        antonyms.update(members[target])
    return "".join(
        "\t".join([lemma, *(",".join(sorted(column)) for column in columns[lemma])]) + "\n"
        for lemma in sorted(columns)
    )


def records(path: Path) -> list[list[str]]:
    lines = path.read_text(encoding="latin-1").splitlines()
    return [line.split() for line in lines if not line.startswith(" ")]


def lemma_of(word: str) -> str:
    return re.sub(r"\(\w+\)$", "", word).replace("_", " ").lower()


if __name__ == "__main__":
    TABLE.write_bytes(gzip.compress(table(Path(sys.argv[1])).encode(), mtime=0))
