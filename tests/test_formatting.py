"""Emphasis, headings, code, pictures and formulas, from a document through edits to the exports."""

import base64
import io
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import docx
import pypdfium2
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from helpers import AWKWARD
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from clozecraft.authoring.aim import Aim, GapRequest
from clozecraft.authoring.placing import spots
from clozecraft.banks.reading import read_any
from clozecraft.documents import pictures
from clozecraft.exam import edits, storage
from clozecraft.exam.formatting import Formula, Hole, paragraphs
from clozecraft.exam.looks import Style
from clozecraft.exam.model import Exam, Passage
from clozecraft.exam.sections import set_example, set_instructions
from clozecraft.exports.formats import FORMATS, export
from clozecraft.exports.paper.formulas import parsed

CODE = "for n in xs:\n    print(n)  # *all*"
LESSON = f"""# Shapes

The **longest side** is the [[hypotenuse|leg|base]], in *every [[right|wrong|left]] triangle*.

![A triangle](art/shape.png "Figure one")

## Areas

Half of it is \\(\\frac{{ab}}{{2}}\\), so we call `area(a)` and [[print|read|drop]] it.

```
{CODE}
```
"""
STYLED = [
    ("bold", "longest side"),
    ("italic", "every right triangle"),
    ("caption", "Figure one"),
    ("heading", "Areas"),
    ("code", "area(a)"),
    ("listing", CODE),
]


def picture(size=(40, 20), kind="PNG", **options):
    Image.new("RGB", size, "red").save(data := io.BytesIO(), kind, **options)
    return data.getvalue()


def styled(passage):
    return [(style.kind, passage.text[style.start : style.end]) for style in passage.styles]


def formulas(passage):
    pieces = [piece for paragraph in paragraphs(passage) for piece in paragraph.pieces]
    return [piece.tex for piece in pieces if isinstance(piece, Formula)]


def read(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_any(Path(name))


@pytest.fixture
def lesson():
    Path("art").mkdir()
    Path("art/shape.png").write_bytes(picture())
    bank = read("lesson.md", LESSON)
    assert not bank.notes()
    return bank.exam()


def test_markdown_keeps_its_formatting_in_one_file(lesson):
    storage.save(lesson, Path("e.cloze"))
    (passage,) = storage.load(Path("e.cloze")).passages
    assert styled(passage) == STYLED and formulas(passage) == [r"\frac{ab}{2}"]
    assert [(one.content, one.description) for one in passage.pictures] == [
        (picture(), "A triangle")
    ]


@pytest.mark.parametrize("name", ["moodle-cloze", "moodle-gapselect"])
def test_moodle_xml_gives_back_the_same_passage(lesson, name):
    exam = set_example(set_instructions(lesson, 0, "Pick <one> (1).\nBe quick."), 0, True)
    bank = read("e.xml", export(exam, FORMATS[name])[0])
    (before,), (after,) = exam.passages, bank.passages
    assert replace(after, gaps=(), example=None) == replace(before, gaps=(), example=None)
    assert after.cloze == before.cloze and not bank.notes()
    assert after.options(after.example) == before.options(before.example)


@pytest.mark.parametrize("name", ["moodle-multichoice", "gift"])
def test_questions_cut_from_a_passage_keep_their_formatting(lesson, name):
    bank = read(f"e{FORMATS[name].suffix}", export(lesson, FORMATS[name])[0])
    assert {one for passage in bank.passages for one in styled(passage)} >= set(STYLED[:2])
    assert any(map(formulas, bank.passages))
    assert any(passage.pictures for passage in bank.passages) == (name != "gift")
    assert "".join(FORMATS[name].remarks(lesson)).count("cannot hold pictures") == (name == "gift")


def test_word_has_it_all_and_can_be_read_again(lesson):
    sheet = export(lesson, FORMATS["docx"])[0]
    document = docx.Document(io.BytesIO(sheet))
    for paragraph in document.paragraphs:  # what is left is a passage, and no worksheet
        for run in paragraph.runs:
            if "\t" in paragraph.text or re.match(r"\(\d\)|\u00a0_|Name", run.text):
                run.text = "\t" * ("\t" in paragraph.text)
    document.save("again.docx")
    (passage,) = read_any(Path("again.docx")).passages
    assert set(styled(passage)) >= {*STYLED[:1], *STYLED[2:]}
    assert formulas(passage) == [r"\frac{ab}{2}"] and passage.pictures[0].content == picture()


def test_the_pdf_and_canvas_have_the_picture_and_the_formula(lesson):
    (page,) = pypdfium2.PdfDocument(export(lesson, FORMATS["pdf"])[0])
    text = page.get_textpage().get_text_range()
    assert "Figure one" in text and "frac" not in text and "picture" not in text
    assert sum(isinstance(one, pypdfium2.PdfImage) for one in page.get_objects()) == 1
    with zipfile.ZipFile(io.BytesIO(export(lesson, FORMATS["qti"])[0])) as package:
        manifest, quiz, shape = (package.read(name) for name in package.namelist())
        name = package.namelist()[-1].encode()
    assert shape == picture() and name in manifest and name in quiz and rb"\(\frac{ab}{2}\)" in quiz


def test_no_gap_is_chosen_in_code_formulas_headings_or_captions(lesson):
    (passage,) = lesson.passages
    found = spots(lesson, passage, GapRequest(Aim(every=2)), None)
    words = {passage.text[spot.span.start : spot.span.end].lower() for spot in found}
    assert "call" in words and words.isdisjoint(
        "picture figure one areas frac area for all".split()
    )


def test_a_page_with_css_mathml_and_an_inlined_picture():
    inlined = base64.b64encode(picture(kind="GIF")).decode()
    bank = read(
        "a.html",
        '<b style="font-weight:normal"><p>An un<span style="font-weight:700">believ</span>able '
        "<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math> [[sum]].</p></b>"
        f'<p><img src="data:image/gif;base64,{inlined}"></p><p>Fig. 2: A sum</p>',
    )
    (passage,) = bank.passages
    assert styled(passage) == [("bold", "believ"), ("caption", "Fig. 2: A sum")]
    assert formulas(passage) == [r"\frac{1}{x^{2}}"] and passage.pictures[0].kind == "png"


@pytest.mark.parametrize(
    "address", ["../mine.png", "%2e%2e/mine.png", "{}", "file://{}", "link.png"]
)
def test_a_picture_outside_the_folder_is_never_read(address):
    Path("mine.png").write_bytes(picture())
    Path("unit").mkdir()
    if address == "link.png":
        try:
            Path("unit/link.png").symlink_to(Path("mine.png").resolve())
        except OSError:
            pytest.skip("this account cannot make links")
    source = address.format(Path("mine.png").resolve().as_posix())
    figure = f'<figure><img src="{source}"><figcaption>Mine</figcaption></figure>'
    bank = read("unit/a.html", f"{figure}<p>It [[is]].</p>")
    assert (bank.passages[0].text, bank.passages[0].pictures) == ("It is.", ())
    assert pictures.NOT_BESIDE in bank.lost


def test_a_photograph_is_turned_shrunk_and_stripped_and_a_damaged_one_is_named():
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x013B: "The photographer"})
    Path("big.jpg").write_bytes(picture((2000, 1000), "JPEG", exif=exif))
    Path("bad.png").write_bytes(picture()[:60])
    bank = read("a.md", "![](big.jpg)\n\n![](bad.png)\n\nIt [[is]].")
    (kept,) = bank.passages[0].pictures
    assert Image.open(io.BytesIO(kept.content)).size == (800, 1600)
    assert b"photographer" not in kept.content and list(bank.lost) == [pictures.UNREADABLE]


def test_a_picture_with_a_wrong_checksum_can_still_be_printed():
    data = picture()
    Path("a.png").write_bytes(data[:-16] + bytes(4) + data[-12:])
    exam = read("a.md", "![](a.png)\n\nIt [[is|was]].").exam()
    assert exam.passages[0].pictures[0].content == data


def test_what_was_cropped_off_in_word_is_gone():
    document = docx.Document()
    shape = document.add_picture(io.BytesIO(picture()))
    shape._inline.xpath(".//pic:blipFill")[0].append(
        parse_xml(f'<a:srcRect {nsdecls("a")} r="50000"/>')
    )
    document.add_heading("Boats")
    document.add_paragraph("It [[is]].")
    document.save("a.docx")
    (passage,) = read_any(Path("a.docx")).passages
    assert Image.open(io.BytesIO(passage.pictures[0].content)).size == (20, 20)
    assert passage.title == "Boats"


def test_a_picture_moves_and_goes_with_its_marker(lesson):
    text, marker = lesson.passages[0].text, lesson.passages[0].pictures[0].marker
    moved = edits.set_text(lesson, 0, f"{marker}\n\n{text.replace(marker, '')}")
    assert paragraphs(moved.passages[0])[0].pieces == list(lesson.passages[0].pictures)
    assert not edits.set_text(lesson, 0, text.replace(marker, "")).passages[0].pictures


@pytest.mark.parametrize(
    ("marked", "expected"),
    [("$2+[[2]]=4$", ["2+", "=4"]), (r"$\frac{[[1]]}{2}$", [r"\frac{{\boxed{?}}}{2}"])],
)
def test_a_gap_in_a_formula_leaves_it_whole_and_hides_the_key(marked, expected):
    (passage,) = read("a.md", f"So {marked}.").passages
    assert formulas(passage) == expected and all(map(parsed, expected))
    assert sum(isinstance(piece, Hole) for piece in paragraphs(passage)[0].pieces) == 1


def test_prices_and_plain_text_have_no_formulas():
    assert not read("a.md", r"It [[is]] $5 or $6 \[sic\], `$a$`.").passages[0].formulas
    assert not read("a.txt", r"It [[is]] \(x\).").passages[0].formulas


def test_a_blank_after_code_leaves_its_last_line_code():
    passage = Passage("a = 1\nprint(a) 1", styles=(Style(0, 14, "listing"),))
    assert [paragraph.kind for paragraph in paragraphs(passage)] == ["listing"]


TEX_PARTS = r"x 12 + ( ) | { } ^ _ \frac \sqrt \hat \sum \left( \right) \\ & é # \foo \def \text{a}"


@settings(max_examples=10)
@given(
    st.lists(
        st.lists(st.sampled_from(TEX_PARTS.split()), min_size=1, max_size=6),
        min_size=30,
        max_size=30,
    )
)
def test_any_latex_is_printed_somehow(many):
    (passage,) = read("a.txt", "It [[is|was]].").passages
    text = passage.text + "".join(rf" \({' '.join(parts)}\)" for parts in many)
    exam = edits.add_passage(Exam(), replace(passage, text=text, formulas=True, language="en"))
    named = "".join(FORMATS["pdf"].remarks(exam))
    assert ("as typed" in named) == (not all(map(parsed, formulas(exam.passages[0]))))
    assert export(exam, FORMATS["pdf"])[0].startswith(b"%PDF")


@given(st.data())
def test_each_word_keeps_its_style_through_an_edit(data):
    words = [f"W{n:02}x" + "." * (n % 4 == 3) for n in range(16)]
    first = data.draw(st.integers(0, 15))
    last = data.draw(st.integers(first, 15))
    text, bold = " ".join(words), {word[:4] for word in words[first : last + 1]}
    style = Style(text.index(words[first]), text.index(words[last]) + 4, "bold")
    at, gone = data.draw(st.integers(0, 16)), data.draw(st.integers(0, 3))
    words[at : at + gone] = data.draw(st.lists(st.sampled_from(["so", "\n\n", "Oh."]), max_size=3))
    exam = edits.set_text(Exam(passages=(Passage(text, styles=(style,)),)), 0, " ".join(words))
    now = " ".join(words for _, words in styled(exam.passages[0]))
    assert set(re.findall(r"W\d+x", now)) == bold & {word[:4] for word in words}


@given(AWKWARD.filter(str.strip), st.sampled_from(["bold", "code", "heading", "listing"]))
def test_any_text_keeps_its_style_and_stays_text_through_moodle(text, kind):
    (passage,) = read("a.txt", "It [[is|was]].").passages
    whole = f"{passage.text}\n\n{text}"
    style = Style(len(whole) - len(text), len(whole), kind)
    exam = edits.add_passage(Exam(), replace(passage, text=whole, styles=(style,)))
    (again,) = read("a.xml", export(exam, FORMATS["moodle-cloze"])[0]).passages
    assert (again.text, again.styles, again.formulas) == (whole, (style,), False)
