"""Finds backends by entry point, and imports only the one that is asked for."""

from importlib.metadata import entry_points
from typing import TypeVar

from backends.errors import BackendError, lacking
from backends.interface import (
    Backend,
    GeneratorBackend,
    JudgeBackend,
    ModelChoice,
    RankerBackend,
    RaterBackend,
    Report,
)
from backends.options import parse_options

GROUP = "clozecraft.backends"
ROLES: dict[type[Backend], str] = {
    GeneratorBackend: "generator",
    RankerBackend: "ranker",
    JudgeBackend: "judge",
    RaterBackend: "gap rater",
}

Role = TypeVar("Role", bound=Backend)


def names() -> list[str]:
    return sorted(entry_points(group=GROUP).names)


def backend_class(name: str) -> type[Backend]:
    try:
        found = entry_points(group=GROUP)[name].load()
    except Exception as error:
        # One broken plug-in must not take the others down.
        raise BackendError(
            f"The backend '{name}' cannot be loaded ({type(error).__name__}: {error}). "
            "Reinstall it, or choose another."
        ) from error
    if not (isinstance(found, type) and issubclass(found, Backend)):
        raise BackendError(f"The plug-in '{name}' is not a backend. Choose another.")
    return found


def names_with_role(role: type[Backend]) -> list[str]:
    """The working backends that can play `role`."""
    found = []
    for name in names():
        try:
            if issubclass(backend_class(name), role):
                found.append(name)
        except BackendError:
            continue
    return found


def open_backend(name: str, role: type[Role], choice: ModelChoice, report: Report) -> Role:
    """Return the backend `name`, with its options checked and no model loaded yet."""
    found = backend_class(name) if name in names() else Backend
    if not issubclass(found, role):
        installed = ", ".join(names_with_role(role)) or "none"
        raise BackendError(f"There is no {ROLES[role]} called '{name}'. Choose from: {installed}.")
    backend = found(choice, report)
    if package := backend.missing_package():
        raise BackendError(lacking(package, f"The backend '{name}'"))
    try:
        if choice.options:
            parse_options(found.Options, dict(choice.options))
    except BackendError as error:
        raise BackendError(f"The backend '{name}': {error}") from error
    backend.check_terms(f"{ROLES[role]} '{name}'")
    return backend
