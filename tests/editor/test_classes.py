"""Printing from the editor, and the answers that come back."""

from pathlib import Path

from driving import editing, saved_exam
from helpers import write

from clozecraft.exam import edits, storage
from clozecraft.exam.handouts import printed_orders
from clozecraft.exports.formats import FORMATS

PRINT = ("ctrl+e", *["down"] * list(FORMATS).index("docx"), "ctrl+s")


def swap(teacher):
    teacher.app.bench.do(edits.put_distractor(teacher.exam, "g1", "other", 0), "swap")


async def test_a_printing_is_saved_at_once_and_outlasts_undo():
    async with editing(path := saved_exam()) as teacher:
        swap(teacher)
        await teacher.press(*PRINT)
        saved = storage.load(path)
        assert saved.handouts[0].gaps[0].options[1] == "other"
        assert saved.passages[0].gaps[0].distractors[0].text == "sank"
        await teacher.press("ctrl+z")
        assert teacher.exam == saved and not teacher.session.document.is_changed


async def test_an_export_from_the_command_line_does_not_stop_the_editor_saving(cli):
    async with editing(path := saved_exam()) as teacher:
        swap(teacher)
        cli("export", path, "--docx")
        await teacher.press("ctrl+s")
    saved = storage.load(path)
    assert (saved.passages[0].gaps[0].distractors[0].text, len(saved.handouts)) == ("other", 1)


async def test_classes_are_added_asked_about_shown_and_marked_again():
    async with editing(saved_exam()) as teacher:
        await teacher.press(*PRINT)
        swap(teacher)
        await teacher.press(*PRINT)
        orders = printed_orders(teacher.exam.handouts[0], 0)
        write("9a.csv", "1,2\n" + ",".join("ABCD"[order.index(1)] for order in orders))
        await teacher.press("A")
        await teacher.answer(str(Path("9a.csv").resolve()))
        await teacher.see("Which did this class have?")
        await teacher.press("down", "enter")
        await teacher.see("1 student, mean score 0%")
        await teacher.press("escape", "A", "enter")
        await teacher.answer(str(write("9b.csv", "1,2\nleft,turned").resolve()))
        await teacher.press("escape", "A", "down", "enter")
        await teacher.see("2 students, mean score 50%")
        await teacher.press("escape")
        teacher.app.bench.do(edits.set_also_right(teacher.exam, "g1", "other", True), "accept")
        assert teacher.exam.passages[0].gaps[0].results.right == 2
