import csv
import json
from pathlib import Path

import pytest
from helpers import exam_of, write

from clozecraft.analysis.moodle_cells import Question, picks
from clozecraft.documents.tables import csv_bytes
from clozecraft.exam import storage

EXAM = ("It is [[left|sank|broke]] and [[high|tall|=café]].", "She [[makes|does|has]] it.")
HEADER = ["Last name", "First name", "Email address", "State", "Started on", "Grade/10.00"]
ATTEMPTS = [
    ("Ash", "Finished", "10.00", "left high makes"),
    ("Birch", "Finished", "0.00", "sank =café does"),
    ("Birch", "Finished", "6.67", "left tall makes"),
    ("Cedar", "Finished", "3.33", "sank high does"),
    ("Deal", "Finished", "0.00", "sank  does"),
    ("Elm", "In progress", "-", "  "),
]
CELLS = {
    "cloze": lambda a, b, c: [f"part 1: {a}; part 2: {b}".strip(), f"part 1: {c}".strip()],
    "gapselect": lambda a, b, c: [f"{{{a}}} {{{b}}}", f"{{{c}}}"],
    "multichoice": lambda *chosen: [word or "-" for word in chosen],
}


def download(layout, order=1, encoding="utf-8-sig", header=HEADER, **dialect):
    storage.save(exam_of(*EXAM), Path("e.cloze"))
    rows = [
        [
            *(name, "Zed", f"{name}@example.invalid", state, f"2 March 2026  9:0{number} AM"),
            *(grade, *CELLS[layout](*chosen.split(" "))[::order]),
        ]
        for number, (name, state, grade, chosen) in enumerate(ATTEMPTS)
    ]
    names = [f"Response {number + 1}" for number in range(len(rows[0]) - len(header))]
    with Path("r.csv").open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows([header + names, *rows])


@pytest.mark.parametrize("layout", CELLS)
@pytest.mark.parametrize(
    "saved",
    [
        {},
        {"order": -1},
        {"encoding": "cp1252", "delimiter": ";"},
        {
            "encoding": "utf-16",
            "delimiter": "\t",
            "header": [*HEADER[:3], "Status", "Started", HEADER[5]],
        },
    ],
    ids=str,
)
def test_every_layout_gives_the_same_figures(cli, layout, saved):
    download(layout, **saved)
    result = json.loads(cli("analyze", "e.cloze", "r.csv", "--json").out)
    first, second, _ = result["questions"]
    assert (result["students"], result["reliability"]) == (4, pytest.approx(0.6))
    assert (first["difficulty"], first["discrimination"], first["unchosen"]) == (0.5, 1, ["broke"])
    assert first["item_rest_correlation"] == pytest.approx(0.7071, abs=1e-4)
    assert (second["choices"], second["blank"]) == ({"high": 2, "tall": 1, "=café": 0}, 1)


def test_the_first_attempt_can_count(cli):
    download("cloze")
    result = json.loads(cli("analyze", "e.cloze", "r.csv", "--json", "--attempt", "first").out)
    assert result["questions"][0]["difficulty"] == 0.25


def test_only_counts_are_shown_or_kept(cli):
    download("gapselect")
    result = cli("analyze", "e.cloze", "r.csv", "-o", "report.csv")
    assert "nobody chose it" in result.out and "too small" in result.out
    kept = [
        path.read_bytes().decode()
        for path in Path().rglob("*")
        if path.is_file() and path.name != "r.csv"
    ]
    assert not any(
        word in text for text in (*kept, result.out, result.err) for word in ("Birch", "Zed", "@")
    )
    assert storage.load(Path("e.cloze")).passages[0].gaps[0].results.right == 2
    assert '"\'=café"' in Path("report.csv").read_text("utf-8-sig")


def test_a_truncated_cell_is_unknown_and_never_wrong(cli):
    storage.save(exam_of("If [[a<b|a=b]], then [[x|y]]."), Path("e.cloze"))
    write(
        "r.csv", "State,Grade/2,Response 1\nFinished,2,part 1: a\nFinished,1,part 1: a=b; part 2: x"
    )
    first, second = json.loads(cli("analyze", "e.cloze", "r.csv", "--json").out)["questions"]
    assert (first["difficulty"], second["difficulty"], second["unknown"]) == (0.5, 1, 1)


@pytest.mark.parametrize(
    ("layout", "options", "cell", "expected"),
    [
        (
            "cloze",
            [["x; part 2: y", "x"], ["y", "z"]],
            "part 1: x; part 2: y; part 2: z",
            [{0}, {1}],
        ),
        ("gapselect", [["} {", "a"], ["b", "c"]], "{} {} {}", [{0}, {-1}]),
        ("gapselect", [["a<b", "c"], ["d", "e"], ["f>g", "h"]], "{ag}", [{0}, {-1, 0, 1}, {0}]),
        ("multichoice", [["0", "-"]], "-", [{-1, 1}]),
        ("multichoice", [["=x", "y"]], "'=x", [{0}]),
        ("multichoice", [["=x", "y"]], "#NAME?", [{0}]),
        ("multichoice", [["2.50", "1,000"]], "1000", [{1}]),
        ("multichoice", [["true", "日本"]], "TRUE", [{0}]),
    ],
)
def test_a_cell_is_matched_against_what_moodle_would_write(layout, options, cell, expected):
    assert list(picks(Question(layout, tuple(map(tuple, options))), cell)) == expected


@pytest.mark.parametrize(
    "other", [("It is [[left|sank|broke]].",), (EXAM[0].replace("sank", "flew"), EXAM[1])]
)
def test_responses_to_another_exam_are_refused(cli, other):
    download("cloze")
    storage.save(exam_of(*other), Path("e.cloze"))
    result = cli("analyze", "e.cloze", "r.csv")
    assert (result.status, result.out) == (1, "")
    assert "does not match the exam" in result.err and "Ash" not in result.err


def test_no_cell_becomes_a_formula():
    (cells,) = csv.reader([csv_bytes([["=1", " @a", "x;-2", -0.5]]).decode("utf-8-sig")])
    assert cells == ["'=1", "' @a", "x;'-2", "-0.5"]
