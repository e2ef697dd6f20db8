"""Each student's mark, and marking again."""

import csv
from pathlib import Path

import openpyxl
import pytest
from classroom import EXAM, answer_sheet, edit, exam_with, figures, letters, print_sheets
from helpers import write

from clozecraft.exam import edits, storage


def table(name):
    if name.endswith(".xlsx"):
        rows = openpyxl.load_workbook(name).active.values
        return [["" if cell is None else str(cell) for cell in row] for row in rows]
    return list(csv.reader(Path(name).read_text("utf-8-sig").splitlines()))


def marks(cli, *arguments, to="marks.csv"):
    result = cli("analyze", EXAM, *arguments, "--marks", to)
    assert result.status == 0, result.err
    return table(to)


@pytest.fixture
def answers(cli):
    (sheet,) = print_sheets(cli, edits.set_marks(exam_with(3), "g3", 2))
    return answer_sheet("9a.csv", sheet, Zoe="aak", Ann="kkk", Max="kab")


@pytest.mark.parametrize("name", ["marks.csv", "marks.xlsx"])
def test_marks_keep_the_files_order_and_names_go_nowhere_else(cli, answers, name):
    assert marks(cli, answers, to=name) == [
        ["Name", "Mark", "Out of", "Percent"],
        ["Zoe", "2", "4", "50"],
        ["Ann", "4", "4", "100"],
        ["Max", "1", "4", "25"],
    ]
    result = cli("analyze", EXAM, answers)
    assert "line 3     4 of 4  100%" in result.out
    assert "Zoe" not in result.out + result.err + EXAM.read_text("utf-8")


def test_a_terminal_shows_the_names(cli, answers, monkeypatch):
    monkeypatch.setattr("sys.stdout.isatty", lambda: True)
    assert "Max     1 of 4   25%" in cli("analyze", EXAM, answers).out


def test_a_second_answer_and_a_dropped_gap_change_the_marks_for_good(cli, answers):
    def scores(*arguments):
        return [f"{row[1]}/{row[2]}" for row in marks(cli, answers, *arguments)[1:]]

    assert scores("--accept", "2:A2") == ["3/4", "4/4", "2/4"]
    assert scores("--drop", "3") == scores() == ["1/2", "2/2", "2/2"]
    assert [gap["dropped"] for gap in figures(cli)["questions"]] == [False, False, True]
    edit(lambda exam: edits.remove_gap(edits.put_distractor(exam, "g2", "new", 0), "g3"))
    assert scores() == ["1/2", "2/2", "2/2"]
    assert scores("--restore", "g3") == ["3/4", "4/4", "2/4"]
    assert len(storage.load(EXAM).classes) == 1


def test_an_option_can_be_accepted_after_it_was_replaced(cli, answers):
    edit(lambda exam: edits.put_distractor(exam, "g1", "new", 0))
    assert marks(cli, answers, "--accept", "1:a1")[1][1] == marks(cli, answers)[1][1] == "3"


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["--marks", "m.csv"], "keeps no names"),
        (["9a.csv", "--marks", "m.pdf"], ".csv or .xlsx"),
        (["9a.csv", "--marks", "9a.csv", "--force"], "being read"),
        (["9a.csv", "--drop", "4"], "no gap “4”"),
        (["9a.csv", "--drop", "1,2,3"], "nothing to mark"),
        (["9a.csv", "--accept", "1:other"], "a1, b1, c1"),
    ],
)
def test_refusals_change_nothing(cli, answers, arguments, reason):
    before = EXAM.read_bytes()
    result = cli("analyze", EXAM, *arguments)
    assert (result.status, EXAM.read_bytes()) == (1, before) and reason in result.err


def test_marks_that_the_teacher_has_changed_are_not_replaced(cli, answers):
    marks(cli, answers)
    write("marks.csv", "Zoe,4,tried hard")
    assert cli("analyze", EXAM, answers, "--marks", "marks.csv").status == 1
    assert table("marks.csv") == [["Zoe", "4", "tried hard"]]


def test_names_stay_text(cli):
    (sheet,) = print_sheets(cli, exam_with(2))
    answers = answer_sheet("a.csv", sheet, **{"=1+1": "kk", "#N/A": "ka", "007": "aa"})
    assert marks(cli, answers)[1][0] == "'=1+1"
    marks(cli, answers, to="m.xlsx")
    cells = openpyxl.load_workbook("m.xlsx").active["A"][1:]
    assert [(c.value, c.data_type) for c in cells] == [("=1+1", "s"), ("#N/A", "s"), ("007", "s")]


def test_every_column_about_the_student_is_kept_but_not_an_old_score(cli):
    storage.save(exam_with(2), EXAM)
    write("a.csv", "Nom,Student no,Total,1,2\nLee,007,9,key1,a2")
    assert marks(cli, "a.csv") == [
        ["Nom", "Student no", "Mark", "Out of", "Percent"],
        ["Lee", "007", "1", "2", "50"],
    ]


def test_the_exported_answer_sheet_is_read_once_it_is_filled_in(cli):
    sheets = print_sheets(cli, exam_with(3), versions=2)
    assert cli("export", EXAM, "--answer-sheet", "-o", "-").out == "Name,Version,1,2,3\r\n"
    assert cli("export", EXAM, "--answer-sheet").status == 0
    book = openpyxl.load_workbook("e-answers.xlsx")
    book.active.append(["Ann", "B", *letters(sheets[1], "kka").split(",")])
    book.active.append(["Bo"])
    book.active.append(["Cy", "A", *letters(sheets[0], "kk").split(","), "?"])
    book.save("e-answers.xlsx")
    assert marks(cli, "e-answers.xlsx")[1:] == [
        ["Ann", "2", "3", "67", ""],
        ["Bo", "", "", "", "absent"],
        ["Cy", "3.0", "3", "100", "estimated: 1 answer cannot be read"],
    ]
    assert cli("export", EXAM, "--answer-sheet").status == 1


def test_moodles_students_and_several_classes_are_told_apart(cli):
    storage.save(exam_with(1), EXAM)
    write("9a.csv", "Last name,First name,State,Response 1\nLee,Ann,Finished,key1")
    write("9b.csv", "1\na1")
    assert marks(cli, "9a.csv", "9b.csv") == [
        ["Sheet", "Row", "Last name", "First name", "Mark", "Out of", "Percent"],
        ["9a", "line 2", "Lee", "Ann", "1", "1", "100"],
        ["9b", "line 2", "", "", "0", "1", "0"],
    ]


@pytest.mark.parametrize(("copies", "named"), [(1, []), (4, ["a1"])])
def test_the_strongest_students_must_be_enough(cli, copies, named):
    (sheet,) = print_sheets(cli, exam_with(4))
    rows = {f"p{n}": row for n, row in enumerate(["akkk", "kkaa", "kaaa"] * copies)}
    first = figures(cli, answer_sheet("a.csv", sheet, **rows))["questions"][0]
    assert first["drew_the_strongest"] == named


@pytest.mark.parametrize("heading", ["Candidate", "University"])
def test_a_heading_is_not_taken_for_a_word_inside_it(cli, heading):
    storage.save(exam_with(2), EXAM)
    write("a.csv", f"{heading},1,2\nKent,key1,a2")
    assert [row[:2] for row in marks(cli, "a.csv")] == [[heading, "Mark"], ["Kent", "1"]]
