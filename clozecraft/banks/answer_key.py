"""Takes a worksheet's answer key out of its text."""

import re
from dataclasses import dataclass, field

from clozecraft.banks.blanks import has_blank
from clozecraft.banks.lettered import option_list

_HEADING = re.compile(
    r"[\W_]{0,40}(?:(?:teacher['’]?s?['’]?|correct|suggested|the) )?"
    r"(?:answers? ?(?:key|sheet)|answers|for (?:the )?teachers?(?: only)?|(?:参考)?答案|key"
    r"|solutions?|mark scheme|lösung(?:en)?|respuestas|soluciones|corrigé|réponses|soluzioni"
    r"|gabarito)\b(?: ?\([^()]{1,40}\)| (?:and|with|&) [a-z]{1,20}| (?:to|for) [^:]{1,40}"
    r"| [-–] [^\d:][^:]{1,40})?[\s:：.=*_–—-]*(.*)",
    re.IGNORECASE,
)
_PART = re.compile(r"(?:part|exercise|task|section|text) \w{1,4}\b[\s:.–-]*(.*)", re.IGNORECASE)
_SIGN = r"\s*[.):=–—-]{0,2}\s*"
_LETTER_ENTRY = re.compile(rf"\(?(\d{{1,3}}){_SIGN}\(?([A-Ha-h])\b[).]?[\s,;|/]*")
_LETTER_ENTRIES = re.compile(rf"(?:{_LETTER_ENTRY.pattern})++")
_ENTRY = re.compile(r"(?:Q ?)?\(?(\d{1,3})(?:\s*[.):=–—-]{1,2}\s*|\s+)(?=\S)")
_RANGE = re.compile(r"(\d{1,3}) ?[-–~] ?(\d{1,3})[\s:.]*([A-H](?: ?[A-H])+)\b")
_COLUMN_HEADINGS = re.compile(r"(?:(?:question|gap|number|no\.?|answer|key)\s*)+", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"(?:(?<!\S)\(?(?:[a-z]|[ivx]{2,4})[.)]|[①-⑳]|\A[-•])\s*")
_SURE_HEADING = re.compile(r"[\W_]*(?:answers|answer ?key|key)\b", re.IGNORECASE)
_LONGEST_ANSWER = 5
"""Words, in a key that has no numbers."""


@dataclass
class AnswerKey:
    numbered: list[tuple[int, str]] = field(default_factory=list)
    in_order: list[str] = field(default_factory=list)
    """The answers of a key that has no numbers."""
    has_text_after: bool = False
    is_sure: bool = False
    """It is headed as no list in an ordinary text is."""


def without_key(lines: list[str]) -> tuple[list[str], AnswerKey]:
    """The lines, with those of the key made empty, and the key. Each part may have its own."""
    lines, key = list(lines), AnswerKey()
    at = last = 0
    while at < len(lines):
        heading = _HEADING.fullmatch(lines[at].strip())
        entries, end = _block(heading[1], lines, at + 1) if heading else ([], 0)
        if entries:
            key.numbered += entries
            key.is_sure |= bool(_SURE_HEADING.match(lines[at]))
            lines[at:end], last = [""] * (end - at), end
        at = max(end, at + 1)
    if not key.numbered:
        _take_unnumbered(lines, key)
        if not key.in_order:
            _take_ending(lines, key)
    elif not any(has_blank(lines[n]) or option_list(lines, n) for n in range(last, len(lines))):
        key.has_text_after = any(line.strip() for line in lines[last:])
        del lines[last:]  # it is for the teacher, and may well give answers away
    return lines, key


def _block(first: str, lines: list[str], start: int) -> tuple[list[tuple[int, str]], int]:
    """The entries after a heading, and the index of the line after them."""
    entries, end, numbers = _entries(first), start, list[str]()
    if first and not entries:
        return [], 0
    for at in range(start, len(lines)):
        line = lines[at].strip().removeprefix("• ")
        line = part[1] if (part := _PART.fullmatch(line)) else line
        if not (entries or numbers) and _COLUMN_HEADINGS.fullmatch(line):
            continue
        # A table's cells, before those of their answers.
        if re.fullmatch(r"\d{1,3}[.)]?(?:\s+\d{1,3}[.)]?)*", line) and _count_on(numbers, line):
            numbers += line.split()
        elif line:
            cells = line.split("\t" if "\t" in line else None)
            cells = cells if len(cells) == len(numbers) else [line]
            found = [
                entry
                for cell in cells
                for entry in _entries(f"{numbers.pop(0)} {cell}" if numbers else cell)
            ]
            is_question = has_blank(line) or line.endswith("?") or option_list([line], 0)
            if not found or (is_question and not _LETTER_ENTRIES.fullmatch(line)):
                break
            entries, end = entries + found, at + 1
    return entries, end


def _count_on(numbers: list[str], line: str) -> bool:
    """False of a figure that is an answer, as in "3 1066"."""
    found = [int(number.rstrip(".)")) for number in (*numbers, *line.split())]
    return found == [*range(found[0], found[0] + len(found))]


def _spelt_out(found: re.Match[str]) -> str:
    """ "1-3 BCA" as "1 B 2 C 3 A"."""
    numbers, letters = range(int(found[1]), int(found[2]) + 1), found[3].replace(" ", "")
    if len(numbers) != len(letters):
        return found[0]
    return " ".join(f"{number} {letter}" for number, letter in zip(numbers, letters, strict=True))


def _entries(line: str) -> list[tuple[int, str]]:
    line = _RANGE.sub(_spelt_out, line)
    if _LETTER_ENTRIES.fullmatch(line):
        return [(int(number), letter) for number, letter in _LETTER_ENTRY.findall(line)]
    entries = []
    entry = _ENTRY.match(line)
    while entry:
        # An answer may have figures in it, so only the next number ends it.
        number = int(entry[1])
        later = (
            found
            for found in _ENTRY.finditer(line, entry.end() + 1)
            if int(found[1]) == number + 1 and line[found.start() - 1] in " \t,;"
        )
        following = next(later, None)
        answer = line[entry.end() : following.start() if following else None]
        entries.append((number, answer.strip(" \t,;.|")))
        entry = following
    return entries


def _take_unnumbered(lines: list[str], key: AnswerKey) -> None:
    """A last heading, over answers that have a line each or labels such as a) and (ii)."""
    headings = [(at, _HEADING.fullmatch(line.strip())) for at, line in enumerate(lines)]
    at, heading = next((pair for pair in reversed(headings) if pair[1]), (0, None))
    if not heading or not any(map(has_blank, lines[:at])) or any(map(has_blank, lines[at:])):
        return
    if heading[1] and not _OTHER_LABEL.match(heading[1]):
        return
    listed = [line.strip() for line in (heading[1], *lines[at + 1 :]) if line.strip()]
    between = _OTHER_LABEL if any(map(_OTHER_LABEL.match, listed)) else re.compile("[,;]")
    answers = [a for line in listed for one in between.split(line) if (a := one.strip(" \t,;."))]
    if answers and all(len(answer.split()) <= _LONGEST_ANSWER for answer in answers):
        key.in_order, lines[at:] = answers, [""] * (len(lines) - at)


def has_key_heading(lines: list[str]) -> bool:
    """Whether a line says only "Answers" or the like, and text follows it."""
    filled = [line.strip() for line in lines if line.strip()]
    headings = (_HEADING.fullmatch(line) for line in filled[:-1] if _SURE_HEADING.match(line))
    return any(heading and not heading[1] for heading in headings)


def _take_ending(lines: list[str], key: AnswerKey) -> None:
    """A key with no numbers, or with no heading that we know, counts only at the very end."""
    filled = [at for at, line in enumerate(lines) if line.strip()]
    heading = _HEADING.fullmatch(lines[filled[-1]].strip()) if filled else None
    if heading and ":" in heading[0] and len(answers := re.split("[,;]", heading[1])) > 1:
        key.in_order, lines[filled[-1]] = [answer.strip(" .") for answer in answers], ""
        return
    found: dict[int, list[tuple[int, str]]] = {}
    for at in reversed(filled):
        line = re.sub(r"\A[^\d:]{1,30}:\s*", "", lines[at].strip())
        if not _LETTER_ENTRIES.fullmatch(line):
            break
        found[at] = _entries(line)
    if sum(map(len, found.values())) > 1:
        for at in sorted(found):
            key.numbered += found[at]
            lines[at] = ""
