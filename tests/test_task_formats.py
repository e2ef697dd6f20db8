"""The tasks without options in every format, out and in again."""

import html
import io
import json
import re
import zipfile
from dataclasses import replace
from pathlib import Path

import docx
import pypdfium2
import pytest
from helpers import AWKWARD, exam_of, marked, write
from hypothesis import assume, example, given, settings
from lxml import etree

from clozecraft.banks.reading import read_bank
from clozecraft.exam import answers, edits
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.exam.sections import set_example
from clozecraft.exports.formats import FORMATS, export
from clozecraft.tasks.registry import set_task

TEXT = (
    "The boats [[sailed]] (SAIL) at dawn. Nobody [[couldn't]] (CAN) see the [[harbour]] (PORT) "
    "wall, and the [[harbour]] (PORT) lights were out."
)
OPEN = ["typed", "bank", "formation", "c-test"]
READ_BACK = ["moodle-cloze", "moodle-multichoice", "moodle-gapselect", "gift", "json"]


def exam_for(task):
    text = TEXT if task == "formation" else re.sub(r" \(\w+\)", "", TEXT)
    exam = answers.add_spare(set_task(exam_of(text), 0, task), 0, "rope")
    exam = edits.set_feedback(replace(exam, title="Boats"), "g1", {"sailed": "Yes: 100%."})
    return exam if task == "bank" else answers.accept(exam, "g3", "harbor")


def as_json(exam):
    record = json.loads(export(exam, FORMATS["json"])[0])
    return [{**one, "title": ""} for one in record["passages"]], record["questions"]


def read_back(exam, name):
    path = Path(f"out{FORMATS[name].suffix}")
    path.write_bytes(export(exam, FORMATS[name])[0])
    return read_bank(path)


def typed_gaps(xml):
    """Each gap's answers as Moodle decodes them, and whether each is right."""

    def decoded(answer):
        once = html.unescape(re.split(r"(?<![\\&])#", answer.removeprefix("="))[0])
        plain = once.replace("\\}", "}").replace("\\#", "#")
        assert not re.search(r"(?<!\\)\*", plain), "a wildcard"
        return plain.replace("\\*", "*"), answer.startswith("=")

    source = etree.fromstring(xml).findtext("question/questiontext/text")
    return [[*map(decoded, gap.split("~"))] for gap in re.findall(r":SHORTANSWER:(.*?)\}", source)]


@pytest.mark.parametrize("task", OPEN)
@pytest.mark.parametrize("name", READ_BACK)
def test_export_then_import_gives_the_same_exam(task, name):
    bank = read_back(exam := exam_for(task), name)
    assert as_json(bank.exam()) == as_json(exam)
    assert not bank.notes()


@pytest.mark.parametrize("task", OPEN)
def test_an_example_and_first_letters_come_back(task):
    exam = set_example(set_task(exam_for(task), 0, task, first_letters=task == "typed"), 0, True)
    back = read_back(exam, "moodle-cloze").exam()
    assert as_json(back)[0] == as_json(exam)[0]
    assert back.passages[0].first_letters == (task == "typed")


@pytest.mark.parametrize("task", OPEN)
@settings(max_examples=25)
@given(key=AWKWARD, other=AWKWARD)
@example(key="a\u00a0b", other="$$x$$")
def test_any_text_survives(task, key, other):
    assume(key and other and key.lower() != other.lower())
    known = (Option(other, "teacher", key, right=True),) * (task in ("typed", "formation"))
    gap = Gap("g1", 6, 6 + len(key), feedback=other, answers=known, cue=other)
    passage = Passage(
        f"It is {key} here.", gaps=(gap,), task=task, spare=(Option(other, "teacher"),)
    )
    exam = Exam(next_id=2, passages=(passage,))
    for name in ("moodle-cloze", "moodle-multichoice", "json"):
        assert as_json(read_back(exam, name).exam()) == as_json(exam)
    if known:
        (listed,) = typed_gaps(export(exam, FORMATS["moodle-cloze"])[0])
        assert listed[:2] == [(key, True), (other, True)]


@pytest.mark.parametrize("name", ["gift", "moodle-multichoice"])
@pytest.mark.parametrize("key", ["a_b_c", "__init__", "x_1"])
def test_a_c_tests_key_with_underscores_comes_back_whole(key, name):
    exam = set_task(exam_of(f"Call [[{key}]] before the [[boats]] go."), 0, "c-test")
    assert as_json(read_back(exam, name).exam()) == as_json(exam)


def test_an_underscore_that_would_run_into_a_blank_is_named():
    exam = set_task(exam_of("Call max_[[size]] before the [[boats]] go."), 0, "typed")
    assert "underscore beside gap 1 runs" in " ".join(FORMATS["gift"].notes(exam))


def test_moodle_gets_both_apostrophes_and_boxes_of_one_width():
    gaps = typed_gaps(export(exam_for("typed"), FORMATS["moodle-cloze"])[0])
    assert gaps[1][:2] == [("couldn't", True), ("couldn’t", True)]
    assert {gap[-1] for gap in gaps} == {("_" * 12, False)}


def test_a_c_tests_letters_stay_with_their_box():
    xml = export(exam_for("c-test"), FORMATS["moodle-cloze"])[0]
    assert (
        b'baseline"><span class="nolink">har</span>{1:SHORTANSWER:=bour~=bor~______}</span>' in xml
    )


def test_a_gaps_number_stays_with_its_box():
    xml = export(set_example(exam_for("typed"), 0, True), FORMATS["moodle-cloze"])[0].decode()
    kept = r'baseline"><span class="clozecraft-number">[^{]*?</span>\{1:SHORTANSWER:[^}]*\}</span>'
    assert len(re.findall(kept, xml)) == 3


def test_a_c_tests_words_stay_whole_in_a_question_to_each_gap():
    exam = set_example(exam_for("c-test"), 0, True)
    quiz = etree.fromstring(export(exam, FORMATS["moodle-multichoice"])[0])
    stem = quiz.findall("question/questiontext/text")[1].text
    assert 'baseline"><span class="nolink">har</span>_____</span>' in stem
    assert "boats (0)\u00a0sailed at" in html.unescape(re.sub("<.*?>", "", stem))


def test_a_word_that_two_gaps_need_is_one_unlimited_box():
    (question,) = etree.fromstring(export(exam_for("bank"), FORMATS["moodle-cloze"])[0])[1:]
    boxes = [(b.findtext("text"), b.find("infinite") is not None) for b in question.iter("dragbox")]
    assert boxes == [(word, True) for word in ("couldn't", "harbour", "rope", "sailed")]
    assert re.findall(r"\[\[(\d)", question.findtext("questiontext/text")) == list("4122")
    assert (question.get("type"), question.findtext("defaultgrade")) == ("ddwtos", "4")


@pytest.mark.parametrize(
    ("task", "kind", "third"),
    [
        ("typed", "fill_in_multiple_blanks", {"harbour", "harbor"}),
        ("bank", "multiple_dropdowns", {"couldn't", "harbour", "rope", "sailed"}),
    ],
)
def test_canvas(task, kind, third):
    with zipfile.ZipFile(io.BytesIO(export(exam := exam_for(task), FORMATS["qti"])[0])) as package:
        quiz = etree.fromstring(package.read(package.namelist()[1]))
    assert quiz.findtext(".//{*}fieldentry") == f"{kind}_question"
    assert {one.text for one in quiz.findall(".//{*}render_choice")[2].iter("{*}mattext")} == third
    assert bool(FORMATS["qti"].remarks(exam)) == (task == "bank")


@pytest.mark.parametrize(
    ("task", "on_sheet", "in_key"),
    [
        ("typed", r"see the \(3\) _+ wall", "harbour or harbor"),
        ("formation", r"\(3\) _+ \(PORT\) wall", "harbour or harbor"),
        ("c-test", r"\(3\) har_+ wall", "harbour or harbor"),
        ("bank", r"from the box.\ncouldn't\W+harbour\W+rope\W+sailed\n", "harbour"),
    ],
)
def test_paper(task, on_sheet, in_key):
    sheet, key = (
        "\n".join(p.text for p in docx.Document(io.BytesIO(data)).paragraphs).replace("\u00a0", " ")
        for data in export(exam_for(task), FORMATS["docx"])
    )
    assert re.search(on_sheet, sheet)
    assert f"3.\t\t{in_key}\n" in key
    assert "’" not in key
    page = pypdfium2.PdfDocument(export(exam_for(task), FORMATS["pdf"])[0])[0]
    assert ("rope" in page.get_textpage().get_text_range()) == (task == "bank")


def question(kind, text, rest=""):
    body = f"<questiontext format='html'><text>{text}</text></questiontext>{rest}"
    return f"<quiz><question type='{kind}'>{body}</question></quiz>"


WRONG = "<answer fraction='0'><text>dog</text></answer>"
SHEET = (
    "Pets\n\n{}\n\nThe (1) ____ sat on the (2) ____ and ate a (3) ____.\n\nKey: 1 cat 2 mat 3 fish"
)
PETS = "The [[cat]] sat on the [[mat]] and ate a [[fish]]."


@pytest.mark.parametrize(
    ("name", "source", "task", "text", "spare"),
    [
        (
            "a.gift",
            "I {=am} glad {=that =and} he {=is}.",
            "typed",
            "I [[am]] glad [[that|=and]] he [[is]].",
            [],
        ),
        ("a.gift", "A {1:SA:=scientist} (SCIENCE) came.", "formation", "A [[scientist]] came.", []),
        ("a.gift", "I {~=am} glad he {is}.", "typed", "I [[am]] glad he [[is]].", []),
        ("a.gift", "They {=walk*} home.", "typed", "They [[walk]] home.", []),
        ("a.gift", "The cr{=ews} were ti{=red}.", "c-test", "The [[crews]] were [[tired]].", []),
        ("a.gift", "I {=am} glad he {=is ~be}.", "choice", "I [[am]] glad he [[is|be]].", []),
        (
            "a.xml",
            question("gapfill", "A [cat|kitten] sat.", "<answerdisplay>gapfill</answerdisplay>"),
            "typed",
            "A [[cat|=kitten]] sat.",
            [],
        ),
        (
            "a.xml",
            question("gapfill", "A #cat# [sic] #sat#.", f"<delimitchars>##</delimitchars>{WRONG}"),
            "bank",
            "A [[cat]] [sic] [[sat]].",
            ["dog"],
        ),
        ("a.txt", SHEET.format("Word bank: mat, dog, cat, fish"), "bank", PETS, ["dog"]),
        ("a.txt", SHEET.format("hot dog\tmat\tcat\tfish"), "bank", PETS, ["hot dog"]),
        ("a.txt", SHEET.format("mat\ndog\ncat\nfish"), "bank", PETS, ["dog"]),
        ("a.txt", SHEET.format("MAT | DOG | CAT | FISH"), "bank", PETS, ["dog"]),
        ("a.txt", SHEET.format("mat cat fish"), "bank", PETS, []),
        ("a.txt", SHEET.format(""), "typed", PETS, []),
    ],
)
def test_other_tools_gaps_keep_their_task(name, source, task, text, spare):
    (passage,) = read_bank(write(name, source)).passages
    assert (passage.task, marked([passage])) == (task, [text])
    assert [option.text for option in passage.spare] == spare


def test_what_a_typed_gap_cannot_keep_is_named():
    source = question("cloze", "{1:SHORTANSWER_C:=Paris~%50%paris#Capital!~*#No.}")
    notes = " ".join(read_bank(write("a.xml", source)).notes())
    assert all(lost in notes for lost in ("capitals count", "partial", "wildcard"))
