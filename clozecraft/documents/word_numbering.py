"""The numbers and letters that Word puts before the items of a list. They are not in its text."""

import re
from typing import Any

from clozecraft.documents.rendered import list_label

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_STYLES = {"lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}


class Numbering:
    """Counts the items, so it must be shown every paragraph, in order."""

    def __init__(self, document: Any) -> None:
        parts = [r.target_part for r in document.part.rels.values() if _is_numbering(r)]
        self._lists = {n.get(f"{_W}numId"): n for p in parts for n in p.element.iter(f"{_W}num")}
        self._designs = {
            design.get(f"{_W}abstractNumId"): design
            for part in parts
            for design in part.element.iter(f"{_W}abstractNum")
        }
        self._counts: dict[str, dict[int, int]] = {}
        self._begun: set[tuple[str, int]] = set()

    def label(self, paragraph: Any, style: Any) -> str:
        """Such as "2." or "•", and empty for a paragraph that is in no list."""
        holders = [paragraph, *([] if style is None else [style.element])]
        name = next(filter(None, (_value(h, "pPr", "numPr", "numId") for h in holders)), "")
        if name not in self._lists:
            return ""
        depth = int(next(filter(None, (_value(h, "pPr", "numPr", "ilvl") for h in holders)), 0))
        own = self._lists[name]
        design = _value(own, "abstractNumId")
        levels = {
            int(level.get(f"{_W}ilvl")): level
            for holder in (self._designs.get(design, own), own)
            for level in holder.iter(f"{_W}lvl")
        }
        if depth not in levels or _value(levels[depth], "numFmt") == "bullet":
            return "•"
        # Lists of one design number on from each other, unless one says where it starts.
        counts = self._counts.setdefault(design, {})
        restart = _value(own, f"lvlOverride[@{_W}ilvl='{depth}']", "startOverride")
        if depth not in counts or (restart and (name, depth) not in self._begun):
            counts[depth] = int(restart or _value(levels[depth], "start") or 1) - 1
        self._begun.add((name, depth))
        counts[depth] += 1
        for deeper in [level for level in counts if level > depth]:
            del counts[deeper]

        def shown(place: re.Match[str]) -> str:
            level = int(place[1]) - 1
            kind = _value(levels[level], "numFmt") if level in levels else ""
            return list_label(counts.get(level, 1), _STYLES.get(kind, "1"))

        return re.sub(r"%(\d)", shown, _value(levels[depth], "lvlText"))


def _is_numbering(relation: Any) -> bool:
    return relation.reltype.endswith("/numbering") and not relation.is_external


def _value(element: Any, *path: str) -> str:
    found = element.find("/".join(_W + step for step in path))
    return "" if found is None else found.get(f"{_W}val", "")
