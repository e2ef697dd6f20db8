"""The words that a sheet has besides the teacher's text, in each language that has them."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

from backends.errors import ClozecraftError
from backends.language.languages import detect
from clozecraft.exam.looks import Label, Setup
from clozecraft.exam.model import Exam, Passage
from clozecraft.text import one_line

_LONGEST = 500


@cache
def translations() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("labels.toml").read_text(encoding="utf-8"))


def language_for(exam: Exam, passages: Sequence[Passage]) -> str:
    """The language that the teacher chose for the labels, or else that of these passages."""
    first = passages[0]
    sample = " ".join(passage.text for passage in passages[:50]) if first.question else first.text
    return (exam.setup.language or first.language or detect(sample)).partition("-")[0]


def labels_for(exam: Exam, language: str) -> dict[str, str]:
    own = {label.name: label.text for label in exam.setup.labels}
    return translations()["en"] | translations().get(language, {}) | own


def numbered(label: str, number: object) -> str:
    """The label with the number in place of {n}, or else after it."""
    if "{n}" in label or not label:
        return label.replace("{n}", str(number))
    return f"{label} {number}"


def with_labels(setup: Setup, wording: Mapping[str, str]) -> Setup:
    names = translations()["en"]
    for name, text in wording.items():
        if name not in names:
            raise ClozecraftError(f"“{name}” is no label. They are: {', '.join(names)}.")
        if len(text) > _LONGEST:
            raise ClozecraftError(f"A label can have {_LONGEST} characters at most.")
    own = {label.name: label.text for label in setup.labels} | dict(wording)
    return replace(setup, labels=tuple(Label(name, one_line(text)) for name, text in own.items()))
