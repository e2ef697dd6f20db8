"""Sets an exam out as sheets, for the Word and the PDF writer alike."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from backends.errors import ClozecraftError
from clozecraft.exam.cues import with_example_gaps
from clozecraft.exam.formatting import Hole, Inline, Run, inline, is_rtl, paragraphs
from clozecraft.exam.handouts import new_handout, printing_number
from clozecraft.exam.model import Exam, Gap, Passage
from clozecraft.exam.sections import Part, parts_of
from clozecraft.exam.shuffling import LETTERS, Listing, as_shuffled
from clozecraft.exports.given import with_stems
from clozecraft.exports.paper.labels import labels_for, language_for, numbered
from clozecraft.exports.paper.model import (
    MARGIN,
    PAGES,
    Blank,
    Block,
    KeyLine,
    KeyPart,
    Row,
    Section,
    Sheet,
)
from clozecraft.exports.paper.paging import in_columns, paged
from clozecraft.exports.paper.tasks import PRINTERS, Asking, Printed
from clozecraft.tasks.bank.box import box
from clozecraft.tasks.registry import has_box, task_of

_LONGEST_VERSE = 168
"""Characters. In prose every line is a paragraph; in verse only a blank line starts one."""
_NUMBERED_HEADING = re.compile(r"(?:\w+ )?(?:\d{1,2}|[A-H]|[IVX]{1,4})(?:$|[.:)] | [-–—] )")


def sheets(exam: Exam, versions: int) -> list[Sheet]:
    lettered = (passage for passage in exam.passages if task_of(passage).response == "option")
    if any(len(gap.distractors) >= len(LETTERS) for p in lettered for gap in with_example_gaps(p)):
        raise ClozecraftError(f"On paper a gap can have {len(LETTERS)} options at most.")
    language = language_for(exam, exam.passages)
    labels = labels_for(exam, language)
    # Sheets that are marked differently must be told apart, so each after the first has its number.
    printing = printing_number(exam, new_handout(exam, versions))
    result = []
    for version in range(versions):
        setter = _Setter(exam, labels, as_shuffled(exam, version))
        sections = [*setter.sections()]
        page = PAGES[exam.setup.paper]
        sheet = Sheet(
            title=exam.title or labels["title"],
            version=numbered(labels["version"] or "{n}", LETTERS[version]) * (versions > 1),
            printing=numbered(labels["printing"] or "{n}", printing) * (printing > 1),
            marks=sum(gap.marks for _, gap in exam.gaps()),
            sections=[*paged(sections, page[0] - 2 * MARGIN, page[1] - 2 * MARGIN)],
            key=setter.key,
            labels=labels,
            language=language,
            is_rtl=is_rtl("".join(labels.values())),
            page=page,
        )
        result.append(sheet)
    return result


@dataclass
class _Setter:
    """Goes through one version, numbering its gaps and writing its key."""

    exam: Exam
    labels: dict[str, str]
    shuffled: Listing
    key: list[KeyPart] = field(default_factory=list)
    last_number: int = 0

    def __post_init__(self) -> None:
        self._shows_marks = len({gap.marks for _, gap in self.exam.gaps()}) > 1

    def sections(self) -> Iterator[Section]:
        parts, number = parts_of(self.exam), 0
        is_numbered = sum(part.has_gaps for part in parts) > 1
        for part in parts:
            number += part.has_gaps
            heading = self._heading(part, number * (is_numbered and part.has_gaps), len(parts))
            if part.has_gaps:
                self.key.append(KeyPart(heading * is_numbered, []))
            first, *others = map(self._section, part.passages)
            block = Block([Run(heading)], "heading", is_rtl(heading)) if heading else None
            yield replace(first, heading=block, instructions=self._instructions(part))
            yield from others

    def _heading(self, part: Part, number: int, parts: int) -> str:
        first = part.passages[0]
        is_titled = not first.question and first.title != self.exam.title
        title = first.title * (is_titled and (parts > 1 or bool(self.exam.title)))
        if not number or _NUMBERED_HEADING.match(title):
            return title
        return ": ".join(filter(None, [numbered(self.labels["part"], number), title]))

    def _instructions(self, part: Part) -> list[Block]:
        text = part.passages[0].instructions
        if part.has_gaps and not part.has_own_instruction:
            labels = labels_for(self.exam, language_for(self.exam, part.passages))
            example = labels["example"] * any(passage.example for passage in part.passages)
            text = f"{labels.get(part.passages[-1].task, '')} {example}".strip()
        lines = filter(str.strip, text.split("\n"))
        return [Block([*inline(part.passages[0], line)], is_rtl=is_rtl(line)) for line in lines]

    def _section(self, passage: Passage) -> Section:
        is_prose = max(map(len, passage.text.split("\n"))) > _LONGEST_VERSE
        blocks, rows = [], list[Row]()
        for paragraph in paragraphs(passage, by_line=is_prose):
            pieces: list[Inline | Blank] = []
            for piece in with_stems(passage, paragraph).pieces:
                if not isinstance(piece, Hole):
                    pieces.append(piece)
                    continue
                printed = self._printed(passage, piece.gap, piece.stem)
                pieces += printed.pieces
                rows += [printed.row] if printed.row else []
            blocks.append(Block(pieces, paragraph.kind, paragraph.is_rtl))
        rtl = bool(rows) and is_rtl(passage.text)
        if any(row.marks for row in rows):  # the example's columns line up with the others
            rows = [replace(row, marks=row.marks or " ") for row in rows]
        width = PAGES[self.exam.setup.paper][0] - 2 * MARGIN
        rows = in_columns([replace(row, is_rtl=rtl) for row in rows], width)
        words = box(passage) if has_box(passage) and passage.gaps else []
        boxed = [Block([*inline(passage, word)], is_rtl=is_rtl(passage.text)) for word in words]
        return Section(blocks=blocks, rows=rows, box=boxed)

    def _printed(self, passage: Passage, gap: Gap, stem: str) -> Printed:
        printer = PRINTERS[task_of(passage).response]
        if gap is passage.example:
            key, *options = passage.options(gap)
            options.insert(gap.key_place or 0, key)
            return printer(Asking(passage, gap, 0, options, self.labels, stem))
        self.last_number += 1
        printed = printer(
            Asking(passage, gap, self.last_number, self.shuffled[gap.id], self.labels, stem)
        )
        line: KeyLine = printed.key
        self.key[-1].lines.append(
            line if self.exam.setup.key_feedback else replace(line, feedback=[])
        )
        if not self._shows_marks:
            return printed
        marks = numbered(self.labels["mark" if gap.marks == 1 else "marks"], gap.marks)
        if printed.row:
            return printed._replace(row=replace(printed.row, marks=marks))
        return printed._replace(pieces=[*printed.pieces, Run(f" [{marks}]" * bool(marks))])
