"""Analysing what students typed, wrote or dragged."""

import csv
import json
from pathlib import Path

import pytest
from helpers import exam_of, write

from clozecraft.exam import answers, storage
from clozecraft.tasks.registry import set_task

ROWS = [
    ["part 1: left", "part 1: Colour; part 2: don’t", "{cat} {mat}", "part 1: ews; part 2: at"],
    ["part 1: sank", "part 1: hue; part 2: never", "{mat} {cat}", "part 1: ew; part 2:"],
    ["part 1: left", "part 1: HUE; part 2:", "{} {dog}", "part 1: ew; part 2: a"],
    ["-", "part 1: a", "-", "part 1: ews; part 2: is"],
]


@pytest.fixture
def exam(cli):
    made = exam_of(
        "The boats [[left|sank|broke]].",
        "Its [[colour]] is one I [[don't]] like.",
        "The [[cat]] sat on the [[mat]].",
        "The [[crews]] saw [[this]].",
    )
    for index, task in enumerate(["choice", "typed", "bank", "c-test"]):
        made = set_task(made, index, task)
    made = answers.accept(answers.add_spare(made, 2, "dog"), "g7", "that")
    storage.save(made, Path("e.cloze"))
    assert cli("export", "e.cloze", "--moodle").status == 0


def download(rows):
    with Path("r.csv").open("w", encoding="utf-8", newline="") as file:
        header = ["Last name", "First name", "State", *(f"Response {n}" for n in range(1, 5))]
        body = [[f"Kim{n}", "Al", "Finished", *row] for n, row in enumerate(rows)]
        csv.writer(file).writerows([header, *body])
    return "r.csv"


def choices(cli, *arguments):
    result = cli("analyze", "e.cloze", *arguments, "--json")
    assert result.status == 0, result.err
    return [(q["choices"], q["difficulty"]) for q in json.loads(result.out)["questions"]]


@pytest.mark.parametrize("order", [(0, 1, 2, 3), (3, 2, 0, 1)])
def test_what_students_typed_is_listed(cli, exam, order):
    found = choices(cli, download([[row[n] for n in order] for row in ROWS]))
    assert found == [
        ({"left": 2, "sank": 1, "broke": 0}, 0.5),
        ({"colour": 1, "hue": 2}, pytest.approx(1 / 3)),  # the last cell was cut short
        ({"don't": 1, "never": 1}, pytest.approx(1 / 3)),
        ({"cat": 1, "mat": 1}, 0.25),
        ({"mat": 1, "cat": 1, "dog": 1}, 0.25),
        ({"ews": 2, "ew": 2}, 0.5),
        ({"is": 1, "at": 1, "a": 1}, 0.5),
    ]


def test_a_cue_that_was_copied_unchanged_is_listed_as_wrong(cli):
    made = set_task(exam_of("Most [[scientists]] agree."), 0, "formation")
    storage.save(answers.set_cue(made, "g1", "SCIENCE"), Path("e.cloze"))
    write("marks.csv", "Name,1\nAnn,SCIENTISTS\nBo,science\nCy,scientist\nDi,science")
    assert choices(cli, "marks.csv") == [({"scientists": 1, "science": 2, "scientist": 1}, 0.25)]


def test_an_accepted_answer_earns_its_mark_and_stays_in_the_exam(cli, exam):
    assert "--accept" in cli("analyze", "e.cloze", download(ROWS)).out
    found = choices(cli, "--accept", "2:Hue", "--accept", "6:ew")
    assert (found[1][1], found[5][1]) == (1, 1)
    questions = json.loads(cli("export", "e.cloze", "--json").out)["questions"]
    assert (questions[1]["also_right"], questions[5]["also_right"]) == (["Hue"], ["ew"])


def test_a_sheet_has_letters_beside_words(cli, exam):
    assert cli("export", "e.cloze", "--docx").status == 0
    rows = "Name,1,2,3,4,5,6,7\nAl,A,colour,do,cat,mat,crews,that\nBo,B,b,-,mat,?,crow,is\n"
    found = choices(cli, write("s.csv", rows))
    assert sum(found[0][0].values()) == 2
    assert [votes for votes, _ in found[1:]] == [
        {"colour": 1, "b": 1},
        {"don't": 0, "do": 1},
        {"cat": 1, "mat": 1},
        {"mat": 1},
        {"ews": 1, "ow": 1},
        {"is": 1, "at": 1},
    ]


def test_answers_to_another_exam_are_refused(cli, exam):
    other = ["part 1: left", "part 1: x; part 2: y", "{x} {y}", "part 1: x; part 2: y"]
    assert "another exam" in cli("analyze", "e.cloze", download([other] * 3)).err
