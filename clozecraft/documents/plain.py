"""Bytes as text, and a name for what cannot be read."""

import re
from pathlib import Path

from charset_normalizer import from_bytes

from backends.errors import ClozecraftError
from clozecraft.exam import storage

ZIP, PDF = b"PK\x03\x04", b"%PDF"
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp1252"]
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
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise ClozecraftError(f"{path} is {kind}")
    if storage.looks_like_exam(data):
        raise ClozecraftError(f"{path} is already an exam. Export it, or open it in the editor.")
    # The threshold lets in passages full of formulas, which would count as noise.
    decoded = from_bytes(data, threshold=1, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    text = str(decoded.best()) if decoded else "\0"
    if "\0" in text or len(re.findall(r"[\x01-\x08\x0e-\x1a]", text)) > 2 + len(text) / 50:
        raise ClozecraftError(f"{path} is not a text file that can be read. {_SAVE_AS_TEXT}")
    return re.sub("\r\n?", "\n", text)
