"""Options that keep their places, and what each platform cannot hold."""

import io
import json
import re
import zipfile
from dataclasses import replace

import pytest
from helpers import exam_of
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from clozecraft.exam.model import Gap, Passage
from clozecraft.exam.parts import fitting_parts
from clozecraft.exam.shuffling import orders
from clozecraft.exports.formats import FORMATS, export
from clozecraft.exports.paper.sheets import sheets
from clozecraft.exports.qti import TEXT_LIMIT


def with_key_place(place):
    exam = exam_of("It took [[zwei|eins|drei|vier]] days to [[reach|arrive|come|land]] it.")
    (passage,) = exam.passages
    gaps = (replace(passage.gaps[0], key_place=place), passage.gaps[1])
    return replace(exam, passages=(replace(passage, gaps=gaps),))


def written(exam, name):
    (data,) = export(exam, FORMATS[name])
    if name == "qti":
        archive = zipfile.ZipFile(io.BytesIO(data))
        data = archive.read(archive.namelist()[1])
    return data.decode()


def printed(marked, version):
    exam = exam_of(f"It is [[{marked}]] now.")
    return [marked.split("|")[n] for n in orders(exam, version)[0]]


@pytest.mark.parametrize(
    ("name", "sign"),
    [
        ("moodle-cloze", "{1:MULTICHOICE:eins~=zwei~"),
        ("moodle-multichoice", "<shuffleanswers>false"),
        ("moodle-gapselect", "<shuffleanswers>0"),
        ("gift", "=zwei"),
        ("qti", "eins"),
    ],
)
def test_a_fixed_order_is_kept_by_every_platform(name, sign):
    text = written(with_key_place(1), name)
    assert re.findall("eins|zwei|drei|vier", text) == ["eins", "zwei", "drei", "vier"]
    assert sign in text


def test_gapselect_points_at_the_keys_wherever_they_stand():
    quiz = etree.fromstring(written(with_key_place(2), "moodle-gapselect").encode())
    options = quiz.xpath("//selectoption/text/text()")
    numbers = re.findall(r"\[\[(\d+)\]\]", quiz.findtext(".//questiontext/text"))
    assert [options[int(number) - 1] for number in numbers] == ["zwei", "reach"]


def test_a_fixed_order_is_kept_on_paper_and_in_json_and_gift_says_what_to_do():
    exam = with_key_place(9)  # an option was removed since
    cells = (sheet.sections[0].rows[0].cells for sheet in sheets(exam, 4))
    rows = {tuple(f"{cell.letter}. {cell.pieces[0].text}" for cell in row) for row in cells}
    assert rows == {("A. eins", "B. drei", "C. vier", "D. zwei")}
    first, second = json.loads(written(exam, "json"))["questions"]
    assert (first["order"], second.get("order")) == (["eins", "drei", "vier", "zwei"], None)
    assert "Shuffle within questions" in "".join(FORMATS["gift"].notes(exam))


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("red|blue|Both A and B|green", "red|blue|Both A and B|green"),
        ("both (a) and (b)|red|blue|green", "red|blue|green|both (a) and (b)"),
        ("red|None of these|blue|A and B only", "red|blue|A and B only|None of these"),
    ],
)
def test_letters_mean_the_options_as_typed(marked, expected):
    assert {"|".join(printed(marked, version)) for version in range(4)} == {expected}


@pytest.mark.parametrize(
    "last", ["None of the above.", "all the above", "Ninguna de las anteriores"]
)
@pytest.mark.parametrize("marked", ["{}|red|blue|green", "red|{}|blue|green"])
def test_of_the_above_comes_last_and_the_others_are_shuffled(marked, last):
    versions = {tuple(printed(marked.format(last), version)) for version in range(6)}
    assert {options[-1] for options in versions} == {last} and len(versions) > 1


def test_ordinary_phrases_are_shuffled():
    assert "MULTICHOICE_S" in written(exam_of("I saw [[all of them|none|above]]."), "moodle-cloze")


@pytest.mark.parametrize("name", ["gift", "moodle-multichoice"])
def test_a_key_that_a_stem_shows_is_named(name):
    exam = exam_of("Cows give [[milk|ink]] daily. Milk makes [[cheese|wool]], not cheesecake.")
    (note,) = FORMATS[name].notes(exam)
    assert "“milk”" in note and "cheese" not in note


@pytest.mark.parametrize("sentence", ["R&D <went> on.\n\n", "日本語" * 5, "no\u00a0end here "])
def test_a_long_passage_is_split_for_canvas(sentence):
    exam = exam_of((sentence * 300 + " We [[left early|sank]] ") * 6)
    quiz = etree.fromstring(written(exam, "qti").encode())
    texts = [
        item.findtext("{*}presentation/{*}material/{*}mattext") for item in quiz.iter("{*}item")
    ]
    assert max(len(text.replace("\u00a0", "&nbsp;")) for text in texts) <= TEXT_LIMIT
    assert "".join(texts).count("[gap") == len(list(quiz.iter("{*}response_lid"))) == 6
    assert f"became {len(texts)} questions" in "".join(FORMATS["qti"].notes(exam))


@settings(max_examples=50)
@given(text=st.text("ab .\n", min_size=1, max_size=200), limit=st.integers(12, 40))
def test_parts_cover_the_text_and_cut_no_gap(text, limit):
    gaps = tuple(Gap(f"g{at}", at, at + 5) for at in range(0, len(text) - 5, 9))
    parts = fitting_parts(Passage(text, gaps=gaps), lambda span: span.end - span.start, limit)
    assert "".join(text[start:end] for start, end in parts) == text
    assert all(0 < end - start <= limit for start, end in parts)
    assert not any(gap.start < part.start < gap.end for gap in gaps for part in parts)
