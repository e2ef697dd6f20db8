"""The pictures inside a Word document. One that is only linked is never fetched."""

from collections.abc import Iterator
from typing import Any

from clozecraft.documents.pictures import Album, PictureError, Shown
from clozecraft.exam.looks import Picture

_PICTURES = (
    ".//*[local-name()='blip' or local-name()='imagedata']"
    "[not(ancestor::*[local-name()='Fallback' or local-name()='object'])]"
)
_UNITS_PER_POINT, _WHOLE = 12_700, 100_000


class WordPictures:
    def __init__(self, document: Any, lost: list[str]) -> None:
        self._relations, self._lost, self._album = document.part.rels, lost, Album()
        self.found: list[Picture] = []
        self.has_failed = False

    def markers(self, run: Any) -> Iterator[str]:
        has_drawing = any(child.tag.endswith(("drawing", "pict", "Content")) for child in run)
        for element in run.xpath(_PICTURES) if has_drawing else ():
            if next(element.iterancestors(run.tag)) is not run:  # it is in a text box
                continue
            try:
                self.found.append(self._album.add(self._data(element), _shown(element)))
                yield self.found[-1].marker
            except PictureError as error:
                self._lost.append(str(error))
                self.has_failed = True

    def _data(self, element: Any) -> bytes:
        names = (value for name, value in element.items() if name.endswith(("}embed", "}id")))
        relation = self._relations.get(next(names, ""))
        if relation is None or relation.is_external:
            raise PictureError("pictures that are linked, and not in the file")
        return bytes(relation.target_part.blob)


def _shown(element: Any) -> Shown:
    def value(holder: Any, path: str, name: str) -> str:
        found = None if holder is None else holder.find(path)
        return "" if found is None else found.get(name, "")

    def number(holder: Any, path: str, name: str) -> int:
        return int(typed) if (typed := value(holder, path, name)).isdecimal() else 0

    drawing, fill = next(element.iterancestors("{*}drawing"), None), element.getparent()
    return Shown(
        value(drawing, ".//{*}docPr", "descr"),
        number(drawing, ".//{*}extent", "cx") / _UNITS_PER_POINT,
        tuple(number(fill, "{*}srcRect", side) / _WHOLE for side in "ltrb"),
    )
