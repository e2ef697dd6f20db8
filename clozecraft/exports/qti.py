"""A QTI 1.2 package in Canvas's dialect: each passage is one question with a drop-down per gap."""

import hashlib
import html
import re
from collections.abc import Iterator, Sequence

from lxml import etree
from lxml.builder import ElementMaker

from backends.interface import Span
from clozecraft.exam.model import Exam, Option, Passage
from clozecraft.exam.stems import stretches
from clozecraft.exports.archive import zipped
from clozecraft.exports.names import passage_name
from clozecraft.exports.shuffling import orders
from clozecraft.text import one_line

_QTI_SPACE = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE_SPACE = "http://www.imsglobal.org/xsd/imscp_v1p1"
Q, P = (ElementMaker(namespace=n, nsmap={None: n}) for n in (_QTI_SPACE, _PACKAGE_SPACE))
Element = etree._Element


def qti(exam: Exam) -> bytes:
    # Canvas overwrites a quiz with the same identifier, so another exam must have another.
    content = [(p.text, [(g.span, g.marks, p.options(g)) for g in p.gaps]) for p in exam.passages]
    name = "clozecraft" + hashlib.sha256(repr((exam.title, content)).encode()).hexdigest()[:16]
    shuffles = iter(orders(exam, 0))
    items = [
        _item(f"{name}_{index}", passage_name(exam, index), passage, shuffles)
        for index, passage in enumerate(exam.passages)
    ]
    section = Q.section(*items, ident="root_section")
    quiz = Q.questestinterop(Q.assessment(section, ident=name, title=exam.title or "Cloze"))
    path = f"{name}/{name}.xml"
    resource = P.resource(P.file(href=path), identifier=name, type="imsqti_xmlv1p2", href=path)
    manifest = P.manifest(P.organizations(), P.resources(resource), identifier=f"{name}_manifest")
    return zipped({"imsmanifest.xml": _document(manifest), path: _document(quiz)})


def notes(exam: Exam) -> Iterator[str]:
    for index, passage in enumerate(exam.passages):
        if len({gap.marks for gap in passage.gaps}) > 1:
            yield f"Canvas shares the marks of “{passage_name(exam, index)}” equally among gaps."


def _item(ident: str, title: str, passage: Passage, shuffles: Iterator[list[int]]) -> Element:
    # Canvas turns any "[name]" of a gap into a drop-down, so the text must not hold one.
    prefix = "gap"
    while f"[{prefix}" in passage.text:
        prefix += "x"
    blanks = [f"{prefix}{number}" for number in range(1, len(passage.gaps) + 1)]
    first, *rest = stretches(passage, Span(0, len(passage.text)))
    body = first + "".join(f"[{blank}]{text}" for blank, text in zip(blanks, rest, strict=True))
    menus, remarks, scores, feedback = [], [], [], []
    for number, (blank, gap) in enumerate(zip(blanks, passage.gaps, strict=True), start=1):
        options, response = passage.options(gap), f"response_{blank}"
        # Students can see these numbers, so they follow the shuffled order.
        shown = {f"{number}{at:02}": options[n] for at, n in enumerate(next(shuffles), start=1)}
        labels = [Q.response_label(_plain(option), ident=at) for at, option in shown.items()]
        menus.append(
            Q.response_lid(Q.material(Q.mattext(blank)), Q.render_choice(*labels), ident=response)
        )
        for at, option in shown.items():
            if option.feedback:
                show = Q.displayfeedback(feedbacktype="Response", linkrefid=f"{at}_fb")
                remarks.append(_when(response, at, show))
                feedback.append(
                    Q.itemfeedback(Q.flow_mat(_html(option.feedback)), ident=f"{at}_fb")
                )
            if option.right:
                share = Q.setvar(f"{100 / len(blanks):.2f}", varname="SCORE", action="Add")
                scores.append(_when(response, at, share))
    fields = {
        "question_type": "multiple_dropdowns_question" if blanks else "text_only_question",
        "points_possible": str(sum(gap.marks for gap in passage.gaps)),
    }
    metadata = (Q.qtimetadatafield(Q.fieldlabel(k), Q.fieldentry(v)) for k, v in fields.items())
    return Q.item(
        Q.itemmetadata(Q.qtimetadata(*metadata)),
        Q.presentation(_html(body), *menus),
        *_grading([*remarks, *scores]),
        *feedback,
        ident=ident,
        title=title[:255],
    )


def _grading(conditions: Sequence[Element]) -> list[Element]:
    score = Q.decvar(maxvalue="100", minvalue="0", varname="SCORE", vartype="Decimal")
    return [Q.resprocessing(Q.outcomes(score), *conditions)] if conditions else []


def _when(response: str, option: str, then: Element) -> Element:
    chosen = Q.conditionvar(Q.varequal(option, respident=response))
    return Q.respcondition(chosen, then, {"continue": "Yes"})


def _plain(option: Option) -> Element:
    return Q.material(Q.mattext(one_line(option.text), texttype="text/plain"))


def _html(text: str) -> Element:
    parts = re.split(r"\n\s*\n", html.escape(text.strip(), quote=False))
    paragraphs = "".join("<p>{}</p>".format(part.replace("\n", "<br/>")) for part in parts)
    return Q.material(Q.mattext(f"<div>{paragraphs}</div>", texttype="text/html"))


def _document(root: Element) -> bytes:
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)
