import os
import re
from pathlib import Path

from driving import TEXT, editing, saved_exam
from helpers import EXAMPLE, distractors, keys, write
from moodle_student import questions

from backends.library import remember
from backends.manifest import Manifest
from clozecraft.editor.actions import ACTIONS
from clozecraft.editor.memory import recall
from clozecraft.exam import storage
from clozecraft.exports.formats import FORMATS, export
from clozecraft.settings import Settings


async def test_from_a_pasted_passage_to_moodle_and_back_to_a_recent_exam():
    async with editing(None, child=True) as teacher:
        await teacher.paste(EXAMPLE.read_text("utf-8").replace("\n", "\r"))
        await teacher.press("ctrl+s", "a", "1", "5", "enter")
        await teacher.until(lambda: len(keys(teacher.exam)) == 15)
        await teacher.settled()
        await teacher.press("ctrl+e", "enter", "enter")
        ((_, gaps),) = questions(Path("a-library-of-things.xml").read_bytes())
        assert [len(gap) for gap in gaps] == [4] * 15

        exam = teacher.exam
        await teacher.press("ctrl+s", "enter", "ctrl+o")
        await teacher.click("a-library-of-things.cloze")
        assert teacher.exam == exam


async def test_the_example_and_a_file_open_from_the_first_screen():
    Path("texts").mkdir()
    write("texts/[b]harbour.txt", TEXT)
    async with editing(None) as teacher:
        await teacher.press("e")
        await teacher.see("For thirty years")
        await teacher.press("ctrl+o", "o")
        await teacher.click(f"texts{os.sep}")
        await teacher.click("[b]harbour.txt")
        assert keys(teacher.exam) == ["left", "turned"]


async def test_gaps_are_made_stretched_and_removed_from_the_keyboard():
    async with editing() as teacher:
        await teacher.press("right", "space", "shift+right")
        assert keys(teacher.exam) == ["left", "at dawn", "turned"]
        await teacher.settled()
        assert [" " in word for word in distractors(teacher.exam, 1)] == [True] * 3
        await teacher.press("shift+left", "p", "space")
        assert keys(teacher.exam) == ["at", "turned"]
        await teacher.press("down", "up", "end", "space", "home", "space")
        assert keys(teacher.exam) == ["The", "at", "turned", "black"]


async def test_swapping_typing_rejecting_and_locking():
    async with editing() as teacher:
        await teacher.settled()
        assert distractors(teacher.exam) == ["sank", "broke", "stayed"]
        assert "8 returned" in teacher.screen
        assert re.search(r"departed +\? ━━━━━", teacher.screen)
        await teacher.press("2")
        assert distractors(teacher.exam) == ["sank", "broke", "drifted"]
        await teacher.press("t", *"flew", "enter")
        await teacher.settled()
        assert teacher.session.note().scored["flew"].tempting == 0.2
        await teacher.press("x")
        assert distractors(teacher.exam) == ["flew", "drifted", "broke"]
        await teacher.press("r")
        assert distractors(teacher.exam) == ["flew", "drifted", "stayed"]

        await teacher.press("n", "r", "l")
        locked = distractors(teacher.exam, 1)
        await teacher.press("1", "R")
        assert "locked" in teacher.told
        assert distractors(teacher.exam, 0) == ["flew", "drifted", "broke"]
        assert distractors(teacher.exam, 1) == locked != ["sank", "broke", "stayed"]


async def test_the_list_is_reached_with_tab():
    async with editing() as teacher:
        await teacher.settled()
        await teacher.press("tab", "enter", "down", "down", "down", "x", "enter")
        assert distractors(teacher.exam) == ["drifted", "broke", "stayed"]
        assert teacher.session.gap.rejected == ("slept",)


async def test_by_mouse_alone():
    async with editing() as teacher:
        await teacher.click("noon", times=2)
        await teacher.click("the sky", offset=5, control=True)
        assert keys(teacher.exam) == ["left", "noon the sky", "turned"]
        await teacher.click("left")
        await teacher.settled()
        await teacher.click("broke")
        await teacher.click("burned")
        await teacher.click("×")
        assert distractors(teacher.exam) == ["burned", "stayed", "broke"]
        await teacher.click("Undo")
        assert distractors(teacher.exam) == ["sank", "burned", "stayed"]


async def test_a_typed_second_answer_is_a_problem_to_jump_to():
    async with editing() as teacher:
        await teacher.press("n", "t")
        await teacher.answer("departed")
        await teacher.settled()
        await teacher.press("p", "!")
        assert "[2?turned]" in teacher.screen
        assert "“departed” might also be" in teacher.screen


async def test_editing_the_text_moves_gaps_and_refreshes_only_stale_ones(control):
    async with editing() as teacher:
        await teacher.settled()
        await teacher.press("r", "n", "r", "p")
        before = teacher.exam
        await teacher.press("e", *"all ", "ctrl+s")
        await teacher.settled()
        assert "boats all [1 left]" in teacher.screen
        assert distractors(teacher.exam, 0) == ["sank", "broke", "stayed"]
        assert (
            distractors(teacher.exam, 1) == distractors(before, 1) != distractors(teacher.exam, 0)
        )
        await teacher.press("u")
        assert teacher.exam == before


async def test_escape_does_not_throw_typed_text_away():
    async with editing() as teacher:
        await teacher.press("e", *"all ", "escape", "enter")
        await teacher.until(lambda: "boats all left" in teacher.session.passage.text)


async def test_undo_and_redo_take_one_intention_and_run_no_model(control):
    async with editing(EXAMPLE) as teacher:
        empty = teacher.exam
        await teacher.press("a", "enter")
        await teacher.until(lambda: keys(teacher.exam))
        await teacher.settled()
        filled, calls = teacher.exam, (control / "calls").read_text()
        await teacher.press("u")
        assert teacher.exam == empty
        await teacher.press("ctrl+y")
        await teacher.settled()
        assert (teacher.exam, (control / "calls").read_text()) == (filled, calls)


async def test_feedback_marks_details_and_several_passages():
    async with editing() as teacher:
        await teacher.settled()
        await teacher.press("f", *"Yes", "tab", *"No", "tab", "tab", "tab")
        await teacher.answer("many")
        await teacher.see("Marks must be a whole number")
        await teacher.answer("2")
        gap = teacher.session.gap
        assert (gap.feedback, gap.distractors[0].feedback, gap.marks) == ("Yes", "No", 2)

        await teacher.press("d", "!", "tab", *"A/B", "tab", *"x,y", "tab")
        await teacher.answer("3")
        exam = teacher.exam
        assert (exam.title, exam.category, exam.tags) == ("The harbour!", "A/B", ("x", "y"))
        assert distractors(exam, 1) == ["sunk", "broken"]

        await teacher.press("plus")
        await teacher.paste("It [[rained]].")
        await teacher.press("ctrl+s")
        await teacher.see("[3 rained]")
        await teacher.press("left_square_bracket", "minus")
        assert keys(teacher.exam) == ["rained"]


async def test_backends_are_compared_and_switched():
    async with editing() as teacher:
        await teacher.settled()
        await teacher.press("m")
        teacher.app.screen.query_one("#compared").value = "backwards"
        await teacher.press("ctrl+s")
        await teacher.settled()
        assert any("slept" in row and "raced" in row for row in teacher.screen.split("\n"))
        await teacher.press("m", "enter", "home", "enter", "ctrl+s", "R")
        await teacher.settled()
        assert distractors(teacher.exam) == ["raced", "vanished", "returned"]


async def test_a_trained_model_is_offered_unless_its_data_is_barred():
    Path("mine").mkdir()
    record = Manifest(recipe="cdgp", base="b", research_data=True, data={}, epochs=1, seed=0)
    record.save(Path("mine"))
    remember(Path("mine"))
    async with editing(saved_exam()) as teacher:
        teacher.app.advisor.settings = Settings(research_data=False)
        await teacher.press("m", "enter", "end", "enter")
        assert teacher.app.screen.query_one("#backend").value == f"cdgp: {Path('mine').resolve()}"
        await teacher.press("ctrl+s")
        await teacher.see("non-commercial")


async def test_the_preview_hides_the_keys_and_marks_the_answers():
    async with editing(saved_exam()) as teacher:
        await teacher.press("n", "f", "tab", *"Hm", "enter", "v")
        assert "The boats [1 _____] at" in teacher.screen
        await teacher.click("left")
        await teacher.see("[1 left]")
        listed = [str(option.prompt) for option in teacher.app.focused.options]
        await teacher.press(next(row[2] for row in listed if row.endswith(" a")), "s", "n")
        for expected in ("Score: 1 of 2", "[1✓left]", "[2✗a]", "The answer is “turned”", "Hm"):
            assert expected in teacher.screen


async def test_the_export_dialog_has_every_format():
    async with editing(saved_exam()) as teacher:
        for position, chosen in enumerate(FORMATS.values()):
            await teacher.press("ctrl+e", *["down"] * position, "ctrl+s")
            written = Path(f"exam{chosen.tail}{chosen.suffix}")
            assert written.read_bytes() == export(teacher.exam, chosen)[0]


async def test_help_the_palette_and_the_themes():
    async with editing(saved_exam(), size=(100, 30)) as teacher:
        offered = {command.title for command in teacher.app.bench.palette()}
        await teacher.press("o")
        offered |= {command.title for command in teacher.app.bench.palette()}
        assert offered == {action.title for action in ACTIONS}
        await teacher.press("o")
        await teacher.press("question_mark")
        await teacher.see("Make or remove a gap")
        await teacher.press("escape", "ctrl+p", *"unlock")
        await teacher.see("Lock or unlock the gap")
        await teacher.press("enter")
        await teacher.see("[1=left]")
        await teacher.press("ctrl+t", "q", "enter")
    assert recall().theme == "clozecraft-light"
    assert storage.load(Path("exam.cloze")).passages[0].gaps[0].locked


async def test_markup_in_the_teachers_text_is_shown_as_it_is():
    awkward = "He said [sic] it [/] was [b"
    async with editing(
        f"[/] [b]title\n\n{awkward} and [[x [/] y|[/x]|[b]]].", (120, 30)
    ) as teacher:
        for expected in (awkward, "[/] [b]title", "✓ x [/] y", "[/x]"):
            assert expected in teacher.screen
        for key, expected in [("f", "“x [/] y”"), ("v", "[/x]"), ("e", awkward), ("d", "[/] [b]t")]:
            await teacher.press(key)
            assert expected in teacher.screen
            await teacher.press("escape")
        await teacher.press("s", "t")
        await teacher.answer("x [/] y")
        await teacher.see("“x [/] y” is already an option")


async def test_undoing_a_long_paste_in_a_small_terminal():
    async with editing("One line.\nTwo [[lines]].", (60, 16)) as teacher:
        await teacher.press("e")
        await teacher.paste("A pasted line.\n" * 60)
        assert teacher.app.focused.text.count("\n") == 61
        await teacher.press("ctrl+z")
        assert teacher.app.focused.text == "One line.\nTwo lines."
        await teacher.press("ctrl+y", "ctrl+s", "u")
        assert teacher.session.passage.text == "One line.\nTwo lines."
