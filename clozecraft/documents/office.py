"""Opens a Word or Excel file only if it is of a sane size and plain XML inside."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from backends.errors import ClozecraftError

_MOST_UNPACKED, _MOST_XML, _MOST_PARTS = 100 * 10**6, 25 * 10**6, 5000


@contextmanager
def office_file(data: bytes, path: Path, folder: str, kind: str) -> Iterator[io.BytesIO]:
    """`folder` is the one that a file of this `kind` has inside."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = archive.infolist()
            xml = [part for part in parts if part.filename.endswith((".xml", ".rels"))]
            # zipfile never unpacks more than the size that an entry declares.
            sizes = [sum(part.file_size for part in group) for group in (parts, xml)]
            if sizes[0] > _MOST_UNPACKED or sizes[1] > _MOST_XML or len(parts) > _MOST_PARTS:
                raise ClozecraftError(f"{path} is too large once unpacked. Split it into parts.")
            if not any(part.filename.startswith(folder) for part in xml):
                raise ClozecraftError(f"{path} is not {kind}. Save it in that format.")
            if any(b"<!DOCTYPE" in archive.read(part).replace(b"\0", b"") for part in xml):
                raise ClozecraftError(f"{path} declares XML entities, which are never read.")
        yield io.BytesIO(data)
    except ClozecraftError:
        raise
    except Exception as error:
        # Damage surfaces as whatever zlib, lxml or the library that reads the parts raises.
        raise ClozecraftError(f"{path} is damaged, or is not {kind}. Save it again.") from error
