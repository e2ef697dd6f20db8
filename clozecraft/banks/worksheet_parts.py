"""Takes a worksheet apart: its running text, the numbered blanks in it, and its own questions."""

import re
from dataclasses import dataclass, field

from clozecraft.banks.blanks import NUMBERED, RULED, has_blank, number_of
from clozecraft.banks.lettered import NUMBER, OptionList, option_list
from clozecraft.exam.stems import BLANK

ANSWER_LINE = re.compile(
    r"(?:[✓✔✅→] ?|\((?=[^()]+\)\Z))?(?:the )?(?:(?:correct|right)(?: answer| ans| option)?"
    r"|answers?|ans|key|solution|respuesta|réponse|antwort)"
    r"\.? ?(?:[:=]|[–-] |is |(?=\(?[A-H]\)?\Z))\s*(\S.*)",
    re.IGNORECASE,
)
_FEEDBACK_LINE = re.compile(
    r"(?:(?:feedback|explanation|rationale|reason|why|comment) ?:\s*|(?=because [^_]+\Z))(.*)",
    re.IGNORECASE,
)
_ANSWER_AT_END = re.compile(r"(?<=\S)\s(?=(?:ANSWER|Answer|Ans): ?\(?[A-Ha-h]\)?\Z)")
_LONE_LABEL = re.compile(rf"(?:{NUMBER} ?)?(?:\(?[A-Ha-h][.)]?)?")
_SLASHED = r"[^/()]{1,60}(?:/[^/()]{1,60})+"
_COMMAS = r"[^,;|\t.?]{1,30}(?:[,;|\t][^,;|\t.?]{1,30}){2,}"
_OPTIONS_BESIDE = re.compile(rf" ?\(({_SLASHED})\)")
_LONGEST_STEM = 12
"""Lines, the empty ones included."""


@dataclass(eq=False)
class Item:
    """A numbered blank, or a question with a stem of its own."""

    name: str
    number: int | None
    options: list[str] = field(default_factory=list)
    answer: str = ""
    feedback: str = ""
    stem: str | None = None
    span: tuple[int, int] = (0, 0)
    """A blank's place in its line."""


@dataclass
class Line:
    text: str
    blanks: list[Item]


def parts_of(raw: list[str]) -> list[Line | Item]:
    """In reading order. Lists of options are given to the blanks and questions they belong to."""
    places, lines = _mended(raw)
    parts: list[Line | Item] = []
    waiting: dict[int, Item] = {}
    early: dict[int | None, Item] = {}
    is_aiken = any(line.startswith("ANSWER:") for line in lines)
    at = 0
    while at < len(lines):
        found = option_list(lines, at) or _unlettered(lines, at, waiting) or _no_options(lines, at)
        answer, feedback, end = _answer_after(lines, found.end) if found else ("", "", 0)
        is_asked = bool(is_aiken or answer or (found and found.ticked))
        item = found and _owner(found, is_asked, parts, waiting, places[at])
        if found and item:
            ticked = ", ".join(chr(ord("A") + place) for place in found.ticked)
            item.options, item.answer, item.feedback = found.options, answer or ticked, feedback
            if item.stem == "":  # an example's options stand above the text
                early[item.number] = item
            at = end
        else:
            parts.append(line := Line(lines[at], _blanks(lines[at])))
            for blank in line.blanks:
                if above := early.pop(blank.number, None):
                    blank.options, blank.answer = above.options, above.answer
                    parts.remove(above)
            waiting |= {blank.number: blank for blank in line.blanks if blank.number is not None}
            at += 1
    return parts


def _mended(raw: list[str]) -> tuple[list[int], list[str]]:
    """Line numbers and lines. A label that a table put in a cell of its own joins its text."""
    places: list[int] = []
    lines: list[str] = []
    for place, line in enumerate(raw, start=1):
        if lines and lines[-1].strip() and _LONE_LABEL.fullmatch(lines[-1].strip()):
            lines[-1] = f"{lines[-1]} {line}".strip()
        else:
            lines += (split := _ANSWER_AT_END.split(line.rstrip()))
            places += [place] * len(split)
    return places, lines


def _blanks(line: str) -> list[Item]:
    found = [(number_of(blank), blank) for blank in NUMBERED.finditer(line)]
    ruled = list(re.finditer(RULED, line))
    # A numbered sentence gives its number to its one blank, and keeps its label.
    label = re.match(rf"\s*{NUMBER}", line)
    is_label = not found or (found[0][1][0][0].isdigit() and not re.search(r"[(\[]", line[:2]))
    if label and len(ruled) == 1 and is_label:
        found = [(int(label[1]), ruled[0])]
    items = []
    for number, blank in found:
        beside = _OPTIONS_BESIDE.match(line, blank.end())
        options = [text.strip() for text in beside[1].split("/")] if beside else []
        span = (blank.start(), (beside or blank).end())
        items.append(Item(f"blank {number}", number, options, span=span))
    return items


def _unlettered(lines: list[str], at: int, waiting: dict[int, Item]) -> OptionList | None:
    """A blank's options without letters, as in "1. rented / lent" or "1. rented, lent, paid"."""
    found = re.fullmatch(rf"({NUMBER})\s*({_SLASHED}|{_COMMAS})", lines[at].strip())
    if not found or int(found[2]) not in waiting or has_blank(lines[at]):
        return None
    options = re.split("/" if "/" in found[3] else "[,;|\t]", found[3])
    return OptionList(found[1], [text.strip() for text in options], [], at + 1)


def _no_options(lines: list[str], at: int) -> OptionList | None:
    """An answer straight after a sentence with a blank, or a letter whose options are missing."""
    answer = ANSWER_LINE.fullmatch(lines[at].strip())
    if not answer or has_blank(answer[1]):
        return None
    is_sure = len(answer[1]) == 1 or (answer[0].startswith("ANSWER:") and len(answer[1]) < 40)
    after_blank = any(map(has_blank, lines[max(0, at - 2) : at]))
    return OptionList("", [], [], at) if is_sure or after_blank else None


def _answer_after(lines: list[str], start: int) -> tuple[str, str, int]:
    """The answer and the feedback that follow some options, and the index of the next line."""
    answer, feedback, end = "", "", start
    for at in range(start, len(lines)):
        line = lines[at].strip()
        if not answer and (found := ANSWER_LINE.fullmatch(line)):
            answer, end = "" if has_blank(line) else found[1], at + 1
        elif (found := _FEEDBACK_LINE.fullmatch(line)) and not _is_stem(lines, at):
            feedback, end = found[1], at + 1
        elif line and feedback and at == end and line[0].islower():
            feedback, end = f"{feedback} {line}", at + 1
        elif line:
            break
    return answer, feedback, end


def _is_stem(lines: list[str], at: int) -> bool:
    """Whether options follow the line, with no question of their own before them."""
    following = next((n for n in range(at + 1, len(lines)) if lines[n].strip()), at)
    found = option_list(lines, following)
    return bool(found and not found.before)


def _owner(
    found: OptionList, is_asked: bool, parts: list[Line | Item], waiting: dict[int, Item], line: int
) -> Item | None:
    """The blank that the options are for, or a new question. None for a list that is only text."""
    if only_number := re.fullmatch(NUMBER, found.before):
        number = int(only_number[1])
        if blank := waiting.pop(number, None) or _bracketed(number, parts):
            return blank
    above = [] if re.match(NUMBER, found.before) else _stem_lines(parts)
    lines = [text.strip() for text in (*(one.text for one in above), found.before)]
    stem = re.sub(r"\n(?=[a-z])", " ", "\n".join(filter(None, lines)))
    label, inner = re.match(rf"{NUMBER}\s*", stem), NUMBERED.search(stem)
    # "12 men were ___" starts with a figure, but is not numbered.
    if label and label[0].strip().isdigit() and stem[label.end() :][:1].islower():
        label = None
    if not (is_asked or label or has_blank(stem) or stem.endswith("?")):
        return None
    numbered = number_of(label) if label else number_of(inner) if inner else None
    stem = stem[label.end() :] if label else stem
    stem = NUMBERED.sub(lambda b: BLANK if re.search(r"[(\[]", b[0]) else b[0], stem)
    del parts[len(parts) - len(above) :]
    for blank in (blank for one in above for blank in one.blanks if blank.number is not None):
        waiting.pop(blank.number or 0, None)
    name = f"question {numbered}" if label else f"the question at line {line}"
    parts.append(question := Item(name, numbered, stem=stem))
    return question


def _stem_lines(parts: list[Line | Item]) -> list[Line]:
    """The last lines of text: from a question's number on, or else the last paragraph."""
    lines: list[Line] = []
    for part in reversed(parts[-_LONGEST_STEM:]):
        if isinstance(part, Item):
            break
        lines.insert(0, part)
        if re.match(NUMBER, part.text.strip()) and not re.match(r"\s*\d+ [a-z]", part.text):
            return lines
    last = max((at for at, line in enumerate(lines) if line.text.strip()), default=0)
    first = max((at + 1 for at in range(last) if not lines[at].text.strip()), default=0)
    return lines[first:]


def _bracketed(number: int, parts: list[Line | Item]) -> Item | None:
    """A number in brackets is a blank too, once there are options for it."""
    for part in reversed(parts[-1000:]):
        if isinstance(part, Item):
            break
        found = re.search(rf"[(\[]{number}[)\]]", part.text)
        if found and not any(one.span[0] <= found.start() < one.span[1] for one in part.blanks):
            part.blanks.append(blank := Item(f"blank {number}", number, span=found.span()))
            part.blanks.sort(key=lambda one: one.span)
            return blank
    return None
