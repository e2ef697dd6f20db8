"""The text of a Word document, as it reads with every tracked change accepted."""

import re
from itertools import groupby
from pathlib import Path
from typing import Any, Literal

from clozecraft.documents.markup import scripted
from clozecraft.documents.office import office_file
from clozecraft.exam.model import MAX_PASSAGE

Emphasis = Literal["bold", "underline"]

_LONGEST_KEY = 6
"""Words. More than this in bold is a heading or an instruction."""
# A text box is saved twice, and holds paragraphs inside a paragraph.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name()='Fallback'])]"
_RUNS = ".//w:r[not(ancestor::w:del or ancestor::w:moveFrom)] | .//*[local-name()='oMath']"


def word_text(data: bytes, path: Path, gaps_from: Emphasis | None = None) -> str:
    """With a title as a Markdown heading, and with marks round the words in `gaps_from`."""
    import docx

    blocks: list[str] = []
    size = 0
    with office_file(data, path, "word/", "a Word document (.docx)") as file:
        document = docx.Document(file)
        styles = {style.style_id: style for style in document.styles}
        for element in document.element.body.xpath(_PARAGRAPHS):
            style = styles[element.style].name.lower() if element.style in styles else ""
            heading = style.startswith(("title", "heading"))
            if not (text := _text(element, styles, None if heading else gaps_from).strip()):
                blocks += [""] * bool(blocks and blocks[-1])
                continue
            if style.startswith("list") or element.xpath("w:pPr/w:numPr"):
                text = text if heading else f"• {text}"
            blocks.append(f"# {' '.join(text.split())}" if heading and not blocks else text)
            if (size := size + len(text) + 2) > MAX_PASSAGE + 2:
                break  # enough for it to be refused
    # Text pasted from a PDF or an email has a paragraph for each line.
    running_on = re.findall(r"[\w,\-]\n[a-z]{2}", lines := "\n".join(blocks))
    return lines if len(running_on) > len(blocks) / 4 else "\n\n".join(filter(None, blocks))


def _text(paragraph: Any, styles: dict[str, Any], gaps_from: Emphasis | None) -> str:
    from docx.text.font import Font

    runs = []
    for run in paragraph.xpath(_RUNS):
        if next(run.iterancestors(paragraph.tag)) is not paragraph:
            continue
        if run.tag.endswith("oMath"):
            runs.append((False, "".join(part.text or "" for part in run.iter("{*}t"))))
            continue
        font, text = Font(run), run.text
        if font.hidden or not text:
            continue
        if font.superscript or font.subscript:
            text = scripted(text, bool(font.superscript))
        fonts = [font, *([styles[run.style].font] if run.style in styles else [])]
        is_link = run.style == "Hyperlink"
        said = [getattr(one, gaps_from) for one in fonts] if gaps_from and not is_link else []
        runs.append((bool(next((value for value in said if value is not None), False)), text))
    whole = "".join(text for _, text in runs)
    if all(emphasised or not text.strip() for emphasised, text in runs):
        return whole
    groups = [(on, "".join(t for _, t in same)) for on, same in groupby(runs, lambda run: run[0])]
    return "".join(_marked(text) if on and "[[" not in whole else text for on, text in groups)


def _marked(text: str) -> str:
    """A selection often takes in the space or the full stop after its word."""
    key = re.search(r"[^\s\"“‘'(\[,.;:](?:.*[^\s\"”’')\],.;:!?])?", text)
    if not key or not re.search(r"[^\W_]", key[0]) or len(text.split()) > _LONGEST_KEY:
        return text
    return f"{text[: key.start()]}[[{key[0]}]]{text[key.end() :]}"
