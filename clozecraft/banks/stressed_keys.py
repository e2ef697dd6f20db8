"""Finds the keys of lettered questions that a document shows only by bold or underlining."""

import re

from clozecraft.documents.rendered import Rendered, text_and_styles

_LABEL = r"(?<!\S)\(?[A-Ha-h][.)]"
_OPTION = re.compile(rf"{_LABEL}\s*(\S.*?)(?=\s+{_LABEL}|\s*$)", re.MULTILINE)


def ticked(document: Rendered) -> str | None:
    """The text with ✓ after each option that is wholly stressed. None if there is none."""
    text, styles = text_and_styles(document.signed)
    stressed = {
        at for s in styles if s.kind in ("bold", "underline") for at in range(s.start, s.end)
    }

    def tick(option: re.Match[str]) -> str:
        return option[0] + " ✓" * stressed.issuperset(range(*option.span(1)))

    return marked if (marked := _OPTION.sub(tick, text)) != text else None
