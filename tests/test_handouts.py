"""Answers are marked against what the students saw, and each class's are kept."""

import hashlib
import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import docx
import pytest
from classroom import EXAM, answer_sheet, edit, exam_with, figures, print_sheets, refusal
from helpers import ROOT, write

from clozecraft.exam import edits, storage
from clozecraft.exam.shuffling import balanced_orders

CLASS = {"Annabel": "kkkk", "Boris": "akkk", "Cyrus": "akbk", "Dilys": "kkkc"}


def remade(exam):
    span = exam.passages[0].gaps[0].span
    return edits.add_gaps(edits.remove_gap(exam, "g1"), 0, [span])


EDITS = {
    "remade": remade,
    "removed": lambda exam: edits.remove_gap(exam, "g1"),
    "rejected": lambda exam: edits.reject(exam, "g1", "a1"),
    "swapped": lambda exam: edits.put_distractor(exam, "g1", "other", 0),
    "five options": lambda e: edits.put_distractor(edits.set_options_per_gap(e, 5), "g1", "new"),
    "new key": lambda e: edits.set_text(e, 0, e.passages[0].text.replace("key1", "key1s")),
    "reweighted": lambda exam: edits.set_marks(exam, "g1", 9),
}


@pytest.mark.parametrize("change", EDITS)
@pytest.mark.parametrize("medium", ["paper", "moodle"])
def test_an_edit_after_the_export_moves_no_vote(cli, change, medium):
    if medium == "paper":
        answer_sheet("r.csv", print_sheets(cli, exam_with(4))[0], **CLASS)
    else:
        storage.save(exam_with(4), EXAM)
        cli("export", EXAM, "--moodle", "--layout", "gapselect")
        cells = (" ".join(f"{{{c}{n}}}" for n, c in enumerate(own, 1)) for own in CLASS.values())
        rows = "\n".join(f"Finished,{cell.replace('k', 'key')}" for cell in cells)
        write("r.csv", f"State,Response 1\n{rows}")
    edit(EDITS[change])
    result = figures(cli, "r.csv")
    assert result["mean"] == 0.75
    assert result["questions"][0]["choices"] == {"key1": 2, "a1": 2, "b1": 0, "c1": 0}
    first = storage.load(EXAM).passages[0].gaps[0]
    assert bool(first.results) == (change != "new key")
    assert change != "remade" or result["questions"][0]["id"] == first.id == "g5"


def test_letters_for_an_exam_that_was_made_again_are_refused(cli):
    answer_sheet("r.csv", print_sheets(cli, exam_with(4))[0], **CLASS)
    storage.save(exam_with(4, "xyz"), EXAM)
    assert "never been printed" in refusal(cli, "r.csv")


def test_after_a_second_printing_the_teacher_says_which_the_class_had(cli):
    answer_sheet("r.csv", print_sheets(cli, exam_with(4))[0], **CLASS)
    edit(EDITS["swapped"])
    print_sheets(cli)
    assert docx.Document("e.docx").sections[0].footer.paragraphs[0].text == "Printing 2"
    assert "with “other”" in refusal(cli, "r.csv")
    assert "no printing 3" in refusal(cli, "r.csv", "--printing", 3)
    assert figures(cli, "r.csv", "--printing", 2)["questions"][0]["choices"]["other"] == 2
    assert figures(cli, "r.csv", "--printing", 1)["questions"][0]["choices"]["a1"] == 2
    assert figures(cli)["students"] == 4


def test_nothing_is_asked_if_the_printings_agree_or_only_one_fits(cli):
    (first,) = print_sheets(cli, exam_with(10))
    edit(lambda exam: edits.put_distractor(exam, "g1", "other", 2))
    print_sheets(cli)
    other = replace(exam_with(10, "abcd"), handouts=storage.load(EXAM).handouts)
    storage.save(replace(other, exported=storage.load(EXAM).exported), EXAM)
    (third,) = print_sheets(cli)
    for sheet in (first, third):
        answer_sheet("r.csv", sheet, **{f"P{n}": "kkkkkkkkab" for n in range(6)})
        assert figures(cli, "r.csv", "--no-save")["mean"] == 0.8


def test_exporting_again_records_nothing_new(cli):
    print_sheets(cli, exam_with(4), versions=2)
    once = EXAM.read_bytes()
    print_sheets(cli, versions=2)
    assert EXAM.read_bytes() == once


def test_the_shuffle_of_earlier_formats_never_changes():
    """The digest is of the orders that 0.2.0 printed."""
    orders = [
        balanced_orders([(f"g{3 * n}", 2 + n % 5 if varied else 4) for n in range(1, gaps + 1)], v)
        for gaps in (1, 7, 40, 450)
        for varied in (False, True)
        for v in (0, 3)
    ]
    assert hashlib.sha256(repr(orders).encode()).hexdigest()[:16] == "fee2a76fc6ac977c"


class TestSheetsOfFormat2:
    """The exam is as 0.2.0 saved it. The letters are of its keys, and of its first distractors."""

    ROWS = ("A,BCBDBDCA", "B,ABDACCBC", "C,DADCEBAB", "B,BACDBDCA")

    @pytest.fixture(autouse=True)
    def exam(self):
        shutil.copy(ROOT / "tests" / "golden" / "printed-by-0.2.0.cloze", EXAM)

    def sheet(self, rows):
        return write("r.csv", "\n".join(["Version,Answers", *rows]))

    @pytest.mark.parametrize("change", [lambda exam: exam, remade, EDITS["swapped"]])
    def test_they_are_marked_right_even_after_an_edit_in_this_version(self, cli, change):
        edit(change)
        result = figures(cli, self.sheet(self.ROWS))
        assert {question["difficulty"] for question in result["questions"]} == {0.75}
        assert result["questions"][0]["choices"] == {"left": 3, "sank": 1, "broke": 0, "stayed": 0}

    def test_a_version_whose_answers_fit_another_is_refused(self, cli):
        assert "fit version B" in refusal(cli, self.sheet(["D,ABDACCBC"] * 2))

    def test_a_doubtful_version_beyond_those_on_record_is_refused(self, cli):
        EXAM.write_bytes(EXAM.read_bytes().replace(b"None of the above", b"dry"))
        print_sheets(cli)
        assert "version C was printed" in refusal(cli, self.sheet(["C,ABDACCBC"]))
        assert figures(cli, self.sheet(["C,DADCEBAB"]))["mean"] == 1

    def test_a_class_that_agrees_on_wrong_letters_had_another_sheet(self, cli):
        sheet = self.sheet(["A,DBCBACAB"] * 10)
        assert "changed after it was printed" in refusal(cli, sheet)
        assert figures(cli, sheet, "--printing", 1)["mean"] == 0


class TestClasses:
    @pytest.fixture(autouse=True)
    def printed(self, cli):
        (self.sheet,) = print_sheets(cli, exam_with(4))
        figures(cli, answer_sheet("9a.csv", self.sheet, **CLASS))

    def sizes(self, cli):
        return {own["name"]: own["students"] for own in figures(cli)["classes"]}

    def test_they_are_shown_singly_or_together(self, cli):
        other = answer_sheet("9b.csv", self.sheet, Emrys="aaaa")
        assert (figures(cli, other)["mean"], figures(cli, other, "--all")["mean"]) == (0, 0.6)
        assert figures(cli, "--class", "9A")["mean"] == 0.75
        assert figures(cli, "9a.csv", other, "9a.csv")["students"] == 5
        assert storage.load(EXAM).passages[0].gaps[0].results.students == 5
        assert cli("analyze", EXAM, "--forget", "9a").status == 0
        assert self.sizes(cli) == {"9b": 1}
        assert "It has “9b”" in refusal(cli, "--class", "9a")

    @pytest.mark.parametrize(
        ("name", "students", "expected"),
        [
            ("copy.csv", dict(reversed(CLASS.items())), {"9a": 4}),
            ("9a.csv", CLASS | {"Boris": "bkkk"}, {"9a": 4}),
            ("later.csv", CLASS | {"Emrys": "kkkk"}, {"9a": 5}),
            ("9a.csv", {f"{who}a": own for who, own in CLASS.items()}, {"9a": 4, "9a (2)": 4}),
            ("9a.csv", dict.fromkeys(CLASS, "kkkk"), {"9a": 4, "9a (2)": 4}),
        ],
        ids=["copied", "corrected", "late student", "other students", "second sitting"],
    )
    def test_the_same_class_counts_once_and_no_other_is_lost(self, cli, name, students, expected):
        figures(cli, answer_sheet(name, self.sheet, **students))
        assert self.sizes(cli) == expected

    def test_no_name_or_order_of_rows_is_kept(self, cli):
        figures(cli, answer_sheet("emrys_resit.csv", self.sheet, Emrys="aaaa"))
        assert not any(who.lower() in EXAM.read_text("utf-8").lower() for who in (*CLASS, "Emrys"))
        answers = [student.answers for student in storage.load(EXAM).classes[0].students]
        assert answers == ["0 0 0 0", "0 0 0 3", "1 0 0 0", "1 0 2 0"]

    def test_a_second_answer_changes_the_figures(self, cli):
        edit(lambda exam: edits.set_also_right(exam, "g1", "a1", True))
        assert figures(cli)["mean"] == 0.875

    def test_classes_with_different_options_are_pooled_by_word(self, cli):
        edit(lambda exam: edits.put_distractor(exam, "g1", "z1", 0))
        figures(cli, answer_sheet("9b.csv", print_sheets(cli)[0], Emrys="zkkk"), "--printing", 2)
        choices = figures(cli)["questions"][0]["choices"]
        assert choices == {"key1": 2, "a1": 2, "b1": 0, "c1": 0, "z1": 1}

    @pytest.mark.parametrize("again", [False, True])
    def test_the_counts_of_format_2_survive_and_are_not_doubled(self, cli, again):
        record = json.loads(EXAM.read_bytes()) | {"version": 2}
        EXAM.write_text(json.dumps(record | {"classes": [], "handouts": [], "exported": []}))
        assert figures(cli)["mean"] == 0.75
        figures(cli, "9a.csv" if again else answer_sheet("9b.csv", self.sheet, Emrys="aaaa"))
        assert self.sizes(cli) == ({"9a": 4} if again else {"earlier": 4, "9b": 1})
        assert figures(cli)["questions"][0]["choices"]["a1"] == (2 if again else 3)

    @pytest.mark.parametrize(
        "damage",
        [
            lambda record: record["classes"][0]["students"][0].update(answers="0 0 0 7"),
            lambda record: record["classes"][0].update(students=[]),
            lambda record: record["handouts"][0].update(versions=["0123 0123 0123 0122"]),
        ],
    )
    def test_damaged_records_are_refused(self, cli, damage):
        damage(record := json.loads(EXAM.read_bytes()))
        EXAM.write_text(json.dumps(record))
        assert "not add up" in refusal(cli)


def test_an_export_that_cannot_be_recorded_says_so(cli, monkeypatch):
    storage.save(exam_with(2), EXAM)
    monkeypatch.setattr(
        "os.access", lambda path, mode: (Path(path).name, mode) != (EXAM.name, os.W_OK)
    )
    result = cli("export", EXAM, "--docx")
    assert result.status == 0 and "does not record this export" in result.err
