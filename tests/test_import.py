"""Question banks in, and our own exports back."""

import json
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from helpers import AWKWARD, HARBOUR, described, exam_around, exam_of, marked, write
from hypothesis import HealthCheck, given, settings

from backends.errors import ClozecraftError
from clozecraft.banks.reading import read_bank
from clozecraft.exam import edits, storage
from clozecraft.exports.formats import FORMATS, export

TEXT_FORMATS = [name for name in FORMATS if FORMATS[name].text]
SECOND = (
    "Market\n\nShe [[makes|does|has|is]] a living.\nIt [[pays|a|b|c]] well… "
    + "So it goes. Prices rise. Rain falls. "
    + "[[Yes|No|Oh|Ah]]."
)


def back(exam, name):
    (path := Path(f"bank{FORMATS[name].suffix}")).write_bytes(*export(exam, FORMATS[name]))
    return read_bank(path)


def asked(exam):
    return [
        (passage.text, gap.span, [(o.text, o.feedback, o.right) for o in passage.options(gap)])
        for passage, gap in exam.gaps()
    ]


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_export_then_import_gives_the_same_questions(name):
    exam = edits.add_passage(described(), exam_of(SECOND).passages[0])
    exam = edits.set_marks(exam, "g2", 1) if name in ("gift", "moodle-gapselect") else exam
    bank = back(exam, name)
    assert asked(bank.exam()) == asked(exam)
    assert [gap.marks for _, gap in bank.exam().gaps()] == [gap.marks for _, gap in exam.gaps()]
    assert [passage.title for passage in bank.passages] == ["The harbour", "Market"]
    assert bank.notes() == []
    if name != "json":
        assert (bank.exam().category, bank.exam().tags) == (exam.category, exam.tags)


@pytest.mark.parametrize("name", TEXT_FORMATS)
@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(before=AWKWARD.filter(bool), key=AWKWARD.filter(bool), other=AWKWARD.filter(bool))
def test_any_text_comes_back_as_it_was(name, before, key, other):
    exam = exam_around(before, key, other if other != key else "different", before)
    assert asked(back(exam, name).exam()) == asked(exam)


def test_a_long_question_is_exported_whole_again():
    stem = "One. Two. Three. Four. It is _____."
    exam = read_bank(write("a.csv", f"stem,key,distractors\n{stem},a,b|c")).exam()
    assert stem in export(exam, FORMATS["gift"])[0].decode()


def test_whatever_is_left_out_of_moodle_xml_is_named(cli):
    def question(kind, name, text, rest=""):
        body = f"<questiontext format='html'><text><![CDATA[{text}]]></text></questiontext>"
        return f"<question type='{kind}'><name><text>{name}</text></name>{body}{rest}</question>"

    answers = "".join(f"<answer fraction='{n}'><text>{n}</text></answer>" for n in (50, 100, 0))
    questions = [
        question("essay", "Write", "Discuss."),
        question("multichoice", "Flag", "Which? <img src='a.png'>", answers),
        question("multichoice", "Ticks", "Which?", f"<single>false</single>{answers}"),
        question("cloze", "Mixed", "It is {2:MC:no~%100%yes#Good} in {1:SA:=Paris~*#No}."),
    ]
    write("a.xml", f"<quiz>{''.join(questions)}</quiz>")
    said = cli("import", "a.xml", "-o", "e.cloze", "--backend", "fake").err
    for note in (
        "“Write”: it is of the type essay",
        "“Ticks”",
        "pictures that are not in the file, in “Flag”",
        "partial",
        "typing the answer",
    ):
        assert note in said
    exam = storage.load(Path("e.cloze"))
    assert [passage.text for passage in exam.passages] == ["Which? 100", "It is yes in Paris."]
    assert (exam.passages[1].gaps[0].marks, exam.passages[1].gaps[0].feedback) == (2, "Good")


def test_gift_as_teachers_write_it():
    gift = (
        "// note\r\nThe café {~shut =opened#Yes ~fell} at 6\\:00.\r\n\r\n::T::Sky is blue.{T}\r\n"
    )
    Path("a.txt").write_bytes(gift.encode("cp1252"))
    bank = read_bank(Path("a.txt"))
    options = [("opened", "Yes", True), ("shut", "", False), ("fell", "", False)]
    assert asked(bank.exam()) == [("The café opened at 6:00.", (9, 15), options)]
    assert bank.notes() == ["Left out “T”: it is a true/false question."]


@pytest.mark.parametrize(
    "rows",
    [
        [["Stem", "Key", "Distractor 1", "Distractor 2"], ["It was ___.", 1998, 0.5, "no"]],
        [["Question", "A", "B", "C", "Answer"], ["It was ___.", 0.5, 1998, "no", "b"]],
        [["It was ___.", 1998, 0.5, "no"]],
    ],
)
def test_a_workbook(rows):
    workbook = openpyxl.Workbook()
    for row in rows:
        workbook.active.append(row)
    workbook.save("a.xlsx")
    expected = replace(exam_of("It was [[1998|0.5|no]]."))
    assert asked(read_bank(Path("a.xlsx")).exam()) == asked(expected)


def test_one_bad_row_or_question_does_not_cost_the_others():
    bank = read_bank(write("a.csv", "stem,key,wrong,topic\nA ___.,x,y|z,sea\nB ___.,,y,\n"))
    assert bank.notes() == ["Left out line 3: it has no “answer”."]
    record = json.loads(*export(exam_of(HARBOUR), FORMATS["json"]))
    record["questions"][1]["start"] += 1
    bank = read_bank(write("a.json", json.dumps(record)))
    assert len(bank.passages[0].gaps) == 2 and "question g2" in bank.notes()[0]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", '<!DOCTYPE q [<!ENTITY a SYSTEM "secret.txt">]><quiz>&a;</quiz>', "entities"),
        ("a.xml", "<quiz><question>", "not well-formed"),
        ("a.txt", "The boats left at dawn.", "no question bank"),
        ("a.json", '{"format": "other"}', "not a JSON export"),
        ("a.csv", "name,age\nAnn,9", "no header"),
    ],
)
def test_a_bank_that_cannot_be_read_is_refused(name, content, message):
    with pytest.raises(ClozecraftError, match=message):
        read_bank(write(name, content))


def moodle(kind, text, rest="", form="html"):
    body = f"<questiontext format='{form}'><text><![CDATA[{text}]]></text></questiontext>"
    return f"<quiz><question type='{kind}'>{body}{rest}</question></quiz>"


def answers(key, *wrong):
    return "".join(
        f"<answer fraction='{100 * (text == key)}'><text><![CDATA[{text}]]></text></answer>"
        for text in (key, *wrong)
    )


def translated(english, german):
    span = "<span lang='{}' class='multilang'>{}</span>"
    return span.format("de", german) + span.format("en", english)


DRAGGED = "".join(f"<dragbox><text>{word}</text></dragbox>" for word in ("on", "", "at", "on"))


@pytest.mark.parametrize(
    ("xml", "text", "lost"),
    [
        (
            moodle("multichoice", "Tag?", answers("<b>", "a<b"), "plain_text"),
            "Tag? [[<b>|a<b]]",
            "",
        ),
        (moodle("multichoice", "Who?", answers("Al", "", "Bo")), "Who? [[Al|Bo]]", ""),
        (moodle("multichoice", "Who?", answers("b) Al", "a) Bo")), "Who? [[Al|Bo]]", ""),
        (moodle("multichoice", "?", answers("A and B", "x", "y")), "? [[A and B|x|y@2]]", ""),
        (moodle("multichoice", r"\(x\)?", answers("1", "2")), r"\(x\)? [[1|2]]", ""),
        (moodle("multichoice", "<pre>a\n b</pre>", answers("1", "2")), "a\n b [[1|2]]", ""),
        (
            moodle(
                "multichoice",
                translated("It is ___.", "Es ist ___."),
                answers(translated("wet", "nass"), "{mlang de}alt{mlang}{mlang en}old{mlang}"),
            ),
            "It is [[wet|old]].",
            "translations",
        ),
        (moodle("shortanswer", "It ___.", answers("rains", "*")), "It [[rains]].", ""),
        (moodle("ddwtos", "[[1]] [[3]] [[4]]", DRAGGED), "[[on]] [[at]] [[on]]", ""),
        (moodle("cloze", r"{1:multichoice: ~ km\/h ~ =m\/s}"), "[[m/s|km/h]]", ""),
        (moodle("cloze", "{0.5:MC:go~=goes}"), "[[goes|go]]", "rounded"),
        (moodle("cloze", "{1:NM:=9.8:0.1} {1:NM:=12:0}"), "9.8 [[12]]", "NM gap"),
    ],
)
def test_moodle_xml_is_read_as_it_was_meant(xml, text, lost):
    bank = read_bank(write("a.xml", xml))
    assert marked(bank.passages) == [text]
    assert lost in " ".join(bank.notes()) if lost else not bank.notes()


@pytest.mark.parametrize(
    ("gift", "text"),
    [
        ("Snow {=falls =drifts} here.", "Snow [[falls|=drifts]] here."),
        ("I {~has =have} it and {=am ~is} glad.", "I [[have|has]] it and [[am|is]] glad."),
        ("Look {1:MC:~on~=at} it.", "Look [[at|on]] it."),
        ("I\u00a0{=go\u00a0~gone}\u00a0home.", "I [[go|gone]] home."),
        ("Who? {~A. Al =B. Bo ~C. None of these}", "Who? [[Bo|Al|None of these@1]]"),
    ],
)
def test_gift_beyond_one_choice(gift, text):
    assert marked(read_bank(write("a.gift", gift)).passages) == [text]


@pytest.mark.parametrize("name", TEXT_FORMATS)
def test_a_fixed_order_survives_export_and_import(name):
    exam = read_bank(write("a.txt", "Which?\nA. x\nB. y\nC. Both A and B\nD. z\nANSWER: B")).exam()
    assert marked(back(exam, name).passages) == ["Which? [[y|x|Both A and B|z@1]]"]
