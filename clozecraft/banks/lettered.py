"""Finds lettered options in typed text, whether each has a line or several share one."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from clozecraft.banks.blanks import has_blank
from clozecraft.banks.labels import LETTERS, place_of

NUMBER = r"(?:(?i:question|gap|blank|q) ?)?[(\[]?(\d{1,3})(?!\d)(?:[)\]][.:]?|[.:](?!\d)|(?=\s|$))"
"""What stands before a numbered question: "3.", "(3)" or "Question 3:"."""
_PUNCTUATED = re.compile(r"(?<!\S)([*=] ?)?\(?([A-Ha-h])(?:\)|\.(?![a-zA-Z]\.)|\])\s*(?=\S)")
_BARE = re.compile(r"(?<!\S)(\*)?([A-H])\s+(?=\S)")
_LIKE_SPEAKERS = re.compile(r"(?<!\S)(\*)?([A-Ha-h])(?::| ?[-–])\s+(?=\S)")
_TICK = re.compile(r"\A\*(?=[^*]+\Z)|(?:\s*[✓✔√]|\s*[(\[](?i:correct|right)(?: answer)?[)\]]|\*)\Z")
_LONGEST_LINE = 2000


@dataclass
class OptionList:
    before: str
    """What precedes the first option on its line."""
    options: list[str]
    ticked: list[int]
    """The places of those that are marked as right."""
    end: int
    """The index of the line after the list."""


def unticked(option: str) -> str:
    """Without the * or ✓ that marks it as right."""
    return _TICK.sub("", option).strip() or option


def inline_options(line: str) -> list[str]:
    found = option_list([line], 0)
    return [text.rstrip(",;| ") for text in found.options] if found and not found.before else []


def option_list(lines: Sequence[str], start: int) -> OptionList | None:
    """The list that starts on this line, if one does."""
    line = lines[start]
    if len(line) > _LONGEST_LINE:
        return None
    for label, fewest in ((_PUNCTUATED, 2), (_LIKE_SPEAKERS, 3), (_BARE, 3)):
        first = next((found for found in label.finditer(line) if found[2] in "Aa"), None)
        if not first:
            continue
        before = line[: first.start()].strip(" •")
        is_stem = bool(before) and not re.fullmatch(NUMBER, before)
        if is_stem and not (has_blank(before) or "?" in before or re.match(NUMBER, before)):
            continue
        rest = [line[first.start() :], *lines[start + 1 : start + 6 * len(LETTERS)]]
        ways = [_read(rest, label, share_lines) for share_lines in (True, False)[: 2 - is_stem]]
        options, used = max(ways, key=lambda way: (way[1], len(way[0])))
        # Lettered sentences with blanks, or a dialogue with one, are the exercise itself.
        is_exercise = (all if label is _PUNCTUATED else any)(has_blank(t) for _, t in options)
        if len(options) >= fewest and not is_exercise:
            texts = [unticked(text) for _, text in options]
            ticked = [n for n, (star, text) in enumerate(options) if star or text != texts[n]]
            if len(ticked) == len(options):  # bullets, or part of the words
                texts, ticked = [text for _, text in options], []
            return OptionList(before, texts, ticked, start + used)
    return None


def _read(
    lines: Sequence[str], label: re.Pattern[str], share_lines: bool
) -> tuple[list[tuple[bool, str]], int]:
    """Whether each option is starred and its text, and how many lines they take."""
    found: dict[int, tuple[bool, str]] = {}
    used, is_upper = 0, None
    for at, line in enumerate(line.strip().removeprefix("• ") for line in lines):
        if not line:
            continue
        opening = label.match(line)
        if not opening and at == used and line[0].islower() and ":" not in line[:20]:
            star, text = found[last := max(found)]  # a wrapped option
            found[last], used = (star, f"{text} {line}"), at + 1
            continue
        if not opening or place_of(opening[2]) in found or is_upper == opening[2].islower():
            break
        is_upper = opening[2].isupper()
        labels = [opening]
        for later in label.finditer(line, opening.end()) if share_lines else ():
            place = place_of(later[2])
            is_next = place > place_of(labels[-1][2]) and place not in found
            labels += [later] * (is_next and later[2].isupper() == is_upper)
        if share_lines and not found and len(labels) == 1:
            break
        ends = [*(one.start() for one in labels[1:]), len(line)]
        for one, end in zip(labels, ends, strict=True):
            found[place_of(one[2])] = (bool(one[1]), line[one.end() : end].strip())
        used = at + 1
    if sorted(found) != [*range(len(found))]:
        return [], 0
    return [found[place] for place in sorted(found)], used
