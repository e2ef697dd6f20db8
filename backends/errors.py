"""The one family of errors that users see. It lives here because every package may import it."""


class ClozecraftError(Exception):
    """A problem that the user can fix. The message says what happened and what to do."""


class BackendError(ClozecraftError):
    """A backend or its model cannot be found, downloaded or loaded."""
