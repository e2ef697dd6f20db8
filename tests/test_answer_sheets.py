"""Sheets of answers as teachers, scanners, forms and Moodle in other languages save them."""

import zipfile

import openpyxl
import pytest
from classroom import EXAM, exam_with, figures, letters, print_sheets, refusal
from helpers import exam_of, write

from clozecraft.exam import storage

CHOSEN = {"key1": 1, "a1": 1, "b1": 0, "c1": 0}


def table(*rows):
    return write("r.csv", "\n".join(rows))


def assert_two_students(cli, sheet, *more):
    """One chose every key, and the other the first distractor in gap 1."""
    result = figures(cli, sheet, "--no-save", *more)
    assert (result["students"], result["questions"][0]["choices"]) == (2, CHOSEN)
    assert result["mean"] == pytest.approx(5 / 6)


@pytest.mark.parametrize(
    "heading", ["Version", "Key Version", "Test version", "Versión", "Form", "Gruppe", "Set"]
)
def test_the_version_is_found_under_any_heading(cli, heading):
    a, b = print_sheets(cli, exam_with(3), versions=2)
    rows = f"Ann,A,{letters(a, 'kkk')}", f"Bo,b,{letters(b, 'akk')}"
    assert_two_students(cli, table(f"Name,{heading},Q1,Q2,Q3", *rows))


@pytest.mark.parametrize(
    ("row", "message"), [("Bo,C,a,a,a", "never printed"), ("Bo,,a,a,a", "version is missing")]
)
def test_a_version_that_was_not_printed_is_refused(cli, row, message):
    print_sheets(cli, exam_with(3), versions=2)
    assert message in refusal(cli, table("Name,Version,1,2,3", "Ann,A,a,a,a", row))


def scanned(answers):
    return ",".join(f"{letter},A,1,C" for letter in answers.split(","))


def as_digits(answers):
    return answers.translate(str.maketrans("ABCD", "1234"))


@pytest.mark.parametrize(
    ("header", "first", "second", "cells"),
    [
        ("Name,Form,1,2,3", "Ann,7", "Bo,8", str),
        ("Name,Form,1,2,3", "Ann,1", "Bo,2", str),
        ("Name,Class,1,2,3", "Ann,A", "Bo,B", str),
        ("First,Last,1,2,3", "Ann,Key", "Bo,Key", str),
        ("Name,1,2,3", "Ann", "Key", str),
        ("Name,Frage 1,Frage 2,Frage 3", "Ann", "Bo", str.lower),
        ("Name,Response 1,Response 2,Response 3", "Ann", "Bo", str),
        ("No,Name,1,2,3,4,5", "1,Ann", "2,Bo", str),
        ("Name,1,2,3", "Ann", "Bo", as_digits),
        ("Name,Answers", "Ann", "Bo", lambda answers: as_digits(answers).replace(",", "")),
        (
            "FirstName,StudentID,Key Version,"
            + ",".join(f"Stu{n},PriKey{n},Points{n},Mark{n}" for n in (1, 2, 3)),
            *("Ann,1,A", "Bo,2,", scanned),
        ),
        (
            "Name,"
            + ",".join(
                f"#{n} Student Response,#{n} Primary Answer,#{n} Points,#{n} Mark"
                for n in (1, 2, 3)
            ),
            *("Ann", "Bo", scanned),
        ),
    ],
)
def test_letters_and_digits(cli, header, first, second, cells):
    (sheet,) = print_sheets(cli, exam_with(3))
    rows = f"{first},{cells(letters(sheet, 'kkk'))}", f"{second},{cells(letters(sheet, 'akk'))}"
    assert_two_students(cli, table(header, *rows))


@pytest.mark.parametrize(
    "rows",
    [
        ("Name,1,2,3", "Ann,key1,KEY2,key3.", "Bo,B) a1,key2,key3"),
        (
            "Timestamp,Score,1. Then ___ came,2. Then ___,3. In 1990 ___",
            *("2026/01/01 9:00,3 / 3,key1,key2,key3", "2026/01/01 9:01,2 / 3,a1,key2,key3"),
        ),
        (
            "Total score,1. X,1. X [Score],2. Y,2. Y [Score],3. Z,3. Z [Score]",
            *("3 / 3,key1,1 / 1,key2,1 / 1,key3,1 / 1", "2 / 3,a1,0 / 1,key2,1 / 1,key3,1 / 1"),
        ),
        ("Name,The last ___,The first ___,The second ___", "Ann,key3,key1,key2", "Bo,key3,a1,key2"),
    ],
)
def test_words_need_no_printing(cli, rows):
    storage.save(exam_with(3), EXAM)
    assert_two_students(cli, table(*rows))


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (("Name,1,2,3", "Ann,key1,kye2,key3"), "line 2, gap 2 the answer is none"),
        (("Name,1,2,3", "Ann,1,2,3", "Bo,0,2,3"), "not a number from 1 to 4"),
        (("Name,1,2,3", "Ann,a,b,e"), "not a letter from A to D"),
        (("Name,Q1,Q2,Q3", "Ann,1,0,1"), "points, but not their answers"),
        (("Ann,2,2,4", "Bo,1,2,3", "Cy,1,2,4"), "header or a student"),
        (("Name,1,2,3,4", "Ann,a,b,c,d"), "4 numbered columns"),
        (("Name,1,2,3", "KEY,a,a,a", "Ann,a,b,c"), "not this exam's key"),
        (("Name,Status,Bewertung/10,F 1 /10", "Ann,Beendet,5,5"), "Grades or Statistics"),
    ],
)
def test_what_cannot_be_read_is_named(cli, rows, message):
    print_sheets(cli, exam_with(3))
    assert message in (told := refusal(cli, table(*rows))) and "Ann" not in told


def test_numbers_that_could_be_options_or_places_are_refused(cli):
    print_sheets(cli, exam_of("It has [[2|1|3]] or [[1|3|2]] legs."))
    assert "or their places" in refusal(cli, table("Name,1,2", "Ann,2,3"))


def test_every_row_that_is_left_out_is_named(cli):
    (sheet,) = print_sheets(cli, exam_with(3))
    right = letters(sheet, "kkk")
    rows = f"Key,{right}", f"Ann,{right}", "Bo,,,", "Cy,absent,,", "Di,-,-,-"
    result = cli("analyze", EXAM, table("Name,1,2,3", *rows))
    assert "2 students, mean score 50%" in result.out
    assert "key in line 2" in result.out and "no answers: line 4, line 5" in result.out


def test_each_sheet_of_a_workbook_is_a_class(cli):
    storage.save(exam_with(3), EXAM)
    book = openpyxl.Workbook()
    book.active.append(["Notes to self"])
    for first in ("key1", "a1"):
        page = book.create_sheet()
        page.append(["Name", 1, 2, 3])
        page.append([f"Pupil {first}", first, "key2", "key3"])
    book.save("r.xlsx")
    assert_two_students(cli, "r.xlsx")
    told = cli("analyze", EXAM, "r.xlsx").out
    assert "Not read, from sheet “Sheet”" in told and "r Sheet2: 1 student" in told


def test_an_open_document_spreadsheet(cli):
    storage.save(exam_with(3), EXAM)

    def row(cells):
        own = "".join(f"<t:table-cell><x:p>{cell}</x:p></t:table-cell>" for cell in cells.split())
        return f'<t:table-row>{own}<t:table-cell t:number-columns-repeated="1020"/></t:table-row>'

    rows = "".join(map(row, ["1 2 3", "key1 key2 key3", "a<x:span>1</x:span> key2 key3"]))
    filler = '<t:table-row t:number-rows-repeated="1048570"><t:table-cell/></t:table-row>'
    space = "urn:oasis:names:tc:opendocument:xmlns"
    with zipfile.ZipFile("r.ods", "w") as archive:
        names = f'xmlns:t="{space}:table:1.0" xmlns:x="{space}:text:1.0"'
        archive.writestr("content.xml", f"<d {names}><t:table>{rows}{filler}</t:table></d>")
    assert_two_students(cli, "r.ods")


def moodle_cell(part, first):
    return "; ".join(part.format(n) + word for n, word in enumerate([first, "key2", "key3"], 1))


@pytest.mark.parametrize("extra", ["", "question", "right", "question right"])
@pytest.mark.parametrize(
    ("heads", "numbered", "part", "date"),
    [
        ("Name;Status;Begonnen;Beendet;Dauer;Bewertung/3,00", "Antwort {}", "Teil {}: ", "2. März"),
        ("Nom;État;Commencé;Terminé;Durée;Note/3,00", "Réponse {}", "partie {}\u00a0: ", "2 mars"),
        ("姓名;状态;开始于;完成于;耗时;评分/3.00", "答案{}", "部件{}: ", "2026年3月2日"),
        ("Név;Állapot;Kezdés;Vége;Idő;Pont/3,00", "{}. válasz", "{}. rész: ", "2026. március 2."),
    ],
    ids=["de", "fr", "zh", "hu"],
)
def test_moodle_in_any_language(cli, heads, numbered, part, date, extra):
    storage.save(exam_with(3), EXAM)

    def row(start, question, response, right):
        cells = [question] * ("question" in extra) + [response] + [right] * ("right" in extra)
        return ";".join([start, *(f'"{cell}"' for cell in cells)])

    def attempt(who, time, grade, first):
        start = f"{who};ok;{date} {time};{date} 23:00;1;{grade}"
        return row(start, "Then {a1; key1}", moodle_cell(part, first), moodle_cell(part, "key1"))

    sheet = table(
        row(heads, *((sign + numbered).format(1) for sign in ("F", "", "R"))),
        attempt("Ann", "9:00", "3,00", "key1"),
        attempt("Bo", "10:00", "1,00", "c1"),
        attempt("Bo", "9:30", "2,00", "a1"),
        row(f"Cy;busy;{date} 9:00;-;-;-", "-", "-", "-"),
    )
    assert_two_students(cli, sheet)
    assert_two_students(cli, sheet, "--attempt", "first")
    assert "1 unfinished attempt" in cli("analyze", EXAM, sheet).out


@pytest.mark.parametrize(
    "rows",
    [
        ("Ann,Finished,9:00,9:05,3,{right}", "Bo,,9:00,9:05,,{wrong}"),
        ("Ann,Finished,9:00,9:05,9,{right} [C=3]", "Bo,Finished,9:00,9:05,-2,{wrong} [C=2]"),
        ("Bo,,9:00,9:05,,{wrong}", ",Finished,,,2,{right}", "Ann,Finished,9:00,9:05,3,{right}"),
        ("Ann,Finished,9:00,9:05,3,{right}", "Bo,Finished,9:00,9:05,2,{wrong}", "Average,,,,2.5,"),
    ],
    ids=["first try", "certainty", "all tries", "average"],
)
def test_moodles_other_ways_of_listing_attempts(cli, rows):
    storage.save(exam_with(3), EXAM)
    cells = {"right": moodle_cell("part {}: ", "key1"), "wrong": moodle_cell("part {}: ", "a1")}
    header = "Name,State,Started on,Completed,Grade/3.00,Response 1"
    assert_two_students(cli, table(header, *(row.format(**cells) for row in rows)))


@pytest.mark.parametrize(
    "row", ["Key B,B,{}", "Lösung,B,{}", "Cy,,ill,,", "Cy,,n/a,n/a,n/a", "Average,,50%,100%,100%"]
)
def test_a_row_that_is_no_students_answers_is_left_out_and_named(cli, row):
    a, b = print_sheets(cli, exam_with(3), versions=2)
    rows = f"Ann,A,{letters(a, 'kkk')}", f"Bo,B,{letters(b, 'akk')}", row.format(letters(b, "kkk"))
    sheet = table("Name,Version,1,2,3", *rows)
    assert_two_students(cli, sheet)
    assert "line 4" in "".join(cli("analyze", EXAM, sheet, "--no-save")[1:])


def test_a_scanners_words_for_no_mark_and_several_are_blanks(cli):
    (a,) = print_sheets(cli, exam_with(3))
    sheet = table("Name,1,2,3", f"Ann,{letters(a, 'kkk')}", "Bo,BLANK,MULT,*")
    assert figures(cli, sheet, "--no-save")["mean"] == 0.5


def test_a_name_that_comes_twice_is_pointed_out(cli):
    print_sheets(cli, exam_with(3))
    sheet = table("Name,1,2,3", "Ann,a,b,c", "Bo,a,a,a", "Ann,a,b,c")
    assert "same name" in "".join(cli("analyze", EXAM, sheet, "--no-save")[1:])
