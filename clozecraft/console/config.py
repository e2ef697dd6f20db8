"""What the file of a user's defaults may hold, and how it is read."""

import os
import tomllib
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from backends.errors import ClozecraftError
from backends.interface import Focus, Level
from clozecraft.documents.plain import plain_text
from clozecraft.exam.model import MAX_OPTIONS, MIN_OPTIONS, Difficulty
from clozecraft.files import read_file

_MAX_BYTES = 10**5


class Config(BaseModel):
    """A key is a flag's name, with _ or -. None leaves the flag's own default."""

    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)

    backend: str | None = None
    model: str | None = None
    ranker: str | None = None
    ranker_model: str | None = None
    judge: str | None = None
    judge_model: str | None = None
    rater: str | None = None
    rater_model: str | None = None
    bits: Literal[4, 8] | None = None
    research_data: bool | None = None
    options: int | None = Field(default=None, ge=MIN_OPTIONS, le=MAX_OPTIONS)
    focus: Focus | None = None
    difficulty: Difficulty | None = None
    level: Level | None = None
    backends: dict[str, dict[str, str | bool | int | float]] = {}
    """Each backend's own options."""

    @property
    def flag_defaults(self) -> dict[str, object]:
        values = self.model_dump(exclude_none=True, exclude={"backends"})
        # No shell has expanded the ~ of a path that stands in a file.
        paths = {k: os.path.expanduser(v) for k, v in values.items() if k.endswith("model")}  # noqa: PTH111
        return values | paths


def read_config(path: Path) -> Config:
    try:
        record = tomllib.loads(plain_text(read_file(path, _MAX_BYTES), path))
        return Config.model_validate({key.replace("-", "_"): one for key, one in record.items()})
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ClozecraftError(f"{path} is not valid TOML: {error}.") from error
    except ValidationError as error:
        faults = dict.fromkeys(
            _fault(one["loc"], one["type"], one["msg"]) for one in error.errors()
        )
        raise ClozecraftError("\n".join(f"{path}: {fault}" for fault in faults)) from error


def _fault(place: tuple[int | str, ...], kind: str, message: str) -> str:
    name = ".".join(map(str, place[:3]))
    if kind == "extra_forbidden":
        return f"there is no key “{name}”. Choose from: {', '.join(Config.model_fields)}."
    return f"“{name}” is wrong. {message}."
