"""A term's work in the editor: one lesson to its marks, and a department's bank to a test."""

import csv
from dataclasses import replace
from pathlib import Path

import openpyxl
import pytest
from driving import editing
from helpers import AWKWARD, distractors, exam_of, keys, write
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from clozecraft.editor import option_line
from clozecraft.editor.background import load_dictionaries
from clozecraft.editor.catalogue import Catalogue
from clozecraft.editor.checks import Checks
from clozecraft.editor.widgets.fitting import around, told_apart
from clozecraft.exam import edits, storage
from clozecraft.exam.model import Option
from clozecraft.exports.formats import FORMATS

SIZES = pytest.mark.parametrize("size", [(80, 24), (140, 40)])
LESSON = (
    "Cells\n\nThe [[nucleus]] holds the genes. Proteins are built on [[ribosomes]]. "
    "Sap is in a [[vacuole|wall|pore|root]]. Water moves by [[osmosis|gravity|fire|wind]]."
)
BANK = """Topic,Level,Question,Answer,Wrong 1,Wrong 2,Wrong 3
Verbs,B1,The boats ___ at dawn.,left,departed,sank,broke
Verbs,B2,The ships ___ at dawn.,left,sank,Broke,stayed
Grammar,B1,We have lived here ___ May.,since,for,by,by
Grammar,B2,I wish I ___ more time.,had,have,has,having
Grammar,B2,He asked me ___ I was.,where,which,whose,whom
"""


@SIZES
async def test_a_lesson_from_its_terms_to_the_marks(size):
    async with editing(write("cells.txt", LESSON), size) as teacher:
        await teacher.settled()
        await teacher.press("o", "enter")
        await teacher.type("membrane, wall, cytoplasm\tlipids, enzymes, genes\r")
        assert distractors(teacher.exam, 0) == ["membrane", "wall", "cytoplasm"]
        assert "lipids, enzymes, genes" in teacher.screen
        await teacher.type("fYes [/b]\r")
        await teacher.paste("Fats.")
        await teacher.press("escape", "ctrl+s", "enter")
        gap = teacher.session.gap
        assert (gap.feedback, gap.distractors[0].feedback) == ("Yes [/b]", "Fats.")
        assert "Yes [/b]" in teacher.screen

        await teacher.press("ctrl+e")
        await teacher.choose(FORMATS["answer-sheet"].title)
        await teacher.press("enter")
        book = openpyxl.load_workbook("cells-answers.xlsx")
        strong = ["nucleus", "enzymes", "vacuole", "osmosis"]
        weak = ["wall", "ribosomes", "pore", "fire"]
        for number, row in enumerate([strong] * 5 + [weak] * 5):
            book.active.append([f"Pupil {'ABCDEFGHIJ'[number]}", "A", *row])
        book.save("cells-answers.xlsx")

        await teacher.press("M")
        await teacher.answer("cells-answers.xlsx")
        await teacher.see("Pupil A     3 of 4   75%")
        await teacher.press("escape")
        assert teacher.session.gap.id == "g2"
        await teacher.see("“enzymes” drew the strongest students.")
        await teacher.press("w")
        await teacher.choose("Grade “enzymes” as also right")
        assert "100%" in teacher.screen and "strongest" not in teacher.screen
        await teacher.press("down", "D", "M")
        await teacher.see("Pupil A     3 of 3  100%")
        await teacher.press("s")
        await teacher.answer("marks.csv")
        await teacher.press("escape", "ctrl+s")
    rows = list(csv.reader(Path("marks.csv").read_text("utf-8-sig").splitlines()))
    assert (rows[1], rows[-1]) == (["Pupil A", "3", "3", "100"], ["Pupil J", "1", "3", "33"])
    assert storage.load(Path("cells.cloze")).dropped
    assert "Pupil" not in Path("cells.cloze").read_text("utf-8")


@SIZES
async def test_a_departments_bank_is_checked_searched_and_sampled(size):
    await load_dictionaries()
    async with editing(write("bank.csv", BANK), size) as teacher:
        await teacher.settled()
        assert "I wish I [had] more time." in teacher.screen
        await teacher.press("O")
        assert teacher.session.gap.id == "g3"
        await teacher.type("tfor, by, during\r")
        await teacher.press("W")
        await teacher.see("suggested replacement")
        await teacher.choose("Take")
        assert "departed" not in distractors(teacher.exam, 0)
        await teacher.press("u", "W")
        await teacher.see("Dismiss all")
        await teacher.choose("Dismiss all")
        assert "departed" in distractors(teacher.exam, 0) and not teacher.session.checks.faulty()

        await teacher.press("equals_sign")
        assert teacher.app.bench.listing.rows == ["g1", "g2"]
        await teacher.press("down", "minus", "escape")
        await teacher.type("/#grammar\r")
        await teacher.see("3 of 4 gaps")
        await teacher.press("space", "space", "number_sign")
        assert teacher.app.focused.value == "Grammar, "
        await teacher.type("mock\r")
        assert ["mock" in p.tags for p in teacher.exam.passages] == [False, True, True, False]
        await teacher.press("escape", "escape")
        await teacher.type("/#b2\r")
        await teacher.type("N1\r")
        await teacher.see("The test is saved")
        await teacher.press("enter", "right", "enter")
        await teacher.see("bank-test.cloze · saved")
        assert keys(teacher.exam) in (["had"], ["where"])
        assert "B2" in teacher.exam.tags_of(teacher.exam.passages[0])
        storage.save(exam_of(LESSON), Path("cells.cloze"))
        await teacher.press("J")
        await teacher.answer("cells.cloze")
        assert keys(teacher.exam)[1:] == ["nucleus", "ribosomes", "vacuole", "osmosis"]


async def test_nothing_out_of_sight_is_changed_and_typed_letters_are_never_commands():
    async with editing(write("bank.csv", BANK)) as teacher:
        await teacher.settled()
        before = teacher.exam
        await teacher.type("1x")
        await teacher.type("/no such words\r")
        await teacher.see("No gap matches")
        await teacher.type("-l")
        await teacher.type("tall - rules\r")
        assert teacher.exam == before
        await teacher.press("escape", "o")
        await teacher.type("tran, flew, slept\r")
        assert distractors(teacher.exam) == ["ran", "flew", "slept"]


async def test_many_warnings_leave_the_candidates_on_a_small_screen():
    await load_dictionaries()
    async with editing("The boats [[left|departed|Broke|Stayed|Sank|xqzzyed]] at dawn.") as teacher:
        await teacher.settled()
        assert len(teacher.session.problems(teacher.session.gap)) >= 4
        assert (
            teacher.session.candidates()[4].text in teacher.screen and "see all" in teacher.screen
        )
        before = teacher.exam
        await teacher.press("s", "0")
        assert teacher.exam == before and "out of sight" in teacher.told
        await teacher.press("y")
        assert "departed" not in distractors(teacher.exam)


async def test_enter_accepts_a_form_once_its_drop_down_has_been_used():
    async with editing("She went home long ago. They have walked to the old mill.") as teacher:
        await teacher.press("a", "tab", "enter", "down", "enter", "enter")
        assert teacher.app.screen is teacher.app.bench
        await teacher.until(lambda: keys(teacher.exam))


@pytest.mark.parametrize(
    ("line", "slot", "expected"),
    [
        ("x,y , z", 1, ["x", "y", "z"]),
        ("1,000, 2,500", None, ["1,000", "2,500"]),
        ("yes, sir | no", None, ["yes, sir", "no"]),
        ("x", 1, ["sank", "x", "ran"]),
    ],
)
def test_a_line_of_options(line, slot, expected):
    exam = exam_of("We [[left|sank|flew|ran]].")
    assert distractors(option_line.typed_in(exam, "g1", line, slot)) == expected


def test_feedback_follows_an_option_that_is_moved_or_corrected():
    exam = exam_of("We [[left|sank|flewn|ran]].")
    exam = edits.set_feedback(exam, "g1", {"sank": "S", "flewn": "F", "ran": "R"})
    gap = option_line.typed_in(exam, "g1", "flew, sank, hid").passages[0].gaps[0]
    assert [option.feedback for option in gap.distractors] == ["F", "S", ""]


@given(
    st.lists(AWKWARD.filter(bool) | st.sampled_from(["a, b", "1", "200"]), max_size=4, unique=True)
)
def test_any_options_survive_their_line(texts):
    options = [Option(text, "teacher") for text in texts]
    exam = edits.set_distractors(exam_of("We [[left]]."), "g1", options)
    ((passage, gap),) = exam.gaps()
    line = option_line.as_line(passage, gap, options[::-1])
    assert distractors(option_line.typed_in(exam, "g1", line)) == texts[::-1]


def test_long_options_are_not_cut_to_the_same_letters():
    texts = [f"light-dependent reaction {end}" for end in ("centre", "chain", "rate")]
    assert len({told_apart(text, texts, 16) for text in texts}) == 3


@given(AWKWARD, AWKWARD.filter(bool), AWKWARD, st.integers(10, 40))
def test_a_sentence_fills_its_column(before, key, after, width):
    assert sum(map(cell_len, around(before * 4, key, after * 4, width))) == width


def test_an_edit_of_a_large_bank_renews_only_its_own_question():
    one = exam_of("We [[left|sank]].")
    exam, catalogue = edits.add_passages(replace(one, passages=()), one.passages * 500), Catalogue()
    assert len(catalogue.update(exam)) == 500
    ((old, new),) = catalogue.update(exam := edits.set_marks(exam, "g300", 2))
    assert (old.gap.marks, new.gap.marks) == (1, 2)
    assert catalogue.update(edits.remove_passage(exam, 0)) == []
    assert catalogue.numbers["g300"] == 298


async def test_a_page_of_a_large_bank_gets_its_warnings_before_the_rest_is_checked(monkeypatch):
    rows = [f"Verbs,B1,Boat {n} ___ at dawn.,left,sank,sank,broke" for n in range(200)]
    await load_dictionaries()
    allowed = iter(())

    def catch_up(checks, seconds):
        if next(allowed, None) is not None:
            checks.problems(next(reversed(checks.due)))

    monkeypatch.setattr(Checks, "catch_up", catch_up)
    bank = write("bank.csv", "\n".join([BANK.partition("\n")[0], *rows]))
    async with editing(bank) as teacher:
        await teacher.press("pagedown", "pagedown")
        await teacher.app.advisor.stop()
        table, checks = teacher.app.bench.overview.table, teacher.session.checks

        def signs():
            return {table._drawn[y][2][0] for y in range(1, table.size.height)}

        checks.awaited.clear()  # a late answer may have queued a gap among the earlier pages' rows
        await teacher.press("pagedown")
        assert signs() == {" ", "!"}  # only the current row has been checked
        allowed = iter(range(len(checks.awaited)))
        await teacher.until(lambda: signs() == {"!"})
        assert len(checks.due) > 100
