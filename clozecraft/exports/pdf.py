"""Exam sheets and their keys as PDF, typeset by Typst."""

import json
import re
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import typst

from backends.errors import ClozecraftError
from clozecraft.exports.names import SIGNATURE
from clozecraft.exports.sheets import INSTRUCTION, Sheet

_TEMPLATE = Path(__file__).with_name("sheet.typ")


def pdf(sheets: Sequence[Sheet], key: bool) -> bytes:
    data = {"sheets": [*map(asdict, sheets)], "key": key}
    inputs = {"data": json.dumps(data | {"instruction": INSTRUCTION, "signature": SIGNATURE})}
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
