"""A part's heading, instructions and example, and the sheet's setup."""

import docx
from driving import editing, saved_exam
from textual.widgets import OptionList

from clozecraft.exports.formats import FORMATS


async def test_a_part_and_its_sheet_are_set_up_and_printed():
    async with editing(saved_exam()) as teacher:
        await teacher.press("i", *"!", "tab", *"Go.", "tab", "enter", "down", "enter", "ctrl+s")
        await teacher.see("[0 left] at dawn. By noon")
        (passage,) = teacher.exam.passages
        assert (passage.title, passage.instructions) == ("The harbour!", "Go.")
        assert passage.key(passage.example) == "left"
        await teacher.press("ctrl+e")
        await teacher.click("Sheet setup")
        teacher.app.screen.query_one("#paper").value = "letter"
        teacher.app.screen.query_one("#label-name").value = "[Pupil]"
        teacher.app.screen.query_one("#label-date").value = "-"
        await teacher.press("ctrl+s")
        teacher.app.screen.query_one(OptionList).highlighted = list(FORMATS).index("docx")
        await teacher.press("ctrl+s")
        await teacher.until(lambda: "Exported" in teacher.told)
    document = docx.Document("exam.docx")
    text = "\n".join(paragraph.text for paragraph in document.paragraphs)
    assert all(part in text for part in ("[Pupil]:", "Go.", "(0)")) and "Date" not in text
    assert document.sections[0].page_width.pt == 612


async def test_a_gaps_order_is_fixed_and_undone():
    async with editing(saved_exam()) as teacher:
        await teacher.press("n", "k")
        await teacher.answer("x")
        await teacher.see("from A to D")
        await teacher.answer("c")
        assert teacher.session.gap.key_place == 2
        await teacher.press("u")
        assert teacher.session.gap.key_place is None


async def test_a_keys_letter_typed_off_a_gap_runs_no_command():
    async with editing(saved_exam()) as teacher:
        await teacher.press("right", "k", "T")
        await teacher.see("Nothing to type into")


async def test_enter_accepts_the_form_after_a_switch_was_set():
    async with editing(saved_exam()) as teacher:
        await teacher.press("i", "tab", "tab", "enter", "down", "enter", "enter")
        await teacher.see("[0 left] at dawn")
