"""Takes in a document's pictures, at a size that an exam file can hold."""

import io
import re
from base64 import b64decode, b64encode
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote

from backends.errors import ClozecraftError
from clozecraft.exam.looks import Picture
from clozecraft.files import read_file
from clozecraft.text import one_line

MAX_PICTURES, MAX_FILE, MAX_TOGETHER, MAX_PIXELS = 200, 20 * 10**6, 15 * 10**6, 50 * 10**6
LONGEST_SIDE = 1600
"""Pixels: about 260 to the inch across a page."""
_SMALL_ENOUGH = 500_000
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF")

NOT_BESIDE = "pictures that are neither in the file nor in its folder"
UNREADABLE = "pictures that are damaged, or are not PNG, JPEG, GIF, WebP, BMP or TIFF"
TOO_LARGE = f"pictures of over {MAX_FILE // 10**6} MB or {MAX_PIXELS // 10**6} megapixels"
TOO_MANY = f"pictures after the first {MAX_PICTURES}, or the first {MAX_TOGETHER // 10**6} MB"


class PictureError(ClozecraftError):
    """The message names the kind of picture that is not carried."""


class Shown(NamedTuple):
    """How a document shows a picture."""

    description: str = ""
    width: float = 0
    """In points, or 0 for its own."""
    crop: tuple[float, ...] = (0, 0, 0, 0)
    """The shares cut off the left, top, right and bottom."""
    number: int = 0
    """That of its marker, if it came from an export of ours."""


@dataclass
class Album:
    """The pictures of one file."""

    _pictures: dict[tuple[bytes, Shown], Picture] = field(default_factory=dict)

    def add(self, data: bytes, shown: Shown) -> Picture:
        if (data, shown) not in self._pictures:
            held = sum(len(picture.data) for picture in self._pictures.values()) * 3 // 4
            if len(self._pictures) >= MAX_PICTURES or held > MAX_TOGETHER:
                raise PictureError(TOO_MANY)
            last = max((picture.number for picture in self._pictures.values()), default=0)
            self._pictures[data, shown] = _picture(data, shown, shown.number or last + 1)
        return self._pictures[data, shown]


Finder = Callable[[str, Shown], Picture]
"""Gives the picture at an address in HTML."""


def beside(document: Path) -> Finder:
    """Finds pictures in the document itself, or in its folder and those inside that."""
    album = Album()
    return lambda address, shown: album.add(_inlined(address) or _file(document, address), shown)


def attached(album: Album, files: Mapping[str, str]) -> Finder:
    """Finds pictures among a Moodle question's files, which are given by path in base 64."""

    def find(address: str, shown: Shown) -> Picture:
        name = unquote(address.partition("?")[0]).removeprefix("@@PLUGINFILE@@")
        if name not in files and not _inlined(address):
            raise PictureError("pictures that are not in the file")
        if ours := re.fullmatch(r"/picture-(\d{1,4})\.(?:png|jpeg)", name):
            shown = shown._replace(number=int(ours[1]))
        return album.add(_inlined(address) or _decoded(files[name]), shown)

    return find


def _inlined(address: str) -> bytes:
    kind, _, data = address.partition(";base64,")
    return _decoded(unquote(data)) if kind.startswith("data:") else b""


def _decoded(data: str) -> bytes:
    try:
        return b64decode(data)
    except ValueError:
        raise PictureError(UNREADABLE) from None


def _file(document: Path, address: str) -> bytes:
    name = unquote(re.split("[?#]", address)[0]).replace("\\", "/")
    # Checked before the disk is asked: Windows would go to the network for //host/share.
    if name.startswith("/") or re.search("[:\0]", name) or not document.is_file():
        raise PictureError(NOT_BESIDE)
    try:
        folder = document.parent.resolve()
        file = (folder / name).resolve()
        if not (file.is_relative_to(folder) and file.is_file()):
            raise PictureError(NOT_BESIDE)
        if file.stat().st_size > MAX_FILE:
            raise PictureError(TOO_LARGE)
        return read_file(file, MAX_FILE)
    except PictureError:
        raise
    except (OSError, RuntimeError, ClozecraftError):
        raise PictureError(UNREADABLE) from None


def _picture(data: bytes, shown: Shown, number: int) -> Picture:
    import warnings

    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS or len(data) > MAX_FILE:
                raise PictureError(TOO_LARGE)
            kind, content, (across, down) = _fit_to_keep(image, data, shown)
    except Image.DecompressionBombError:
        raise PictureError(TOO_LARGE) from None
    except (OSError, ValueError, SyntaxError, EOFError):
        raise PictureError(UNREADABLE) from None
    width = min(shown.width or across * 3 / 4, 10**4)
    size = (max(1, min(round(side), 10**5)) for side in (width, width * down / across))
    description = one_line(shown.description)[:500]
    return Picture(number, kind, next(size), next(size), description, b64encode(content).decode())


def _fit_to_keep(
    image: Any, data: bytes, shown: Shown
) -> tuple[Literal["png", "jpeg"], bytes, tuple[int, int]]:
    """Upright, small, and without its metadata or what was cropped away, which may be the answers.

    Saving it anew also mends slight damage, which Typst and Word would refuse.
    """
    from PIL import Image, ImageOps

    image.load()
    kind: Literal["png", "jpeg"] = "jpeg" if image.format in ("JPEG", "MPO") else "png"
    # Each saving of a JPEG blurs it, so one of our own stays as it is.
    if (
        shown.number
        and image.format == "JPEG"
        and max(image.size) <= LONGEST_SIDE
        and not image.getexif()
    ):
        return kind, data, image.size
    image = ImageOps.exif_transpose(image).convert("RGBA")
    left, top, right, bottom = (max(0, share) for share in shown.crop)
    shares = (left, top, 1 - right, 1 - bottom)
    image = image.crop(
        [round(share * side) for share, side in zip(shares, image.size * 2, strict=True)]
    )
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    on_white = Image.new("RGB", image.size, "white")
    on_white.paste(image, mask=image)
    if kind == "png":
        on_white.save(drawing := io.BytesIO(), "PNG")
        if drawing.tell() <= _SMALL_ENOUGH:
            return "png", drawing.getvalue(), image.size
    on_white.save(photograph := io.BytesIO(), "JPEG", quality=90)
    return "jpeg", photograph.getvalue(), image.size
