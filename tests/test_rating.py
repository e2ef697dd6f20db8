import csv
import json
from pathlib import Path

import pytest
from helpers import run_app, write

from backends.errors import ClozecraftError
from training import evaluate, rating
from training.data.bank import read_bank
from training.metrics import raw_faults

SHEET = Path("sheet.csv")


@pytest.fixture
def rows():
    items = read_bank(write("a.txt", "=The boats [[left|Sank|=1+1|departed]] at dawn."))
    rating.write_sheet(SHEET, items, {"ours": [["sank", "broke", "slept", "fourth"]]}, seed=0)
    with SHEET.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def save(rows):
    with SHEET.open("w", encoding="cp1252", newline="") as file:
        csv.writer(file, delimiter=";").writerows(rows)


def test_the_sheet_is_blind_and_holds_no_formula(rows):
    options = [row[3] for row in rows[1:]]
    assert sorted(options) == ["“=1+1”", "“broke”", "“departed”", "“sank”", "“slept”"]
    assert not any(cell.startswith("=") or "ours" in cell for row in rows for cell in row)
    with pytest.raises(ClozecraftError, match="already exists"):
        run_app(evaluate.app, "--data", "a.txt", "--sheet", SHEET)


def test_a_sorted_and_resaved_sheet_is_scored(rows):
    given = {
        "“sank”": ["1", "2"],
        "“=1+1”": ["1", "0"],
        "“departed”": ["0", ""],
        "“broke”": ["1", "1"],
    }
    save([rows[0], *(row[:4] + given.get(row[3], ["", ""]) for row in reversed(rows[1:]))])
    scores = json.loads(run_app(evaluate.app, "--score-sheet", SHEET, "--json").stdout)
    assert list(scores["ours"].values()) == [2, 100, 1.5, 0.5]
    assert list(scores["teachers"].values()) == pytest.approx([3, 200 / 3, 1, 1])


def test_a_rating_off_the_scale_is_named(rows):
    save([rows[0], [*rows[1][:4], "1", "5"]])
    with pytest.raises(ClozecraftError, match="line 2"):
        rating.score_sheet(SHEET)


def test_backends_are_compared_in_one_table():
    write("a.txt", "The boats [[left|sank|broke|x]] at dawn.")
    flags = ["--backend", "fake", "--backend", "backwards", "--json"]
    figures = json.loads(run_app(evaluate.app, "--data", "a.txt", *flags).stdout)
    assert [column["F1@3"] for column in figures.values()] == [66.67, 0]


def test_raw_faults():
    figures = raw_faults(
        [["a", "Key", "b"], ["a", "a", "b"], ["a", "b", "c", "key"], []], ["key"] * 4
    )
    assert [figure.mean for figure in figures.values()] == [25, 25]
