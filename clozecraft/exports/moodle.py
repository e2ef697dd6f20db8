"""Moodle XML in three layouts."""

from collections.abc import Callable, Iterator
from math import ceil

from lxml import etree

from backends.english.sentences import context
from backends.interface import Span
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.exam.stems import gaps_within, question_stem, stretches
from clozecraft.exports import moodle_text as text
from clozecraft.exports.names import SIGNATURE, gap_suffix, passage_name
from clozecraft.text import one_line

Element = etree._Element
GAPSELECT_GROUPS = 20
"""Moodle's edit form silently merges any further groups into the first."""
NAME_LIMIT, TAG_LIMIT = 255, 50


def cloze(exam: Exam) -> bytes:
    return _quiz(exam, _cloze)


def multichoice(exam: Exam) -> bytes:
    return _quiz(exam, _multichoice)


def gapselect(exam: Exam) -> bytes:
    return _quiz(exam, _gapselect)


def gapselect_notes(exam: Exam) -> Iterator[str]:
    for index, passage in enumerate(exam.passages):
        name = passage_name(exam, index)
        if len(passage.gaps) > GAPSELECT_GROUPS:
            yield (
                f"“{name}” became {len(gapselect_parts(passage))} questions: this layout "
                f"holds {GAPSELECT_GROUPS} gaps in one."
            )
        if len({gap.marks for gap in passage.gaps}) > 1:
            yield f"This layout shares the marks of “{name}” equally among its gaps."
        for option in (o for gap in passage.gaps for o in gap.distractors if o.right):
            yield f"This layout takes one answer to a gap, so “{option.text}” is left out."


def gapselect_options(passage: Passage, gap: Gap) -> list[Option]:
    """An accepted second answer would be graded as wrong, so it is not offered."""
    key, *others = passage.options(gap)
    return [key, *(option for option in others if not option.right)]


def _quiz(exam: Exam, layout: Callable[[Exam, int], Iterator[Element]]) -> bytes:
    quiz = etree.Element("quiz")
    quiz.append(etree.Comment(f" {SIGNATURE} "))
    if levels := [text.label(level, NAME_LIMIT) for level in exam.category.split("/") if level]:
        category = etree.SubElement(quiz, "question", type="category")
        _text(category, "category", "/".join(["$course$", "top", *levels]), html=False)
    for index, passage in enumerate(exam.passages):
        if passage.gaps:
            quiz.extend(layout(exam, index))
        else:  # there to be read
            body = text.paragraphs([passage.text], [])
            quiz.append(_question(exam, "description", passage_name(exam, index), "", body))
    return etree.tostring(quiz, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _cloze(exam: Exam, index: int) -> Iterator[Element]:
    passage = exam.passages[index]

    def source(gap: Gap) -> str:
        options = [
            "=" * option.right
            + text.in_gap(text.encode(one_line(option.text)))
            + ("#" + text.in_gap(text.lines(option.feedback)) if option.feedback else "")
            for option in passage.options(gap)
        ]
        return f"{{{gap.marks}:MULTICHOICE_S:{'~'.join(options)}}}"

    between = stretches(passage, Span(0, len(passage.text)))
    body = text.paragraphs(between, [source(gap) for gap in passage.gaps])
    yield _question(exam, "cloze", passage_name(exam, index), "", body)


def _multichoice(exam: Exam, index: int) -> Iterator[Element]:
    passage = exam.passages[index]
    for number, gap in enumerate(passage.gaps, start=1):
        stem = text.paragraphs([question_stem(passage, gap)], [])
        part = gap_suffix(passage, number)
        question = _question(exam, "multichoice", passage_name(exam, index), part, stem)
        _settings(question, defaultgrade=gap.marks, shuffleanswers="true", single="true")
        _settings(question, answernumbering="abc")
        for option in passage.options(gap):
            answer = _text(question, "answer", text.answer(one_line(option.text)))
            answer.set("fraction", "100" if option.right else "0")
            _text(answer, "feedback", text.answer(option.feedback))
        yield question


def _gapselect(exam: Exam, index: int) -> Iterator[Element]:
    passage = exam.passages[index]
    parts = gapselect_parts(passage)
    for number, span in enumerate(parts, start=1):
        gaps = gaps_within(passage, span)
        choices = [
            (group, option)
            for group, gap in enumerate(gaps, start=1)
            for option in gapselect_options(passage, gap)
        ]
        groups = [group for group, _ in choices]
        keys = [f"[[{groups.index(group) + 1}]]" for group in range(1, len(gaps) + 1)]
        body = text.paragraphs(stretches(passage, span), keys)
        part = f" - part {number}" if len(parts) > 1 else ""
        # The layout has no feedback per option, so all of it is shown after the attempt.
        feedback = "\n".join(f"{n}. {o.text}: {o.feedback}" for n, o in choices if o.feedback)
        question = _question(exam, "gapselect", passage_name(exam, index), part, body, feedback)
        _settings(question, defaultgrade=sum(gap.marks for gap in gaps), shuffleanswers=1)
        for group, option in choices:
            choice = _text(question, "selectoption", text.encode(one_line(option.text)), html=False)
            _settings(choice, group=group)
        yield question


def gapselect_parts(passage: Passage) -> list[Span]:
    """Stretches with few enough gaps for one question, cut between sentences where possible."""
    gaps, cuts, first = passage.gaps, [0], 0
    while (left := len(gaps) - first) > GAPSELECT_GROUPS:
        last = first + ceil(left / ceil(left / GAPSELECT_GROUPS))
        cut = gaps[last].start
        for candidate in range(last, first, -1):
            sentence = context(passage.text, gaps[candidate].span).start
            if sentence >= gaps[candidate - 1].end:
                last, cut = candidate, sentence
                break
        cuts.append(cut)
        first = last
    return [Span(*span) for span in zip(cuts, [*cuts[1:], len(passage.text)], strict=True)]


def _question(exam: Exam, kind: str, name: str, part: str, body: str, after: str = "") -> Element:
    question = etree.Element("question", type=kind)
    _text(question, "name", text.label(name, NAME_LIMIT - len(part)) + part, html=False)
    _text(question, "questiontext", body)
    _text(question, "generalfeedback", text.paragraphs([after], []) if after else "")
    if exam.tags:
        tags = etree.SubElement(question, "tags")
        for tag in exam.tags:
            _text(tags, "tag", one_line(tag).replace("]]>", "]]")[:TAG_LIMIT], html=False)
    return question


def _text(parent: Element, name: str, content: str, html: bool = True) -> Element:
    """Always CDATA: with XML escapes Moodle loses the spaces beside accented letters."""
    element = etree.SubElement(parent, name, {"format": "html"} if html else {})
    etree.SubElement(element, "text").text = etree.CDATA(content)
    return element


def _settings(parent: Element, **values: object) -> None:
    for name, value in values.items():
        etree.SubElement(parent, name).text = str(value)
