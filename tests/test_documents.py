"""Every format gives the same passage as the clean text file."""

import io
import subprocess
import sys
import textwrap
import zipfile
from pathlib import Path

import docx
import pypdfium2
import pytest
import typst
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from helpers import write

from backends.errors import ClozecraftError
from clozecraft.banks.reading import read_any
from clozecraft.documents.reading import read_passage
from clozecraft.documents.word_lists import read_word_list
from clozecraft.exam import storage

TITLE = "The café harbour"
FIRST = (
    "The boats left at dawn, although meteorologists had repeatedly recommended considerable "
    "caution. Nobody on board the well-known fleet understood their extraordinary predictions, so "
    "the crews were in high spirits."
)
SECOND = "By noon the sky was black. " * 14 + "They turned back."
BODY = f"{FIRST}\n\n{SECOND}"


def read(path, **options):
    passage = read_passage(Path(path), **options)
    return passage.title, passage.text


def test_markdown():
    wrapped = FIRST.replace("dawn, ", "**dawn**,\n").replace("boats", "[boats](http://x.invalid)")
    assert read(write("a.md", f"{TITLE}\n===\n\n{wrapped}\n\n<!-- note -->\n\n{SECOND}")) == (
        TITLE,
        BODY,
    )
    passage = read_passage(
        write("b.md", "---\ntitle: T\n---\nIt is [[a*b*|x<y>|c_d_]] and \\[[so]].")
    )
    assert (passage.title, passage.text) == ("T", "It is a*b* and [[so]].")
    assert [option.text for option in passage.gaps[0].distractors] == ["x<y>", "c_d_"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_web_page(encoding):
    page = (
        f"<!DOCTYPE html><html><head><title>Site</title><style>p {{}}</style></head><body><nav>Home"
        f"</nav><article><h1>{TITLE}</h1><p>{FIRST.replace(' ', chr(10), 3)}<script>x</script>"
        f"<p><i>By</i>{SECOND[2:]}</article><footer>Cookies</footer>"
    )
    Path("a.html").write_text(page, encoding)
    assert read("a.html") == (TITLE, BODY)


def test_word_with_bold_or_underlined_gaps():
    document = docx.Document()
    document.add_heading(TITLE, 0)
    paragraph = document.add_paragraph("The boats")
    for text in (" le", "ft "):
        paragraph.add_run(text).bold = True
    paragraph.add_run("at ")
    paragraph.add_run("dawn,").underline = True
    paragraph.add_run("secret").font.hidden = True
    paragraph.add_run(FIRST.partition("dawn,")[2])
    document.add_paragraph()
    document.add_table(1, 1).cell(0, 0).text = SECOND
    document.save("a.docx")
    for style, keys in ((None, []), ("bold", ["left"]), ("underline", ["dawn"])):
        assert read("a.docx", gaps_from=style) == (TITLE, BODY)
        assert read_passage(Path("a.docx"), style).cloze.keys == keys


def test_word_with_a_paragraph_for_each_line():
    document = docx.Document()
    for line in textwrap.wrap(FIRST, 50):
        document.add_paragraph(line)
    document.save("a.docx")
    assert read("a.docx") == ("a", FIRST)


def test_raised_and_lowered_figures_keep_their_meaning():
    assert read(write("a.html", "<p>10<sup>3</sup> of CO<sub>2</sub>.</p>"))[1] == "10³ of CO₂."


@pytest.mark.parametrize(
    "layout",
    [
        "#set par(justify: true)",
        "#set par(spacing: 0.65em, first-line-indent: 1.5em)\n#set text(hyphenate: true)",
        "#set page(width: 18cm, columns: 2, header: none)",
    ],
)
def test_a_pdf_with_wrapped_and_hyphenated_lines_over_several_pages(layout):
    page = '#set page(width: 8cm, height: 7cm, margin: 1.2cm, numbering: "1", header: [Unit 4])'
    Path("a.pdf").write_bytes(typst.compile(f"{page}\n{layout}\n= {TITLE}\n{BODY}".encode()))
    assert read("a.pdf") == (TITLE, BODY)


def test_standard_input():
    command = [sys.executable, "-m", "clozecraft", "generate", "-", "-o", "e.cloze"]
    piped = "Caf\xe9s [[open|a|b|c]].".encode("cp1252")
    subprocess.run(command, input=piped, capture_output=True, check=True)
    assert storage.load(Path("e.cloze")).passages[0].text == "Cafés open."


def zipped(**files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_", "/") + ".xml", content)
    return data.getvalue()


def blank_pdf():
    document = pypdfium2.PdfDocument.new()
    document.new_page(100, 100)
    document.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (blank_pdf, "scanned"),
        (lambda: b"\xd0\xcf\x11\xe0 old", "old format"),
        (lambda: zipped(word_document=" " * 30_000_000), "too large once unpacked"),
        (lambda: zipped(word_document='<!DOCTYPE d [<!ENTITY a "b">]><d/>'), "entities"),
        (lambda: zipped(word_document="<d/>"), "damaged"),
        (lambda: zipped(content="<d/>"), "not a Word document"),
    ],
)
def test_what_cannot_be_read_is_named(make, message):
    Path("a.docx").write_bytes(make())
    with pytest.raises(ClozecraftError, match=message):
        read_passage(Path("a.docx"))


def test_a_word_list_as_typed_or_saved():
    Path("list.txt").write_bytes("1. go\r\n- give up: stop\r\n\r\ncafé; go".encode("utf-16"))
    assert (
        read_word_list("list.txt")
        == read_word_list("go, give up,café")
        == ("go", "give up", "café")
    )
    with pytest.raises(ClozecraftError, match="no file"):
        read_word_list("lsit.txt")


def test_word_keeps_pictures_captions_italics_and_equations(cli):
    document = docx.Document()
    picture = typst.compile(b"#set page(width: 4pt, height: 4pt)", format="png")
    for _ in range(2):
        document.add_picture(io.BytesIO(picture))
        document.add_paragraph("Figure: a boat", "Caption")
    paragraph = document.add_paragraph("It is [[a|b|c|d]] ")
    paragraph.add_run("half: ").italic = True
    half = "".join(f"<m:{p}><m:r><m:t>{n}</m:t></m:r></m:{p}>" for p, n in (("num", 1), ("den", 2)))
    paragraph._p.append(parse_xml(f"<m:oMath {nsdecls('m')}><m:f>{half}</m:f></m:oMath>"))
    document.save("a.docx")
    said = cli("generate", "a.docx", "-o", "e.cloze").err
    (passage,) = storage.load(Path("e.cloze")).passages
    assert (
        passage.text == 2 * "⟦picture 1⟧\n\nFigure: a boat\n\n" + r"It is a half: \(\frac{1}{2}\)"
    )
    assert [style.kind for style in passage.styles] == ["caption", "caption", "italic"]
    assert "Not carried" not in said


def test_emphasis_in_a_pdf_is_named():
    Path("a.pdf").write_bytes(typst.compile(b"= Title\nThe boats left at dawn."))
    Path("b.pdf").write_bytes(typst.compile(b"= Title\nThe boats _left_ at dawn."))
    assert [len(read_any(Path(name)).notes()) for name in ("a.pdf", "b.pdf")] == [0, 1]


def test_markdown_keeps_formulas_and_numbers_and_drops_front_matter():
    body = "It is $a*b*c$ or \\(x_1\\).\n\n3. Mix.\n4. Wait."
    matter = "---\ntitle: T\ntags:\n  - a\n\n# a comment\ndraft: false\n---\n"
    assert read(write("a.md", matter + body)) == ("T", body)


def test_deep_nesting_is_read_whole_or_refused():
    nested = "".join(f"{'  ' * n}- [[w{n}]]\n" for n in range(20))
    assert len(read_passage(write("a.md", nested)).gaps) == 20
    assert len(read_passage(write("a.html", "<div>It [[is]]." * 400)).gaps) == 400
    with pytest.raises(ClozecraftError, match="nested too deeply"):
        read_passage(write("a.md", ">" * 300 + " [[a]]"))
    # The libxml2 in lxml's Windows wheel has no limit on depth, and the others' has.
    try:
        assert len(read_passage(write("a.html", "<div>It [[is]]." * 2500)).gaps) == 2500
    except ClozecraftError as error:
        assert "nested too deeply" in str(error)


def test_a_page_loses_its_menus_but_never_a_mark():
    page = "<div class='menu'>Home</div><article>It [[is]] long enough.</article><aside>[[So]]."
    assert read(write("a.html", page))[1] == "It is long enough.\n\nSo."
