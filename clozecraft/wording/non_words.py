"""What a model may write, or a teacher mistype, that is no word."""

import re

from backends.english.words import zipf


def is_piece(text: str) -> bool:
    """A piece of a word, or a model's special token."""
    return bool(re.match(r"##\w|[Ġ▁]|-?(?:ing|tion|ment|ness|ly)$|(?:<[/\w]+>|\[[A-Z]+\])$", text))


def is_unknown(text: str) -> bool:
    """It may still be a very rare term. Names and formulas are not judged."""
    return any(zipf(part) < 1.2 for part in re.findall(r"\b[a-z]{3,}\b", text))
