import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from helpers import AWKWARD, HARBOUR, ROOT, described, exam_around, exam_of
from hypothesis import given
from lxml import etree
from moodle_student import questions

from clozecraft.exam import edits
from clozecraft.exports.formats import FORMATS, UnfinishedError, export

LAYOUTS = ["cloze", "multichoice", "gapselect"]


def moodle(exam, layout):
    return export(exam, FORMATS[f"moodle-{layout}"])[0]


@pytest.mark.parametrize("name", [name for name in FORMATS if FORMATS[name].text])
def test_golden_exports(name):
    golden = ROOT / "tests" / "golden" / f"{name}{FORMATS[name].suffix}"
    assert export(described(), FORMATS[name]) == [golden.read_bytes()]


@pytest.mark.parametrize("layout", LAYOUTS)
@given(before=AWKWARD.filter(bool), key=AWKWARD.filter(bool), other=AWKWARD.filter(bool))
def test_any_text_reaches_the_student_as_typed(layout, before, key, other):
    other = other if other.lower() != key.lower() else "different"
    feedback = "" if layout == "gapselect" else before
    ((text, gaps),) = questions(moodle(exam_around(before, key, other, feedback), layout))
    assert text == f"{before} is _____ here."
    assert gaps == [[(key, True, feedback), (other, False, feedback), ("plain word", False, "")]]


def test_the_encoding_is_the_one_that_survives_moodle():
    xml = moodle(exam_of("R&D found pH<7 ]]> a(n) $$5 [[a~b|a<b|0]]."), "cloze").decode()
    assert "R&amp;D found pH&lt;7 &#93;&#93;&gt; a&#40;n&#41; &#36;&#36;5" in xml
    assert r"{1:MULTICHOICE_S:=a&amp;\#126;b~a&amp;lt;b~&amp;\#48;}" in xml
    assert xml.count("<text>") == xml.count("<text><![CDATA[")


def test_a_multichoice_stem_hides_the_other_keys():
    stems = [text for text, _ in questions(moodle(exam_of(HARBOUR), "multichoice"))]
    assert stems[1].startswith(
        "The boats … at dawn. Nobody had _____ a storm, so the crews were in …"
    )
    assert not any(key in stem for stem in stems for key in ("left", "forecast", "high"))


def test_gapselect_splits_a_passage_that_moodles_form_would_corrupt():
    exam = exam_of(" ".join(f"Take [[k{n}|a|b]] and [[l{n}|a|b]] now." for n in range(23)))
    parts = questions(moodle(exam, "gapselect"))
    assert all(len(gaps) <= 20 and text.startswith("Take") for text, gaps in parts)
    assert [gap[0][0] for _, gaps in parts for gap in gaps] == exam.passages[0].cloze.keys
    assert "3 questions" in next(iter(FORMATS["moodle-gapselect"].notes(exam)))


def test_gapselect_keeps_feedback_as_general_feedback():
    assert b"sank&#58; Not yet!" in moodle(described(), "gapselect")


def test_a_passage_without_gaps_is_still_exported():
    root = etree.fromstring(moodle(exam_of("Read this first.", HARBOUR), "cloze"))
    assert [question.get("type") for question in root.iter("question")] == ["description", "cloze"]


def test_long_names_are_cut_to_moodles_limits():
    exam = edits.set_details(exam_of(HARBOUR), "&" * 300, "c" * 300, [])
    root = etree.fromstring(moodle(exam, "multichoice"))
    assert root.findtext("question/name/text") == "&amp;" * 49 + " - gap 1"
    assert root.findtext("question/category/text") == "$course$/top/" + "c" * 255


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("mark", ["[[black]]", "[[black|red|red ]]", "[[black|black|red]]"])
def test_an_unfinished_gap_stops_the_export_and_is_named(layout, mark):
    with pytest.raises(UnfinishedError, match=r"Gap 4 \(g4, “black”\)"):
        moodle(exam_of(HARBOUR.replace("black", mark)), layout)


def test_options_that_differ_in_case_may_be_kept():
    ((_, (options,)),) = questions(moodle(exam_of("Cobalt is [[Co|CO|Cu|C]]."), "cloze"))
    assert [text for text, _, _ in options] == ["Co", "CO", "Cu", "C"]


def test_json_writes_whatever_is_there():
    record = json.loads(
        *export(exam_of("Dr. Lee came. The boats [[left]] at dawn."), FORMATS["json"])
    )
    (question,) = record["questions"]
    assert (question["stem"], question["distractors"]) == ("The boats _____ at dawn.", [])
    assert record["passages"][0]["text"][question["start"] : question["end"]] == "left"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_an_accepted_second_answer_is_never_graded_as_wrong(layout):
    exam = edits.set_also_right(exam_of("It is [[big|large|red]]."), "g1", "large", True)
    ((_, (options,)),) = questions(moodle(exam, layout))
    graded = {text: right for text, right, _ in options}
    assert graded == {"big": True, "red": False} | (
        {} if layout == "gapselect" else {"large": True}
    )


def test_qti_has_a_drop_down_for_each_gap_and_scores_its_key():
    exam = exam_of("See [gap1] & <b>: it is [[big|a<b|red]] and [[old|new|hot]].")
    exam = edits.set_feedback(exam, "g1", {"red": "No & no."})
    with ZipFile(BytesIO(export(exam, FORMATS["qti"])[0])) as package:
        (file,) = etree.fromstring(package.read("imsmanifest.xml")).iter("{*}file")
        (item,) = etree.fromstring(package.read(file.get("href"))).iter("{*}item")
    assert item.findtext(".//{*}fieldentry") == "multiple_dropdowns_question"
    text = item.findtext("{*}presentation/{*}material/{*}mattext")
    assert text == "<div><p>See [gap1] &amp; &lt;b&gt;: it is [gapx1] and [gapx2].</p></div>"
    labels = {o.get("ident"): o.findtext(".//{*}mattext") for o in item.iter("{*}response_label")}
    assert sorted(labels.values()) == ["a<b", "big", "hot", "new", "old", "red"]
    scored = [score.getparent().find(".//{*}varequal") for score in item.iter("{*}setvar")]
    keys = [(test.get("respident"), labels[test.text]) for test in scored]
    assert keys == [("response_gapx1", "big"), ("response_gapx2", "old")]
