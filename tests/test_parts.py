"""Parts, instructions, examples, labels and the pages that they are set on."""

import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import docx
import pypdfium2
import pytest
from helpers import HARBOUR, distractors, exam_of, keys, write
from hypothesis import given, settings
from hypothesis import strategies as st
from printed import pages, text_of

from clozecraft.banks.reading import parse_any
from clozecraft.exam import edits, storage
from clozecraft.exam.handouts import printed_orders
from clozecraft.exam.sections import set_example
from clozecraft.exports.formats import FORMATS, export
from clozecraft.exports.paper.labels import translations
from clozecraft.exports.paper.model import Blank
from clozecraft.exports.paper.sheets import sheets

MARKET = "The market\n\nWe [[bought|sold|ate|made]] figs and [[carried|wore|rode|led]] them home."
HEBREW = "הנמל\n\nהסירות [[יצאו|טבעו|נשארו|נשברו]] עם שחר, והשמים היו בהירים מאוד."
FAKES = ("--backend", "fake")
OURS = "choose the best answer"


def printed(cli, exam, kind, *flags):
    storage.save(exam, Path("e.cloze"))
    assert cli("export", "e.cloze", f"--{kind}", "--force", *flags).status == 0
    return text_of(f"e.{kind}")


def long_passage(paragraphs, sentences):
    sentence = (
        "The boats of the little harbour [[key{0}|a{0}|b{0}|c{0}]] at dawn as they always did. "
    )
    numbers = iter(range(10**4))
    return "\n\n".join(
        "".join(sentence.format(next(numbers)) for _ in range(sentences)) for _ in range(paragraphs)
    )


@pytest.fixture
def paper(cli):
    flags = ("-o", "paper.cloze", "--example", *FAKES)
    assert cli("generate", write("a.txt", HARBOUR), *flags, "--title", "Mock").status == 0
    added = cli(
        "generate", write("b.txt", MARKET), *flags, "--add", "--instructions", "Pick <one>."
    )
    assert "Added 1 gap" in added.err
    return storage.load(Path("paper.cloze"))


@pytest.mark.parametrize("kind", ["pdf", "docx"])
def test_parts_have_headings_instructions_and_examples_and_are_numbered_through(cli, paper, kind):
    text = printed(cli, paper, kind)
    expected = ["Mock", "/ 3", "Part 1: The harbour", OURS, "Part 2: The market", "Pick <one>."]
    assert sorted(expected, key=text.index) == expected and text.count(OURS) == 1
    assert "".join(re.findall(r"\((\d)\)", text)) == "0" + "012" * 2 + "03" * 2
    key = text_of(f"e-key.{kind}")
    assert "Part 2" in key and "carried" in key and "bought" not in key


@pytest.mark.parametrize(
    ("heading", "shown"), [("Reading", "Part 2: Reading"), ("Task B: Figs", "Task B: Figs")]
)
def test_a_heading_is_numbered_unless_it_has_a_number_of_its_own(cli, heading, shown):
    storage.save(exam_of(HARBOUR), path := Path("two.cloze"))
    flags = ("-o", path, "--add", "--heading", heading, *FAKES)
    assert cli("generate", write("b.txt", MARKET), *flags).status == 0
    assert shown in printed(cli, storage.load(path), "docx").splitlines()


def test_an_example_is_neither_recorded_nor_marked(cli, paper):
    printed(cli, paper, "docx")
    (handout,) = storage.load(Path("e.cloze")).handouts
    letters = ",".join("ABCD"[order.index(0)] for order in printed_orders(handout, 0))
    write("marks.csv", f"Name,1,2,3\nAnn,{letters}\nBo,{letters}")
    result = json.loads(cli("analyze", "e.cloze", "marks.csv", "--json").out)
    marked = [(question["answer"], question["difficulty"]) for question in result["questions"]]
    assert marked == [("forecast", 1), ("high", 1), ("carried", 1)]


def test_moodle_has_the_headings_instructions_examples_and_numbers(paper):
    xml = export(paper, FORMATS["moodle-cloze"])[0].decode()
    assert xml.count("MULTICHOICE") == 3 and ">bought</span></ins>" in xml
    assert re.findall(r"&#40;(\d)&#41;", xml) == [*"01203"]
    assert "Pick &lt;one&gt;." in xml and re.search("<h3.*The market", xml)


def test_an_example_follows_edits_and_can_become_a_gap_again():
    before = exam_of(HARBOUR)
    exam = set_example(before, 0, True)
    assert set_example(exam, 0, False) == before
    with pytest.raises(edits.EditError, match="example"):
        edits.add_gaps(exam, 0, [exam.passages[0].example.span])
    exam = edits.set_text(exam, 0, "It was May. " + exam.passages[0].text)
    assert exam.passages[0].key(exam.passages[0].example) == "left"
    assert keys(exam) == ["forecast", "high"]


@pytest.mark.parametrize("other", [(), ("--level", "C2")])
def test_an_added_part_has_as_many_options_as_the_others(cli, other):
    flags = (write("a.txt", "The boats [[left]] at dawn."), "-o", "e.cloze", "--add", *FAKES)
    assert [cli("generate", *flags, *more).status for more in (("--options", 3), other)] == [0, 0]
    assert len(distractors(storage.load(Path("e.cloze")), 1)) == 2


def test_adding_leaves_the_exam_alone_if_a_file_fails(cli, paper):
    result = cli("generate", "b.txt", "missing.txt", "-o", "paper.cloze", "--add", *FAKES)
    assert result.status == 1 and storage.load(Path("paper.cloze")) == paper


@pytest.mark.parametrize(
    "own",
    [
        "For questions 1–8, read the text and decide which answer fits.",
        "Fill in the blanks",
        "Instructions: one answer only.",
        "Lee el texto y contesta.",
    ],
)
def test_the_teachers_instruction_replaces_ours(cli, own):
    (passage,) = parse_any(HARBOUR.replace("\n\n", f"\n\n{own}\n\n", 1), "test").passages
    assert passage.instructions == own and passage.cloze.keys == ["left", "forecast", "high"]
    exam = exam_of(HARBOUR)
    typed_in = edits.set_text(exam, 0, f"{own}\n\n{exam.passages[0].text}")
    assert OURS not in printed(cli, typed_in, "docx")


@pytest.mark.parametrize("line", ["Read widely, my father said.", "Put the kettle on, Tom."])
def test_a_story_that_opens_with_an_order_keeps_it(line):
    (passage,) = parse_any(f"{line}\n\nSo I [[did]].", "test").passages
    assert passage.text.startswith(line) and not passage.instructions


def test_every_language_has_every_label():
    for wording in translations().values():
        assert {name: "{n}" in text for name, text in wording.items()} == {
            name: "{n}" in text for name, text in translations()["en"].items()
        }


@pytest.mark.parametrize("kind", ["pdf", "docx"])
def test_labels_follow_the_passage_and_can_be_reworded_or_dropped(cli, kind):
    exam = edits.set_language(exam_of(HARBOUR), 0, "de")
    text = printed(cli, exam, kind, "--label", "class=#Kurs", "--label", "date=")
    assert "Lies den Text" in text and "#Kurs:" in text and "Datum" not in text
    assert "Nombre:" in printed(cli, exam, kind, "--language", "Spanish")
    assert "no label" in cli("export", "e.cloze", f"--{kind}", "--label", "clas=x").err


def test_letter_paper_and_feedback_in_the_key(cli):
    exam = edits.set_feedback(exam_of(HARBOUR), "g1", {"sank": "They came back."})
    for kind in ("pdf", "docx"):
        printed(cli, exam, kind)
        assert "came back" not in pages(f"e-key.{kind}")[0]
        assert "came back" not in printed(cli, exam, kind, "--paper", "letter", "--key-feedback")
        assert "came back" in pages(f"e-key.{kind}")[0]
    assert pypdfium2.PdfDocument("e.pdf")[0].get_size() == (612, 792)
    assert docx.Document("e.docx").sections[0].page_width.pt == 612


def test_right_to_left_in_word_and_moodle(cli):
    printed(cli, exam := exam_of(HEBREW), "docx")
    with zipfile.ZipFile("e.docx") as file:
        body = file.read("word/document.xml").decode()
    assert body.count("<w:bidi/>") == body.count("<w:p>") and "<w:rtl/>" in body
    assert b'<p dir="rtl"' in export(exam, FORMATS["moodle-cloze"])[0]
    assert b"rtl" not in export(exam_of(HARBOUR), FORMATS["moodle-cloze"])[0]


def test_right_to_left_in_a_pdf_is_set_from_the_right(cli):
    storage.save(exam_of(HEBREW), Path("e.cloze"))
    if "No font on this computer" in cli("export", "e.cloze", "--pdf").err:
        pytest.skip("No font here has Hebrew.")
    page = pypdfium2.PdfDocument("e.pdf")[0]
    text = page.get_textpage()
    words = HEBREW.rstrip(".").splitlines()[-1].split()
    first, last = (text.get_charbox(text.get_text_range().index(words[n]))[0] for n in (0, -1))
    assert first > 0.8 * page.get_width() > last


def test_an_order_that_was_asked_for_is_printed_recorded_and_sent_to_moodle(cli):
    exam = exam_of("It took [[10|9|100|2]] days to [[reach|Zoom|émerge|land]] it.")
    text = printed(cli, exam, "docx", "--order", "alphabetical", "--versions", 2)
    assert re.findall(r"[A-D]\. (\w+)", text) == "2 9 10 100 émerge land reach Zoom".split() * 2
    saved = storage.load(Path("e.cloze"))
    assert distractors(saved) == distractors(exam)
    (handout,) = saved.handouts
    assert [handout.gaps[0].options[n] for n in printed_orders(handout, 1)[0]] == [
        *("2", "9", "10", "100")
    ]
    fixed = replace(exam, setup=replace(exam.setup, order="fixed"))
    assert b"MULTICHOICE_S" not in export(fixed, FORMATS["moodle-cloze"])[0]


@pytest.mark.parametrize(("paragraphs", "sentences"), [(12, 5), (1, 70)])
def test_each_page_has_the_options_of_its_blanks_and_is_well_filled(cli, paragraphs, sentences):
    printed(cli, exam_of(HARBOUR, long_passage(paragraphs, sentences)), "pdf")
    for text in pages("e.pdf"):
        numbers = re.findall(r"\((\d+)\)", text)
        assert all(numbers.count(number) == 2 for number in numbers)
    assert all(len(re.findall(r"A\. ", text)) >= 12 for text in pages("e.pdf")[:-1])


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(1, 4), st.integers(1, 12)), min_size=1, max_size=2))
def test_paging_loses_and_repeats_nothing(shapes):
    exam = exam_of(*(long_passage(*shape) for shape in shapes))
    numbers, words = [], 0
    for section in sheets(exam, 1)[0].sections:
        pieces = [piece for block in section.blocks for piece in block.pieces]
        blanks = [piece.number for piece in pieces if isinstance(piece, Blank)]
        assert blanks == [row.number for row in section.rows]
        numbers += blanks
        words += sum(1 if isinstance(one, Blank) else len(one.text.split()) for one in pieces)
    assert numbers == list(range(1, len(keys(exam)) + 1))
    assert words == sum(len(passage.text.split()) for passage in exam.passages)
