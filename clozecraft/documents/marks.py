"""Reads `[[key]]` and `[[key|wrong|wrong]]` out of a text."""

import re

from backends.errors import ClozecraftError
from clozecraft.exam.model import MAX_KEY, Gap, Option, Passage
from clozecraft.text import one_line

_OPENING = re.compile(r"\\\[\[|\[\[")
# The closing brackets are the last two of a run, so that an option may end in "]".
MARK = re.compile(r"\[\[((?:(?!\[\[|\n\s*\n).)*?\]*)\]\]", re.DOTALL)
OTHER_TOOLS_MARK = re.compile(r"\{\{c\d+::[^\n]{0,2000}?\}\}|\{[\d.]*:[A-Za-z_]+:[^{}\n]*\}")
"""Anki's and Moodle's, which `banks.foreign_marks` reads."""
MAX_OWN_OPTIONS = 26
"""A sheet has a letter for each."""


def parse_marks(marked: str, source: str) -> Passage:
    """The gaps have no ids yet: `edits.add_passage` gives them. `source` names it in errors."""
    text, done = "", 0
    gaps: list[Gap] = []
    while opening := _OPENING.search(marked, done):
        text += marked[done : opening.start()]
        if opening[0].startswith("\\"):
            text, done = text + "[[", opening.end()
            continue
        if not (mark := MARK.match(marked, opening.start())):
            fix = "is never closed. End it with ]], or write \\[[ for the brackets themselves"
            raise _error(source, marked, opening.start(), fix)
        inside, done = mark[1], mark.end()
        # In "[see [[this]]]" and "[[[this]]]" the spare brackets belong to the sentence.
        if _opens_with_spare_bracket(inside):
            text, inside = text + "[", inside[1:]
        line = text[-500:].rpartition("\n")[2]
        if inside.endswith("]") and "[" not in inside and line.count("[") > line.count("]"):
            inside, done = inside[:-1], done - 1

        typed, *wrong = inside.split("|")
        if not (key := one_line(typed)):
            raise _error(source, marked, opening.start(), "has no key. Put the right answer first")
        if len(key) > MAX_KEY:
            fix = f"has a key of over {MAX_KEY} characters. Check where it closes"
            raise _error(source, marked, opening.start(), fix)
        if typed[0].isspace() and text[-1:].strip():
            text += " "
        own = tuple(Option(word, "teacher") for part in wrong if (word := one_line(part)))
        if len(own) >= MAX_OWN_OPTIONS or any(len(option.text) > MAX_KEY for option in own):
            fix = f"can have {MAX_OWN_OPTIONS} options at most, of {MAX_KEY} characters each"
            raise _error(source, marked, opening.start(), fix)
        gaps.append(Gap("", len(text), len(text) + len(key), own, pending=True))
        text += key
        if typed[-1].isspace() and marked[done : done + 1].isalnum():
            text += " "
    return Passage(text + marked[done:], gaps=tuple(gaps))


def _opens_with_spare_bracket(inside: str) -> bool:
    """A key closes its own bracket, as the intervals [0, 1] and [0, 1) do."""
    key, bar, _ = inside.partition("|")
    unclosed = key.count("[") + key.count("(") - key.count("]") - key.count(")")
    return key.startswith("[") and (unclosed > 0 or (not bar and key.endswith("]")))


def _error(source: str, marked: str, at: int, fault: str) -> ClozecraftError:
    line = marked.count("\n", 0, at) + 1
    shown = marked[at : at + 24].partition("\n")[0]
    return ClozecraftError(f"{source}, line {line}: the mark at “{shown}” {fault}.")
