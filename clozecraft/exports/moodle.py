"""Moodle XML in three layouts. Each has a type of question for each way of answering."""

from collections.abc import Callable, Iterator, Mapping
from functools import partial

from lxml import etree

from clozecraft.exam.model import MAX_TAG, Exam, Gap
from clozecraft.exam.order import keeps_order
from clozecraft.exam.parts import GAPSELECT_GROUPS, gapselect_parts
from clozecraft.exam.shuffling import Listing, as_listed, shuffled_if_needed
from clozecraft.exam.stems import gaps_within
from clozecraft.exports import moodle_text as text
from clozecraft.exports import task_notes, typed_answers
from clozecraft.exports.given import without_boxes
from clozecraft.exports.html import Frame, frames, passage_html, stem_html, with_task_named
from clozecraft.exports.names import SIGNATURE, gap_suffix, passage_name
from clozecraft.exports.notes import drop_down_notes, one_gap_notes
from clozecraft.tasks.bank.box import box
from clozecraft.tasks.registry import task_of
from clozecraft.text import one_line

Element = etree._Element
Layout = Callable[[Exam, int, Frame, Listing], Iterator[Element]]
NAME_LIMIT = 255


def cloze(exam: Exam) -> bytes:
    return _quiz(exam, {"option": _cloze, "typing": _typed, "box": partial(_box, "ddwtos")})


def multichoice(exam: Exam) -> bytes:
    return _quiz(
        without_boxes(exam), {"option": _multichoice, "typing": _shortanswer, "box": _multichoice}
    )


def gapselect(exam: Exam) -> bytes:
    return _quiz(exam, {"option": _gapselect, "typing": _typed, "box": partial(_box, "gapselect")})


def cloze_notes(exam: Exam) -> Iterator[str]:
    yield from drop_down_notes(exam)
    yield from task_notes.one_box(exam)


def multichoice_notes(exam: Exam) -> Iterator[str]:
    yield from one_gap_notes(exam)
    yield from task_notes.no_box(exam)


def gapselect_notes(exam: Exam) -> Iterator[str]:
    yield from cloze_notes(exam)
    yield from task_notes.no_typing(exam)
    for index, passage in enumerate(exam.passages):
        if task_of(passage).response != "option":
            continue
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


def _quiz(exam: Exam, layouts: Mapping[str, Layout]) -> bytes:
    shuffled = shuffled_if_needed(exam)
    quiz = etree.Element("quiz")
    quiz.append(etree.Comment(f" {SIGNATURE} "))
    if levels := [text.label(level, NAME_LIMIT) for level in exam.category.split("/") if level]:
        category = etree.SubElement(quiz, "question", type="category")
        _text(category, "category", "/".join(["$course$", "top", *levels]), html=False)
    for index, (passage, frame) in enumerate(zip(exam.passages, frames(exam), strict=True)):
        if passage.gaps:
            quiz.extend(layouts[task_of(passage).response](exam, index, frame, shuffled))
        else:  # there to be read
            body = passage_html(passage, text.XML, str, frame)
            quiz.append(_question(exam, "description", index, "", body))
    return etree.tostring(quiz, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _cloze(exam: Exam, index: int, frame: Frame, shuffled: Listing) -> Iterator[Element]:
    passage = exam.passages[index]

    def source(gap: Gap) -> str:
        options = [
            "=" * option.right
            + text.in_gap(text.encode(one_line(option.text)))
            + ("#" + text.in_gap(text.lines(option.feedback)) if option.feedback else "")
            for option in as_listed(passage, gap, shuffled)
        ]
        kind = "MULTICHOICE" if keeps_order(passage, gap) else "MULTICHOICE_S"
        return f"{{{gap.marks}:{kind}:{'~'.join(options)}}}"

    body = passage_html(passage, text.XML, source, frame)
    yield _question(exam, "cloze", index, "", body)


def _multichoice(exam: Exam, index: int, frame: Frame, shuffled: Listing) -> Iterator[Element]:
    passage = exam.passages[index]
    for number, gap in enumerate(passage.gaps, start=1):
        stem = with_task_named(stem_html(passage, gap, text.XML), passage, [gap], text.XML)
        part = gap_suffix(passage, number)
        question = _question(exam, "multichoice", index, part, stem)
        shuffle = "false" if keeps_order(passage, gap) else "true"
        _settings(question, defaultgrade=gap.marks, shuffleanswers=shuffle, single="true")
        _settings(question, answernumbering="abc")
        for option in as_listed(passage, gap, shuffled):
            answer = _text(question, "answer", text.answer(passage, one_line(option.text)))
            answer.set("fraction", "100" if option.right else "0")
            _text(answer, "feedback", text.answer(passage, option.feedback))
        yield question


def _gapselect(exam: Exam, index: int, frame: Frame, shuffled: Listing) -> Iterator[Element]:
    passage = exam.passages[index]
    parts = gapselect_parts(passage)
    for number, span in enumerate(parts, start=1):
        gaps = gaps_within(passage, span)
        # Moodle shuffles all of a question's gaps or none, and then we shuffle the others.
        is_fixed = any(keeps_order(passage, gap) for gap in gaps)
        choices = [
            (group, option)
            for group, gap in enumerate(gaps, start=1)
            for option in (shuffled[gap.id] if is_fixed else passage.options(gap))
            # An accepted second answer would be graded as wrong, so it is not offered.
            if not option.right or option.text == passage.key(gap)
        ]
        keys = [f"[[{n}]]" for n, (_, option) in enumerate(choices, start=1) if option.right]
        sources = dict(zip(gaps, keys, strict=True))
        body = passage_html(passage, text.XML, sources.__getitem__, frame, span)
        part = f" - part {number}" if len(parts) > 1 else ""
        # The layout has no feedback per option, so all of it is shown after the attempt.
        feedback = "\n".join(f"{n}. {o.text}: {o.feedback}" for n, o in choices if o.feedback)
        question = _question(exam, "gapselect", index, part, body, feedback)
        _settings(question, defaultgrade=sum(gap.marks for gap in gaps))
        _settings(question, shuffleanswers=int(not is_fixed))
        for group, option in choices:
            choice = _text(question, "selectoption", text.listed_choice(option.text), html=False)
            _settings(choice, group=group)
        yield question


def _typed(exam: Exam, index: int, frame: Frame, shuffled: Listing) -> Iterator[Element]:
    passage = exam.passages[index]
    source = partial(typed_answers.embedded, passage, pad=typed_answers.padding(passage))
    body = passage_html(passage, text.XML, source, frame)
    yield _question(
        exam, "cloze", index, "", with_task_named(body, passage, passage.gaps, text.XML)
    )


def _shortanswer(exam: Exam, index: int, frame: Frame, shuffled: Listing) -> Iterator[Element]:
    passage = exam.passages[index]
    for number, gap in enumerate(passage.gaps, start=1):
        stem = with_task_named(stem_html(passage, gap, text.XML), passage, [gap], text.XML)
        question = _question(exam, "shortanswer", index, gap_suffix(passage, number), stem)
        _settings(question, defaultgrade=gap.marks, usecase=0)
        for option in passage.options(gap):
            answer = _text(question, "answer", typed_answers.literal(option), html=False)
            answer.set("fraction", "100" if option.right else "0")
            _text(answer, "feedback", text.answer(passage, option.feedback))
        yield question


def _box(kind: str, exam: Exam, index: int, frame: Frame, shuffled: Listing) -> Iterator[Element]:
    """Moodle grades by the box and not by its text, so a word that two gaps need is there once."""
    passage = exam.passages[index]
    numbers = {word: number for number, word in enumerate(box(passage), start=1)}
    body = passage_html(passage, text.XML, lambda gap: f"[[{numbers[passage.key(gap)]}]]", frame)
    feedback = "\n".join(
        f"{number}. {option.text}: {option.feedback}"
        for number, gap in enumerate(passage.gaps, start=1)
        for option in passage.options(gap)
        if option.feedback
    )
    question = _question(
        exam, kind, index, "", with_task_named(body, passage, (), text.XML), feedback
    )
    _settings(question, defaultgrade=sum(gap.marks for gap in passage.gaps))
    _settings(question, shuffleanswers=int(exam.setup.order == "shuffled"))
    # Students can see which boxes are unlimited, so it is all of them or none.
    is_reused = kind == "ddwtos" and len(set(passage.cloze.keys)) < len(passage.gaps)
    for word in numbers:
        if kind == "ddwtos":
            choice = _text(question, "dragbox", text.encode(one_line(word)), html=False)
        else:
            choice = _text(question, "selectoption", text.listed_choice(word), html=False)
        _settings(choice, group=1)
        if is_reused:
            etree.SubElement(choice, "infinite")
    yield question


def _question(exam: Exam, kind: str, index: int, part: str, body: str, after: str = "") -> Element:
    question, name = etree.Element("question", type=kind), passage_name(exam, index)
    _text(question, "name", text.label(name, NAME_LIMIT - len(part)) + part, html=False)
    stem = _text(question, "questiontext", body)
    for picture in exam.passages[index].pictures:
        if f'"@@PLUGINFILE@@/{(file := text.file_name(picture))}"' in body:
            attached = etree.SubElement(stem, "file", name=file, path="/", encoding="base64")
            attached.text = picture.data
    _text(question, "generalfeedback", text.paragraphs(after) if after else "")
    if own := exam.tags_of(exam.passages[index]):
        tags = etree.SubElement(question, "tags")
        for tag in own:
            _text(tags, "tag", one_line(tag).replace("]]>", "]]")[:MAX_TAG], html=False)
    return question


def _text(parent: Element, name: str, content: str, html: bool = True) -> Element:
    """Always CDATA: with XML escapes Moodle loses the spaces beside accented letters."""
    element = etree.SubElement(parent, name, {"format": "html"} if html else {})
    etree.SubElement(element, "text").text = etree.CDATA(content)
    return element


def _settings(parent: Element, **values: object) -> None:
    for name, value in values.items():
        etree.SubElement(parent, name).text = str(value)
