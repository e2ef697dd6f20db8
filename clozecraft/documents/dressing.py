"""Gives a document's formatting back to the passages that were read from its plain text."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from clozecraft.documents.marks import MARK
from clozecraft.documents.rendered import Rendered, restored, signs_in, text_and_styles
from clozecraft.exam.follow import follow_styles
from clozecraft.exam.formatting import PICTURE_MARKER, has_formulas, with_shown_pictures
from clozecraft.exam.looks import Style
from clozecraft.exam.model import Gap, Passage
from clozecraft.text import one_line

_BETWEEN = "\n\n"
_AFTER_A_PICTURE = re.compile(rf"(?m)^{PICTURE_MARKER.pattern}\n+(?P<line>[^\n]{{1,200}})$")
_FIGURE = re.compile(r"(?:Fig\w*|Abb\w*|Picture|Photo|Image\w?|Diagram|Рис\w*)\.? ?\d+ ?[.:–-]")


def without_marks(document: Rendered) -> Rendered:
    """With only the key of each [[mark]], it is nearly the text of its passages."""

    def key_alone(mark: re.Match[str]) -> str:
        key, _, others = mark[1].partition("|")
        return key + signs_in(others)

    return replace(document, signed=MARK.sub(key_alone, document.signed))


def dressed(passages: Sequence[Passage], document: Rendered) -> list[Passage]:
    if not (document.signed or document.pictures or document.formulas):
        return list(passages)
    passages = [*map(_with_spaces, passages)]
    return [
        _with_captions(
            replace(
                with_shown_pictures(passage, document.pictures),
                styles=tuple(styles),
                formulas=document.formulas and has_formulas(replace(passage, styles=tuple(styles))),
            )
        )
        for passage, styles in zip(passages, _styles(passages, document), strict=True)
    ]


def _with_spaces(passage: Passage) -> Passage:
    def plain(gap: Gap) -> Gap:
        options = (replace(one, text=one_line(restored(one.text))) for one in gap.distractors)
        return replace(gap, distractors=tuple(options))

    return replace(passage, text=restored(passage.text), gaps=tuple(map(plain, passage.gaps)))


def _styles(passages: Sequence[Passage], document: Rendered) -> list[list[Style]]:
    """The passages are compared with the document together, which costs one comparison."""
    source, styles = text_and_styles(restored(document.signed))
    starts = [0, *accumulate(len(passage.text) + len(_BETWEEN) for passage in passages)]
    found: list[list[Style]] = [[] for _ in passages]
    for style in follow_styles(source, _BETWEEN.join(p.text for p in passages), styles):
        for at in range(bisect_right(starts, style.start) - 1, bisect_right(starts, style.end - 1)):
            start, end = max(0, style.start - starts[at]), style.end - starts[at]
            if start < (end := min(end, len(passages[at].text))):
                found[at].append(Style(start, end, style.kind))
    return found


def _with_captions(passage: Passage) -> Passage:
    """Most captions have no style that says so: they are in italics, or start with "Figure 1:"."""
    styled = {(style.start, style.end, style.kind) for style in passage.styles}
    captions = [
        Style(*found.span("line"), "caption")
        for found in _AFTER_A_PICTURE.finditer(passage.text)
        if (_FIGURE.match(found["line"]) or (*found.span("line"), "italic") in styled)
        and (*found.span("line"), "caption") not in styled
        and not any(found.start() < gap.start < found.end() for gap in passage.gaps)
    ]
    return replace(passage, styles=tuple(sorted([*passage.styles, *captions])))
