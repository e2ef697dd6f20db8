"""Several options in one cell."""

import ast
import re
import warnings
from contextlib import suppress

from clozecraft.banks.lettered import inline_options

Cell = str | list[str]
"""Only JSON has lists."""


def listed(cell: str, key: str) -> list[str]:
    """The options in a cell: a list as programs write one, lettered options, or parted by a sign.

    A sign that the key has too is part of the words, as is the comma of 1,000.
    """
    if re.fullmatch(r"\[.{1,5000}\]", cell, re.DOTALL):
        with (
            suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError),
            warnings.catch_warnings(action="ignore"),
        ):
            # NumPy prints no commas, and Python would run the items together.
            items = ast.literal_eval(re.sub(r"(?<=[^,\s]')\s+(?=')", ",", cell))
            if isinstance(items, list) and (not key.startswith("[") or key in items):
                return [str(item).strip() for item in items]
    if lettered := inline_options(" ".join(cell.split())):
        return lettered
    for sign in (r"\|", r"\n", ";", r",(?!\d{3}\b)", " / "):
        if re.search(sign, cell) and not re.search(sign, key):
            return [part.strip() for part in re.split(sign, cell) if part.strip()]
    if key in (parts := [part.strip() for part in cell.split("/")]) and key:
        return parts
    return [cell] if cell else []
