"""Derives the tables of terms: `python -m training.taxonomy WORDNET_DICT_FOLDER`.

One has WordNet 3.0's nouns. The other is the corpus's families, packed for the language's use.
"""

import gzip
import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from backends.language.english.terms import families, taxonomy
from backends.language.english.words import zipf
from training.data.labelled import CORPUS
from training.wordnet import records

_NATURE_AND_PEOPLE = ("05", "18", "20")
_RAREST_OF_THOSE = 1.5
"""On the Zipf scale. WordNet has thousands of species and persons that no school teaches."""


def table(folder: Path) -> str:
    names: dict[str, list[str]] = {}
    fields_of, links = {}, defaultdict[tuple[str, str], list[str]](list)
    for fields in records(folder / "data.noun"):
        sense, end = fields[0], 4 + 2 * int(fields[3], 16)
        names[sense] = [word.replace("_", " ") for word in fields[4:end:2]]
        fields_of[sense] = fields[1]
        for at in range(end + 1, end + 1 + 4 * int(fields[end]), 4):
            links[sense, fields[at][0] if fields[at][0] in "@~" else fields[at]].append(
                fields[at + 1]
            )

    @cache
    def above(sense: str) -> frozenset[str]:
        return frozenset([sense]).union(*map(above, links[sense, "@"]))

    def is_taught(sense: str) -> bool:
        if any(name.startswith(("genus ", "family ", "order ")) for name in names[sense]):
            return False
        commonest = max(zipf(name.lower()) for name in names[sense])
        return fields_of[sense] not in _NATURE_AND_PEOPLE or commonest >= _RAREST_OF_THOSE

    sizes = Counter(wider for sense in filter(is_taught, names) for wider in above(sense))
    number = {sense: f"{n:x}" for n, sense in enumerate(s for s in names if s in sizes)}

    def numbered(senses: list[str]) -> str:
        return ",".join(number[sense] for sense in senses if sense in number)

    senses = [
        "\t".join(
            [
                f"{int(fields_of[sense])}\t{sizes[sense]}\t{';'.join(names[sense])}",
                *(numbered(links[sense, symbol]) for symbol in ("@", "~", "#p", "%p")),
            ]
        )
        for sense in number
    ]
    index = [
        f"{fields[0].replace('_', ' ')}\t{own}"
        for fields in records(folder / "index.noun")
        if (own := numbered(fields[-int(fields[2]) :]))
    ]
    plurals = ["\t".join(fields[:2]) for fields in records(folder / "noun.exc")]
    return "\n\n".join(map("\n".join, (senses, index, plurals)))


if __name__ == "__main__":
    taxonomy.TABLE.write_bytes(gzip.compress(table(Path(sys.argv[1])).encode(), mtime=0))
    families.PACKED.write_bytes(gzip.compress((CORPUS / "families.txt").read_bytes(), mtime=0))
