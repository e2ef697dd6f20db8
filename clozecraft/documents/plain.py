"""Bytes as text, and a name for what cannot be read."""

import re
from pathlib import Path

from backends.errors import ClozecraftError
from clozecraft.exam import storage

ZIP, PDF = b"PK\x03\x04", b"%PDF"
_SAVE_AS_TEXT = "Save it as plain text (UTF-8), or paste its text into the editor."
_OTHER_FORMATS = {
    PDF: f"a PDF, not a text file. {_SAVE_AS_TEXT}",
    ZIP: f"an Office document or another archive, not a text file. {_SAVE_AS_TEXT}",
    b"\xd0\xcf\x11\xe0": "in Office's old format (.doc or .xls), or has a password. "
    "Save it as .docx or .xlsx, without one.",
    b"{\\rtf": "rich text (RTF). Save it as a Word document (.docx) or as plain text.",
}


def plain_text(data: bytes, path: Path) -> str:
    """With \\n line ends."""
    import chardet

    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise ClozecraftError(f"{path} is {kind}")
    if storage.looks_like_exam(data):
        raise ClozecraftError(f"{path} is already an exam. Export it, or open it in the editor.")
    # A terminal's colour codes would make it look binary.
    found = chardet.detect(
        data.replace(b"\x1b", b" "),
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(data) + 1,
    )
    if not found["encoding"]:
        raise ClozecraftError(f"{path} is not a text file that can be read. {_SAVE_AS_TEXT}")
    return re.sub("\r\n?", "\n", data.decode(found["encoding"], "replace"))
