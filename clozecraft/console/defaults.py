"""A user's defaults for the flags, from the optional file."""

import os
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

RESEARCH_DATA_VARIABLE = "CLOZECRAFT_RESEARCH_DATA"


class Defaults(NamedTuple):
    flags: dict[str, object]
    backends: dict[str, dict[str, str | bool | int | float]]
    """Each backend's own options."""


def config_path() -> Path:
    named = os.environ.get("CLOZECRAFT_CONFIG")
    return Path(named) if named else user_config_path("clozecraft", appauthor=False) / "config.toml"


def read_defaults() -> Defaults:
    if not (path := config_path()).exists() or not path.stat().st_size:
        return Defaults({}, {})
    from clozecraft.console.config import read_config  # pydantic is slow to import

    config = read_config(path)
    return Defaults(config.flag_defaults, config.backends)
