"""Exam sheets and their keys as PDF, typeset by Typst."""

import json
import re
from base64 import b64decode
from collections.abc import Sequence
from dataclasses import fields, is_dataclass
from functools import partial
from pathlib import Path

import typst

from backends.errors import ClozecraftError
from clozecraft.exam.formatting import Formula
from clozecraft.exam.looks import Picture
from clozecraft.exports.names import SIGNATURE
from clozecraft.exports.paper.formulas import parsed
from clozecraft.exports.paper.model import LINE, MARGIN, MARKS_WIDTH, NUMBER_WIDTH, Sheet

_TEMPLATE = Path(__file__).with_name("sheet.typ")
_LENGTHS = {
    "line": LINE,
    "margin": MARGIN,
    "number_width": NUMBER_WIDTH,
    "marks_width": MARKS_WIDTH,
}


def pdf(sheets: Sequence[Sheet], key: bool) -> bytes:
    data = {"sheets": sheets, "key": key, "signature": SIGNATURE, **_LENGTHS}
    pictures: dict[str, int] = {}
    inputs = {"data": json.dumps(data, default=partial(_record, pictures))}
    # Typst has no base 64, but reads an array of numbers as bytes.
    inputs |= {f"picture{n}": json.dumps([*b64decode(one)]) for one, n in pictures.items()}
    try:
        # This standard forbids the empty box of a character that no font has.
        return typst.compile(_TEMPLATE.read_bytes(), sys_inputs=inputs, pdf_standards=["a-2b"])
    except typst.TypstError as error:
        if missing := re.search(r'text `?"?(.+?)"?`? could not be displayed', str(error)):
            raise ClozecraftError(
                f"No font on this computer can print “{missing[1]}”. Install one that can, such "
                "as a Noto font, or export to Word."
            ) from error
        raise ClozecraftError(f"The PDF could not be made ({error}). Export to Word.") from error


def _record(pictures: dict[str, int], value: object) -> dict[str, object]:
    """A part of a sheet for the template, which tells its kind by the field `is`.

    A picture is entered in `pictures`, so that it is passed once however many versions show it.
    """
    assert is_dataclass(value)
    names = [field.name for field in fields(value)]
    names += ["fields", "key_title"] * isinstance(value, Sheet)
    record: dict[str, object] = {name: getattr(value, name) for name in names}
    if isinstance(value, Picture):
        record["data"] = f"picture{pictures.setdefault(value.data, len(pictures))}"
    if isinstance(value, Formula):
        record["tree"] = parsed(value.tex)
    return record | {"is": type(value).__name__}
