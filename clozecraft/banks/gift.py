"""GIFT: its multiple-choice and missing-word questions."""

import re
from collections.abc import Iterator

from clozecraft.banks import bank as banks
from clozecraft.banks.bank import Bank, Choices, NotCarriedError, option
from clozecraft.banks.moodle_text import file_under, is_right, name_of, shown
from clozecraft.exam.model import Option, Passage
from clozecraft.text import printable

# While a question is taken apart, each escaped character is a private one.
_HIDDEN = {character: chr(0x10FF00 + n) for n, character in enumerate("\\:#={}~n")}
_RESTORED = str.maketrans({hidden: plain.replace("n", "\n") for plain, hidden in _HIDDEN.items()})
_HOLE = "\U0010fffd"
_FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")


def read_gift(text: str) -> Bank:
    bank = Bank()
    category = ""
    for number, comments, source in _blocks(text):
        if source.startswith("$CATEGORY:"):
            category, _, source = source.removeprefix("$CATEGORY:").partition("\n")
        source = re.sub(r"\\([\\:#={}~n])", lambda found: _HIDDEN[found[1]], source).strip()
        if not source:
            continue
        titled = re.match(r"::(.*?)::", source, re.DOTALL)
        name = name_of(titled[1].translate(_RESTORED)) if titled else ""
        with bank.question(f"“{name}”" if name else f"line {number}") as lost:
            bank.passages.append(_question(name, source[titled.end() if titled else 0 :], lost))
            tags = re.findall(r"\[tag:((?:\\\]|[^\]\n]){1,200})\]", comments)
            bank.tags.append(tuple(tag.replace("\\]", "]") for tag in tags))
            file_under(bank, category.strip(), lost)
            lost += ["the ID number"] * ("[id:" in comments)
    return bank


def _blocks(text: str) -> Iterator[tuple[int, str, str]]:
    """Each question's first line number, its comments, and the rest."""
    start, comments, lines = 0, list[str](), list[str]()
    for number, line in enumerate([*map(str.strip, printable(text).split("\n")), ""], start=1):
        if line.startswith("//"):
            comments.append(line)
        elif line:
            start = start if lines else number
            lines.append(line)
        else:
            yield start, "\n".join(comments), "\n".join(lines)
            comments, lines = [], []


def _question(name: str, source: str, lost: list[str]) -> Passage:
    kind, source = _format(source, "moodle")
    before, opened, rest = source.partition("{")
    answers, closed, after = rest.partition("}")
    if not opened and "}" not in source:
        return banks.passage(name, [_text(source, kind, lost)], [])
    if not closed:
        raise NotCarriedError("its braces do not match, or a blank line splits it")
    if "{" in rest:
        raise NotCarriedError("it has more than one gap, which GIFT cannot hold")
    answers, _, general = answers.strip().partition("####")
    if other := _other_type(answers):
        raise NotCarriedError(f"it is {other} question")
    lost += ["general feedback"] * bool(general.strip())
    parts = [part for part in re.split(r"(?=[=~])", answers) if part.strip(" \n~")]
    choices = Choices([_option(part, kind, lost) for part in parts])
    if "=" not in answers and len(re.findall(r"~\s*%0*[1-9]", answers)) > 1:
        raise NotCarriedError("a student must tick several options")
    stem = _text(before + _HOLE + after if after.strip() else before, kind, lost)
    stretches = stem.split(_HOLE) if stem.count(_HOLE) == 1 else banks.around_blank(stem)
    return banks.single_question(name, stretches, choices)


def _other_type(answers: str) -> str:
    if not answers:
        return "an essay"
    if answers.startswith("#"):
        return "a numerical"
    if "~" in answers:
        return ""
    if "->" in answers:
        return "a matching"
    is_claim = re.match(r"(?:T|TRUE|F|FALSE)\s*(?:#|$)", answers)
    return "a true/false" if is_claim else "a short-answer"


def _option(source: str, kind: str, lost: list[str]) -> Option:
    right, source = source[0] == "=", source.lstrip("=~").strip()
    if share := re.match(r"%(-?[\d.,]+)%", source):
        right, source = is_right(share[1], lost), source[share.end() :]
    words, _, feedback = source.partition("#")
    return option(_text(words, kind, lost), right, _text(feedback, kind, lost))


def _format(source: str, usual: str) -> tuple[str, str]:
    named = _FORMAT.match(source)
    return (named[1], source[named.end() :]) if named else (usual, source)


def _text(source: str, usual: str, lost: list[str]) -> str:
    kind, source = _format(source, usual)
    return shown(source.translate(_RESTORED), kind, lost)
