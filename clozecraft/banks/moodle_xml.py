"""Moodle XML: multichoice, cloze and gapselect questions."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from lxml import etree

from backends.errors import ClozecraftError
from clozecraft.banks import bank as banks
from clozecraft.banks.bank import Bank, Choices, NotCarriedError, option
from clozecraft.banks.moodle_text import file_under, is_right, name_of, number, shown
from clozecraft.exam.model import Option, Passage

Element = etree._Element
_EMBEDDED = re.compile(r"\{(\d{0,9}):([A-Z_]+):((?:\\.|[^\\{}]|\{(?!\d*:[A-Z]))*)\}", re.DOTALL)
_ONE_CHOICE = re.compile(r"MULTICHOICE(?:_[VHS]{1,2})?|MC[VHS]{0,2}")
_HOLE = "\U0010fffd"
"""A private character, which holds a gap's place while the HTML around it is read."""
_EXTRAS = {
    "generalfeedback": "general feedback",
    "hint": "hints",
    **dict.fromkeys(
        ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback"), "combined feedback"
    ),
}


def read_moodle_xml(data: bytes, path: Path) -> Bank:
    bank = Bank()
    category = ""
    for place, question in enumerate(_root(data, path).iterfind("question"), start=1):
        kind = question.get("type", "")
        if kind == "category":
            category = question.findtext("category/text", "")
            continue
        name = name_of(question.findtext("name/text", ""))
        with bank.question(f"“{name}”" if name else f"question {place}") as lost:
            if kind not in _READERS:
                raise NotCarriedError(f"it is of the type {kind or 'unknown'}")
            bank.passages.append(_READERS[kind](question, name, lost))
            bank.tags.append(tuple(tag.text or "" for tag in question.iterfind("tags/tag/text")))
            file_under(bank, category, lost)
            for tag, feature in _EXTRAS.items():
                lost += [feature for part in question.iterfind(tag) if _text(part, lost)]
            lost += ["the ID number"] * bool(question.findtext("idnumber", "").strip())
            lost += ["pictures"] * bool(question.findtext("image", "").strip())
            lost += ["attached files"] * (question.find(".//file") is not None)
            if question.findtext("shuffleanswers", "").strip() in ("0", "false"):
                lost.append("the fixed order of the options")
    return bank


def _root(data: bytes, path: Path) -> Element:
    if re.search(rb"<!ENTITY|<!DOCTYPE[^>]*\[", data[:100_000].replace(b"\0", b"")):
        raise ClozecraftError(f"{path} declares XML entities, which are never read.")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(re.sub(rb"\A(?:\xef\xbb\xbf)?\s*", b"", data), parser)
    except etree.XMLSyntaxError as error:
        raise ClozecraftError(f"{path} is not well-formed XML: {error.msg}.") from error
    if next(root.iter(etree.Entity), None) is not None:
        raise ClozecraftError(f"{path} uses XML entities, which are never read.")
    if root.tag != "quiz":
        raise ClozecraftError(f"{path} is XML, but not Moodle's. Export it as Moodle XML.")
    return root


def _text(element: Element | None, lost: list[str]) -> str:
    if element is None:
        return ""
    return shown(element.findtext("text", ""), element.get("format", "html"), lost)


def _stretches(question: Element, gap: re.Pattern[str], lost: list[str]) -> tuple[list[str], list]:
    """The text between the gaps, and each gap's match."""
    source = question.findtext("questiontext/text", "")
    kind = next((part.get("format", "html") for part in question.iterfind("questiontext")), "html")
    gaps = list(gap.finditer(source))
    stretches = shown(gap.sub(_HOLE, source), kind, lost).split(_HOLE)
    if not gaps or len(stretches) != len(gaps) + 1:
        raise NotCarriedError("it has no gap that can be read, or one that is hidden")
    return stretches, gaps


def _description(question: Element, name: str, lost: list[str]) -> Passage:
    return banks.passage(name, [_text(question.find("questiontext"), lost)], [])


def _multichoice(question: Element, name: str, lost: list[str]) -> Passage:
    answers = question.findall("answer")
    if question.findtext("single", "").strip() in ("false", "0"):
        if sum(number(answer.get("fraction", "0")) > 0 for answer in answers) > 1:
            raise NotCarriedError("a student must tick several options")
        lost.append("tick boxes (now one choice)")
    options = [
        option(
            _text(answer, lost),
            is_right(answer.get("fraction", "0"), lost),
            _text(answer.find("feedback"), lost),
        )
        for answer in answers
    ]
    marks = banks.whole_marks(number(question.findtext("defaultgrade") or "1"), lost)
    stem = banks.around_blank(_text(question.find("questiontext"), lost))
    return banks.single_question(name, stem, Choices(options, marks))


def _cloze(question: Element, name: str, lost: list[str]) -> Passage:
    (first, *rest), found = _stretches(question, _EMBEDDED, lost)
    stretches, gaps = [first], []
    for (weight, kind, answers), stretch in zip(map(re.Match.groups, found), rest, strict=True):
        if _ONE_CHOICE.fullmatch(kind):
            marks = banks.whole_marks(int(weight or 1), lost)
            gaps.append(Choices(_embedded(answers, lost), marks))
            stretches.append(stretch)
        else:
            right = [one.text for one in _embedded(answers, []) if one.right]
            stretches[-1] += f"{', '.join(right[:1])}{stretch}"
            lost.append(f"a {kind} gap (its answer is now part of the text)")
    if not gaps:
        raise NotCarriedError("none of its gaps is a choice of one option")
    return banks.passage(name, stretches, gaps)


def _embedded(answers: str, lost: list[str]) -> list[Option]:
    def text(source: str) -> str:
        # Moodle decodes the inside of a gap once before it is shown as HTML.
        once = re.sub(r"&#?\w+;", lambda reference: html.unescape(reference[0]), source)
        return shown(re.sub(r"\\([#}])", r"\1", once), "html", lost)

    options = []
    for answer in filter(None, re.split(r"(?<!\\)~", answers)):
        share = re.match(r"=|%(-?[\d.,]+)%|", answer)
        assert share
        words, *feedback = re.split(r"(?<![\\&])#", answer[share.end() :], maxsplit=1)
        right = share[0] == "=" or is_right(share[1] or "0", lost)
        options.append(option(text(words), right, text("".join(feedback))))
    return options


def _gapselect(question: Element, name: str, lost: list[str]) -> Passage:
    stretches, found = _stretches(question, re.compile(r"\[\[(\d{1,6})\]\]"), lost)
    choices = [
        (choice.findtext("group", "1").strip(), _text(choice, lost))
        for choice in question.iterfind("selectoption")
    ]
    keys = [int(match[1]) - 1 for match in found]
    if not all(0 <= key < len(choices) for key in keys):
        raise NotCarriedError("a gap names an option that is not there")
    if len(keys) * len(choices) > 10**6:
        raise NotCarriedError("it has too many gaps and options")
    total = number(question.findtext("defaultgrade") or "1")
    # One mark in all is Moodle's default, which no teacher chose.
    marks = 1 if total == 1 else banks.whole_marks(total / len(keys), lost)
    gaps = [
        [option(text, at == key) for at, (group, text) in enumerate(choices) if group == own]
        for key in keys
        for own in [choices[key][0]]
    ]
    gaps = _with_feedback(question, gaps)
    return banks.passage(name, stretches, [Choices(options, marks) for options in gaps])


def _with_feedback(question: Element, gaps: list[list[Option]]) -> list[list[Option]]:
    """Our own export lists it in the general feedback, as "2. option: feedback"."""
    general = question.find("generalfeedback")
    starts = [f"{n}. {one.text}: " for n, options in enumerate(gaps, start=1) for one in options]
    pattern = f"^({'|'.join(map(re.escape, starts))})"
    before, *parts = re.split(pattern, _text(general, []), flags=re.MULTILINE)
    if general is None or before or not parts:
        return gaps
    question.remove(general)
    said = dict(zip(parts[::2], parts[1::2], strict=True))
    return [
        [replace(one, feedback=said.get(f"{n}. {one.text}: ", "").strip()) for one in options]
        for n, options in enumerate(gaps, start=1)
    ]


_READERS: dict[str, Callable[[Element, str, list[str]], Passage]] = {
    "multichoice": _multichoice,
    "cloze": _cloze,
    "multianswer": _cloze,
    "gapselect": _gapselect,
    "description": _description,
}
