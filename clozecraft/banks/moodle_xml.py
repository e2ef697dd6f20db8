"""Moodle XML: the types of question that have a gap, or one right option."""

import html
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from lxml import etree

from backends.errors import ClozecraftError
from clozecraft.banks import bank as banks
from clozecraft.banks.bank import HOLE, Bank, Choices, NotCarriedError, option
from clozecraft.banks.blanks import around_blank
from clozecraft.banks.embedded import CASE, EMBEDDED, embedded_gap
from clozecraft.banks.frames import Stem
from clozecraft.banks.gapfill import gap_pattern, read_gapfill
from clozecraft.banks.moodle_text import (
    file_under,
    has_mathjax,
    in_one_language,
    is_right,
    name_of,
    number,
    shown,
)
from clozecraft.documents.pictures import Album, attached
from clozecraft.exam.formatting import has_formulas
from clozecraft.exam.model import Option, Passage
from clozecraft.exports.html import TASK
from clozecraft.exports.names import SIGNATURE

Element = etree._Element
_NUMBERED = re.compile(r"\[\[(\d{1,6})\]\]")
_GAPS = {"cloze": EMBEDDED, "multianswer": EMBEDDED, "gapselect": _NUMBERED, "ddwtos": _NUMBERED}
_OUR_NUMBER = re.compile(r"(\d{1,6})\. ")
_EXTRAS = {
    "generalfeedback": "general feedback",
    "hint": "hints",
    **dict.fromkeys(
        ("correctfeedback", "partiallycorrectfeedback", "incorrectfeedback"), "combined feedback"
    ),
}


def read_moodle_xml(data: bytes, path: Path) -> Bank:
    bank, album = Bank(), Album()
    category = ""
    questions = _root(data, path).findall("question")
    if SIGNATURE.encode() not in data[:200]:
        questions = _in_our_order(questions)
    for place, question in enumerate(questions, start=1):
        kind = question.get("type", "")
        if kind == "category":
            category = question.findtext("category/text", "")
            continue
        name = name_of(question.findtext("name/text", ""))
        with bank.question(f"“{name}”" if name else f"question {place}") as lost:
            if kind not in _READERS:
                raise NotCarriedError(f"it is of the type {kind or 'unknown'}")
            gap = gap_pattern(question) if kind == "gapfill" else _GAPS.get(kind)
            stem = _stem(question, album, gap, lost)
            passage = stem.dress(_READERS[kind](question, name, stem.text, lost))
            is_math = any(has_mathjax(text.text or "") for text in _shown_texts(question))
            bank.passages.append(replace(passage, formulas=is_math and has_formulas(passage)))
            bank.tag(_tag(tag.text or "") for tag in question.iterfind("tags/tag/text"))
            file_under(bank, category, lost)
            for tag, feature in _EXTRAS.items():
                lost += [feature for part in question.iterfind(tag) if _text(part, lost)]
            lost += ["the ID number"] * bool(question.findtext("idnumber", "").strip())
            lost += ["pictures"] * bool(question.findtext("image", "").strip())
    return bank


def _root(data: bytes, path: Path) -> Element:
    if re.search(rb"<!ENTITY|<!DOCTYPE[^>]*\[", data[:100_000].replace(b"\0", b"")):
        raise ClozecraftError(f"{path} declares XML entities, which are never read.")
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
    try:
        root = etree.fromstring(data.lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise ClozecraftError(f"{path} is not well-formed XML: {error.msg}.") from error
    if next(root.iter(etree.Entity), None) is not None:
        raise ClozecraftError(f"{path} uses XML entities, which are never read.")
    if root.tag != "quiz":
        raise ClozecraftError(f"{path} is XML, but not Moodle's. Export it as Moodle XML.")
    return root


def _in_our_order(questions: list[Element]) -> list[Element]:
    """Moodle exports by type. If the questions began as one exam of ours, their names undo that."""
    opening = [*takewhile(lambda question: question.get("type") == "category", questions)]
    numbered = []
    for question in questions[len(opening) :]:
        name = question.find("name/text")
        is_ours = '<span class="nolink">' in question.findtext("questiontext/text", "")
        if name is None or not is_ours or not (found := _OUR_NUMBER.match(name.text or "")):
            return questions
        numbered.append((int(found[1]), found.string[found.end() :], name, question))
    numbered.sort(key=lambda one: one[:2])
    for _, title, name, _ in numbered:
        name.text = title
    return [*opening, *(question for *_, question in numbered)]


def _tag(source: str) -> str:
    """Moodle's own export escapes a tag as HTML."""
    return re.sub(r"&(?:amp|quot|#039);", lambda reference: html.unescape(reference[0]), source)


def _text(element: Element | None, lost: list[str], usual: str = "html") -> str:
    if element is None:
        return ""
    return shown(element.findtext("text", ""), element.get("format", usual), lost)


def _shown_texts(question: Element) -> list[Element]:
    """A short answer is typed, and never typeset."""
    typed = question.findall("answer/text") if question.get("type") == "shortanswer" else []
    return [text for text in question.iter("text") if text not in typed]


def _format(question: Element) -> str:
    """The question's text format, which its answers share unless they name their own."""
    return next((part.get("format", "html") for part in question.iterfind("questiontext")), "html")


def _stem(question: Element, album: Album, gap: re.Pattern[str] | None, lost: list[str]) -> Stem:
    source = in_one_language(question.findtext("questiontext/text", ""), lost)
    files = {
        file.get("path", "/") + file.get("name", ""): file.text or ""
        for file in question.iterfind("questiontext/file")
    }
    stem = Stem(
        gap.sub(HOLE, source) if gap else source, _format(question), lost, attached(album, files)
    )
    lost += ["attached files"] * (len(question.findall(".//file")) > source.count("<img"))
    return stem


def _stretches(question: Element, stem: str, gap: re.Pattern[str]) -> tuple[list[str], list]:
    """The text between the gaps, and each gap's match."""
    gaps = list(gap.finditer(in_one_language(question.findtext("questiontext/text", ""), [])))
    stretches = stem.split(HOLE)
    if not gaps or len(stretches) != len(gaps) + 1:
        raise NotCarriedError("it has no gap that can be read, or one that is hidden")
    return stretches, gaps


def _description(question: Element, name: str, stem: str, lost: list[str]) -> Passage:
    return banks.passage(name, [stem], [])


def _answers(question: Element, kind: str, lost: list[str]) -> list[Option]:
    """Moodle drops an empty answer. A typed one is plain text, whatever format it names."""
    is_typed, options = question.get("type") == "shortanswer", []
    for answer in question.iterfind("answer"):
        own: list[str] = []
        text = (
            shown(answer.findtext("text", ""), kind, own) if is_typed else _text(answer, own, kind)
        )
        if text or own:
            lost += own
            right = is_right(answer.get("fraction", "0"), lost)
            options.append(
                option(text, right, _text(answer.find("feedback"), lost, _format(question)))
            )
    return options


def _single(question: Element, name: str, stem: str, choices: Choices, lost: list[str]) -> Passage:
    marks = banks.whole_marks(number(question.findtext("defaultgrade") or "1"), lost)
    return banks.single_question(name, around_blank(stem), replace(choices, marks=marks))


def _is_unshuffled(question: Element) -> bool:
    return question.findtext("shuffleanswers", "").strip() in ("0", "false")


def _multichoice(question: Element, name: str, stem: str, lost: list[str]) -> Passage:
    if question.findtext("single", "").strip() in ("false", "0"):
        if (
            sum(number(answer.get("fraction", "0")) > 0 for answer in question.findall("answer"))
            > 1
        ):
            raise NotCarriedError("a student must tick several options")
        lost.append("tick boxes (now one choice)")
    options = _answers(question, _format(question), lost)
    return _single(question, name, stem, Choices(options, is_fixed=_is_unshuffled(question)), lost)


def _shortanswer(question: Element, name: str, stem: str, lost: list[str]) -> Passage:
    lost += [CASE] * (question.findtext("usecase", "").strip() == "1")
    return _single(question, name, stem, banks.typed(_answers(question, "plain", lost), lost), lost)


def _cloze(question: Element, name: str, stem: str, lost: list[str]) -> Passage:
    (first, *rest), found = _stretches(question, stem, EMBEDDED)
    stretches, gaps = [first], []
    for embedded, stretch in zip(found, rest, strict=True):
        if isinstance(gap := embedded_gap(embedded, lost), str):
            stretches[-1] += gap + stretch
        else:
            gaps.append(gap)
            stretches.append(stretch)
    if not gaps:
        raise NotCarriedError("none of its gaps is a choice of one option, or a short answer")
    return banks.passage(name, stretches, banks.of_one_task(gaps, lost))


def _gapfill(question: Element, name: str, stem: str, lost: list[str]) -> Passage:
    return read_gapfill(question, name, *_stretches(question, stem, gap_pattern(question)), lost)


def _gapselect(question: Element, name: str, stem: str, lost: list[str]) -> Passage:
    stretches, found = _stretches(question, stem, _NUMBERED)
    choices = [
        (choice.findtext("group", "1").strip(), _text(choice, lost))
        for choice in question
        if choice.tag in ("selectoption", "dragbox")
    ]
    keys = [int(match[1]) - 1 for match in found]
    if not all(0 <= key < len(choices) for key in keys):
        raise NotCarriedError("a gap names an option that is not there")
    if len(keys) * len(choices) > 10**6:
        raise NotCarriedError("it has too many gaps and options")
    total = number(question.findtext("defaultgrade") or "1")
    # One mark in all is Moodle's default, which no teacher chose.
    marks = 1 if total == 1 else banks.whole_marks(total / len(keys), lost)
    # A word that two gaps need may be there twice.
    distinct = [choice for choice in dict.fromkeys(choices) if choice[1]]
    gaps = [
        [option(text, text == answer) for group, text in distinct if group == own]
        for own, answer in (choices[key] for key in keys)
    ]
    has_one_box = len({choices[key][0] for key in keys}) == 1 and len(gaps[0]) > 1
    is_ours = TASK in question.findtext("questiontext/text", "")
    if has_one_box and (question.get("type") == "ddwtos" or is_ours):
        return _word_bank(name, stretches, _with_feedback(question, gaps), marks)
    lost += ["dragging (each gap now lists its options)"] * (question.get("type") == "ddwtos")
    made = [
        Choices(options, marks, pending=len(options) == 1, is_fixed=_is_unshuffled(question))
        for options in _with_feedback(question, gaps)
    ]
    return banks.passage(name, stretches, made)


def _word_bank(name: str, stretches: list[str], gaps: list[list[Option]], marks: int) -> Passage:
    """Each of `gaps` has the whole box."""
    known = [[one for one in options if one.right or one.feedback] for options in gaps]
    made = [Choices(options, marks, is_own=True, is_typed=True) for options in known]
    spare = tuple(option(one.text, False) for one in gaps[0])
    return replace(banks.passage(name, stretches, made), task="bank", spare=spare)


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


_READERS: dict[str, Callable[[Element, str, str, list[str]], Passage]] = {
    "multichoice": _multichoice,
    "cloze": _cloze,
    "multianswer": _cloze,
    "shortanswer": _shortanswer,
    "gapselect": _gapselect,
    "ddwtos": _gapselect,
    "gapfill": _gapfill,
    "description": _description,
}
