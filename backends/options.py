"""Checks what a user typed against a backend's own options."""

from collections.abc import Mapping
from dataclasses import fields
from typing import Any

from backends.errors import BackendError


def option_defaults(options: type | None) -> dict[str, object]:
    return {field.name: field.default for field in fields(options)} if options else {}


def parse_options(options: type | None, typed: Mapping[str, str]) -> Any:
    """Return an instance of the dataclass `options`, or None for a backend that has none."""
    from pydantic import TypeAdapter, ValidationError  # the interface must be cheap to import

    known = option_defaults(options)
    if unknown := sorted(typed.keys() - known.keys()):
        others = f"Choose from: {', '.join(known)}." if known else "It takes none."
        raise BackendError(f"There is no option '{unknown[0]}'. {others}")
    try:
        return TypeAdapter(options).validate_python(typed) if options else None
    except ValidationError as error:
        first = error.errors()[0]
        name = first["loc"][0] if first["loc"] else ", ".join(typed)
        raise BackendError(f"The option '{name}' is wrong. {first['msg']}.") from error
