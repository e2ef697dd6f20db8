"""The light and the dark theme."""

from textual.theme import Theme

DARK = Theme(
    name="clozecraft-dark",
    dark=True,
    primary="#6fa8dc",
    secondary="#8e9aaf",
    accent="#7fd1c7",
    success="#8fd18a",
    warning="#f0c05a",
    error="#f08080",
    foreground="#dfe3ea",
    background="#171a21",
    surface="#1e222b",
    panel="#2a303c",
)
LIGHT = Theme(
    name="clozecraft-light",
    dark=False,
    primary="#1f5fa8",
    secondary="#5b6678",
    accent="#0b7068",
    success="#2a7428",
    warning="#8f5f00",
    error="#b3261e",
    foreground="#20242c",
    background="#fbfaf7",
    surface="#f2f0ea",
    panel="#e2dfd6",
)
