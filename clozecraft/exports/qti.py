"""A QTI 1.2 package in Canvas's dialect: a question per passage, of drop-downs or blanks."""

import hashlib
import html
from collections.abc import Iterator, Sequence

from lxml import etree
from lxml.builder import ElementMaker

from backends.interface import Span
from clozecraft.exam.looks import Picture
from clozecraft.exam.model import Exam, Option, Passage
from clozecraft.exam.parts import fitting_parts
from clozecraft.exam.shuffling import Listing, as_shuffled
from clozecraft.exam.stems import gaps_within
from clozecraft.exports import task_notes
from clozecraft.exports.archive import zipped
from clozecraft.exports.given import without_boxes
from clozecraft.exports.html import Dialect, Frame, frames, passage_html
from clozecraft.exports.names import passage_name
from clozecraft.exports.notes import drop_down_notes
from clozecraft.tasks.registry import is_typed
from clozecraft.text import one_line

TEXT_LIMIT = 16_384
"""Canvas replaces a question's text with an error message if its HTML is longer."""
_MARGIN, _NAME_LIMIT = 1000, 255
_QTI_SPACE = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE_SPACE = "http://www.imsglobal.org/xsd/imscp_v1p1"
Q, P = (ElementMaker(namespace=n, nsmap={None: n}) for n in (_QTI_SPACE, _PACKAGE_SPACE))
Element = etree._Element
_CANVAS = Dialect(
    lambda text: html.escape(text, quote=False),
    lambda text: html.escape(text, quote=False).replace("\n", "<br/>"),
    lambda picture: f"%24IMS-CC-FILEBASE%24/{_file_name(picture)}",
)


def qti(exam: Exam) -> bytes:
    exam = without_boxes(exam)
    # Canvas overwrites a quiz with the same identifier, so another exam must have another.
    content = [(p.text, [(g.span, g.marks, p.options(g)) for g in p.gaps]) for p in exam.passages]
    name = "clozecraft" + hashlib.sha256(repr((exam.title, content)).encode()).hexdigest()[:16]
    shuffled = as_shuffled(exam)
    items: list[Element] = []
    for index, (passage, frame) in enumerate(zip(exam.passages, frames(exam), strict=True)):
        parts = _parts(passage, frame)
        for number, span in enumerate(parts, start=1):
            ident, part = f"{name}_{len(items)}", f" - part {number}" * (len(parts) > 1)
            title = passage_name(exam, index)[: _NAME_LIMIT - len(part)] + part
            items.append(_item(ident, title, passage, frame, span, shuffled))
    section = Q.section(*items, ident="root_section")
    quiz = Q.questestinterop(Q.assessment(section, ident=name, title=exam.title or "Cloze"))
    path = f"{name}/{name}.xml"
    resource = P.resource(P.file(href=path), identifier=name, type="imsqti_xmlv1p2", href=path)
    pictures = {_file_name(one): one.content for p in exam.passages for one in p.pictures}
    shown = (
        P.resource(P.file(href=file), identifier=f"{name}_file{n}", type="webcontent", href=file)
        for n, file in enumerate(pictures)
    )
    resources = P.resources(resource, *shown)
    manifest = P.manifest(P.organizations(), resources, identifier=f"{name}_manifest")
    return zipped({"imsmanifest.xml": _document(manifest), path: _document(quiz), **pictures})


def notes(exam: Exam) -> Iterator[str]:
    yield from drop_down_notes(exam)
    yield from task_notes.no_box(exam)
    yield from task_notes.typed_feedback(exam)
    for index, (passage, frame) in enumerate(zip(exam.passages, frames(exam), strict=True)):
        if (parts := len(_parts(passage, frame))) > 1:
            yield (
                f"“{passage_name(exam, index)}” became {parts} questions: Canvas holds "
                f"{TEXT_LIMIT:,} characters in one."
            )
        if len({gap.marks for gap in passage.gaps}) > 1:
            yield f"Canvas shares the marks of “{passage_name(exam, index)}” equally among gaps."


def _parts(passage: Passage, frame: Frame) -> list[Span]:
    def size(span: Span) -> int:
        # Canvas parses the HTML and writes it again, which spells out a no-break space.
        return len(_body(passage, frame, span)[0].replace("\u00a0", "&nbsp;"))

    return fitting_parts(passage, size, TEXT_LIMIT - _MARGIN)


def _body(passage: Passage, frame: Frame, span: Span) -> tuple[str, list[str]]:
    """The HTML with a name in brackets for each gap, and those names."""
    # Canvas turns any "[name]" of a gap into a drop-down, so the text must not hold one.
    prefix = "gap"
    while f"[{prefix}" in passage.text + passage.instructions + frame.heading:
        prefix += "x"
    blanks = {gap.id: f"{prefix}{n}" for n, gap in enumerate(gaps_within(passage, span), start=1)}
    body = passage_html(passage, _CANVAS, lambda gap: f"[{blanks[gap.id]}]", frame, span)
    return body, list(blanks.values())


def _item(
    ident: str, title: str, passage: Passage, frame: Frame, span: Span, shuffled: Listing
) -> Element:
    gaps = gaps_within(passage, span)
    body, blanks = _body(passage, frame, span)
    menus, remarks, scores, feedback = [], [], [], []
    for number, (blank, gap) in enumerate(zip(blanks, gaps, strict=True), start=1):
        response = f"response_{blank}"
        # Students can see these numbers, so they follow the shuffled order.
        options = shuffled[gap.id]
        if is_typed(passage):  # Canvas accepts every answer that a blank lists
            options = [option for option in passage.options(gap) if option.right]
        shown = {f"{number}{at:02}": option for at, option in enumerate(options, start=1)}
        labels = [Q.response_label(_plain(option), ident=at) for at, option in shown.items()]
        menus.append(
            Q.response_lid(Q.material(Q.mattext(blank)), Q.render_choice(*labels), ident=response)
        )
        for at, option in shown.items():
            if option.feedback:
                show = Q.displayfeedback(feedbacktype="Response", linkrefid=f"{at}_fb")
                remarks.append(_when(response, at, show))
                feedback.append(
                    Q.itemfeedback(Q.flow_mat(_feedback(passage, option)), ident=f"{at}_fb")
                )
            if option.right:
                share = Q.setvar(f"{100 / len(blanks):.2f}", varname="SCORE", action="Add")
                scores.append(_when(response, at, share))
    kind = "fill_in_multiple_blanks" if is_typed(passage) else "multiple_dropdowns"
    fields = {
        "question_type": f"{kind}_question" if blanks else "text_only_question",
        "points_possible": str(sum(gap.marks for gap in gaps)),
    }
    metadata = (Q.qtimetadatafield(Q.fieldlabel(k), Q.fieldentry(v)) for k, v in fields.items())
    return Q.item(
        Q.itemmetadata(Q.qtimetadata(*metadata)),
        Q.presentation(_html(body), *menus),
        *_grading([*remarks, *scores]),
        *feedback,
        ident=ident,
        title=title,
    )


def _grading(conditions: Sequence[Element]) -> list[Element]:
    score = Q.decvar(maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return [Q.resprocessing(Q.outcomes(score), *conditions)] if conditions else []


def _when(response: str, option: str, then: Element) -> Element:
    chosen = Q.conditionvar(Q.varequal(option, respident=response))
    return Q.respcondition(chosen, then, {"continue": "Yes"})


def _plain(option: Option) -> Element:
    return Q.material(Q.mattext(one_line(option.text), texttype="text/plain"))


def _html(body: str) -> Element:
    return Q.material(Q.mattext(f"<div>{body}</div>", texttype="text/html"))


def _feedback(passage: Passage, option: Option) -> Element:
    return _html(passage_html(Passage(option.feedback, formulas=passage.formulas), _CANVAS, str))


def _file_name(picture: Picture) -> str:
    return f"pictures/{hashlib.sha256(picture.data.encode()).hexdigest()[:16]}.{picture.kind}"


def _document(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
