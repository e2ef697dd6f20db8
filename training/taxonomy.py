"""Derives the tables of terms: `python -m training.taxonomy [WORDNET_DICT_FOLDER]`.

It packs the corpus's families and term lists for the language's use, and with a folder the nouns
of WordNet 3.0.
"""

import gzip
import sys
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from backends.language.english.terms import families, lists, taxonomy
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


def packed_lists() -> str:
    rows = (CORPUS / "terms" / "lists.txt").read_text(encoding="utf-8").splitlines()
    index = defaultdict[str, tuple[list[str], list[str]]](lambda: ([], []))
    for number, one in enumerate(map(lists.parsed, rows)):
        for column, entries in enumerate((sorted(one.names), one.wrong)):
            for own in entries:
                index[lists.index_key(own)][column].append(f"{number:x}")
    places = ("\t".join([own, *map(",".join, index[own])]) for own in sorted(index))
    return "\n\n".join(map("\n".join, (rows, places)))


def _pack(path: Path, text: str) -> None:
    path.write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    for folder in sys.argv[1:]:
        _pack(taxonomy.TABLE, table(Path(folder)))
    _pack(families.PACKED, (CORPUS / "families.txt").read_text(encoding="utf-8"))
    _pack(lists.PACKED, packed_lists())
