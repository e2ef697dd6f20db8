"""What comes back from Moodle. The cells and files have the shapes that version 4.3 gives them."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from classroom import EXAM, figures, refusal
from helpers import exam_of, marked, write
from lxml import etree

from clozecraft.analysis.moodle_cells import Question, picks
from clozecraft.banks.reading import read_bank
from clozecraft.exam import storage
from clozecraft.exports.formats import FORMATS, export
from clozecraft.tasks.registry import set_task


def download(*rows, columns="Response 1"):
    lines = [f"S{n},Finished,{row}" for n, row in enumerate(rows)]
    return write("r.csv", "\n".join([f"Last name,State,{columns}", *lines]))


@pytest.mark.parametrize("task", ["choice", "bank"])
def test_gapselect_writes_an_apostrophe_so_that_reports_keep_it(task):
    exam = set_task(exam_of("So [[it's|its]] on [[its|it's]] way."), 0, task)
    quiz = etree.fromstring(export(exam, FORMATS["moodle-gapselect"])[0])
    assert {text.text for text in quiz.iterfind(".//selectoption/text")} == {"it&#39;s", "its"}


@pytest.mark.parametrize("task", ["choice", "bank"])
def test_an_option_that_lost_its_apostrophe_is_still_known(cli, task):
    storage.save(set_task(exam_of("He [[doesn't|do]] [[sing|sings]]."), 0, task), EXAM)
    first, _ = figures(cli, download("{doesnt} {sing}", "{do} {sing}"))["questions"]
    assert first["difficulty"] == 0.5


def test_a_typed_answer_still_needs_its_apostrophe(cli):
    storage.save(set_task(exam_of("He [[doesn't]] sing."), 0, "typed"), EXAM)
    (gap,) = figures(cli, download("part 1: doesnt", "part 1: DOESN’T"))["questions"]
    assert gap["difficulty"] == 0.5


@pytest.mark.parametrize(("first", "unknown"), [("{it's}", 0), ("{its}", 2)])
def test_its_is_unknown_where_apostrophes_may_have_been_dropped(cli, first, unknown):
    storage.save(exam_of("So [[it's|its|it]] late."), EXAM)
    (gap,) = figures(cli, download(first, "{its}", "{it}"))["questions"]
    assert gap["unknown"] == unknown


@pytest.mark.parametrize(
    ("layout", "options", "cell", "expected"),
    [
        ("gapselect", [["a<b", "c"], ["<br>", "d"]], "{a<b} {<br>}", [{0}, {0}]),
        ("gapselect", [["&amp;", "c"]], "{&amp;}", [{0}]),
        ("gapselect", [["&lt;", "<"]], "{<}", [{0, 1}]),
        ("multichoice", [["$x^2$", "$x^3$"]], r"\(x^3\)", [{1}]),
        ("multichoice", [["$$x$$", "$a<b$"]], r"\[x\]", [{0}]),
        ("multichoice", [["$$x$$", "$a<b$"]], r"\(a", [{1}]),
    ],
)
def test_an_option_is_known_in_each_form_that_it_can_take(layout, options, cell, expected):
    assert list(picks(Question(layout, tuple(map(tuple, options))), cell)) == expected


def test_moodle_may_name_a_second_answer_as_the_right_one(cli):
    question = {"stem": "It ___.", "answer": "left", "distractors": ["went", "sank"]}
    exam = read_bank(write("q.json", json.dumps([question]))).exam()
    storage.save(exam, EXAM)
    assert cli("check", EXAM, "--accept", "g1:went").status == 0
    columns = "Response 1,Right answer 1"
    (gap,) = figures(cli, download("left,went", "sank,left", columns=columns))["questions"]
    assert gap["difficulty"] == 0.5
    assert "does not match" in refusal(cli, download("left,sank", columns=columns))


def test_an_exam_comes_back_in_order_from_moodles_own_export():
    exam = exam_of(*(f"Text {n}\n\nBoat {n} [[left|sank]] at dawn." for n in range(11)))
    exam = replace(set_task(exam, 3, "typed"), tags=("R&D", "Tom's"))
    quiz = etree.fromstring(export(exam, FORMATS["moodle-cloze"])[0])
    names = [name.text for name in quiz.iterfind("question/name/text")]
    assert names == sorted(names)
    quiz[:] = quiz.findall("question")[::-1]
    for tag in quiz.iterfind(".//tag/text"):
        tag.text = tag.text.replace("&", "&amp;").replace("'", "&#039;")
    Path("back.xml").write_bytes(etree.tostring(quiz))
    back = read_bank(Path("back.xml")).exam()
    assert [one.title for one in back.passages] == [one.title for one in exam.passages]
    assert (marked(back.passages[:3]), back.tags) == (marked(exam.passages[:3]), exam.tags)


def test_a_teachers_own_numbered_questions_stay_as_they_are():
    question = (
        '<question type="cloze"><name><text>{}</text></name>'
        "<questiontext><text>It {{1:MC:=left~sank}}.</text></questiontext></question>"
    )
    path = write("own.xml", f"<quiz>{question.format('2. B')}{question.format('1. A')}</quiz>")
    assert [one.title for one in read_bank(path).passages] == ["2. B", "1. A"]
