"""The one family of errors that users see. It lives here because every package may import it."""

_NOT_EVERYWHERE = {
    "torch": "It has no build for Intel Macs or Windows on Arm; elsewhere, install clozecraft "
    "again. The default models work without it.",
    "typst": "It has no build for Windows on Arm; elsewhere, install clozecraft again. Word can "
    "save an export with --docx as a PDF.",
}


def lacking(package: str, needed_by: str = "This") -> str:
    """Return the message for a package that is not installed."""
    advice = _NOT_EVERYWHERE.get(package, "Install clozecraft again.")
    return f"{needed_by} needs the package {package}, which is not installed. {advice}"


class ClozecraftError(Exception):
    """A problem that the user can fix. The message says what happened and what to do."""


class BackendError(ClozecraftError):
    """A backend or its model cannot be found, downloaded or loaded."""
