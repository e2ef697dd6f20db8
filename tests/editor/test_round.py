"""Checks, aimed gaps, imports, paper and a class's results, from the editor."""

from pathlib import Path

import docx
from driving import editing, saved_exam
from helpers import distractors, keys, write

from clozecraft.editor.background import load_dictionaries


async def test_a_warning_is_dismissed_and_a_second_answer_accepted():
    await load_dictionaries()
    async with editing("The boats [[left|departed|sank|Broke]] at dawn.") as teacher:
        await teacher.see("“departed” might also be")
        await teacher.see("“Broke” is not capitalised")
        await teacher.press("w")
        await teacher.choose("Dismiss for good: “Broke”")
        assert teacher.session.gap.dismissed == ("case:Broke",)
        await teacher.press("w")
        await teacher.choose("Grade “departed” as also right")
        assert teacher.session.gap.distractors[0].right
        assert not teacher.session.problems(teacher.session.gap)
        await teacher.press("u")
        await teacher.see("might also be")


async def test_a_new_gap_shows_candidates_before_the_verdict_but_none_can_be_chosen(control):
    async with editing(child=True) as teacher:
        await teacher.settled()
        (control / "judging").touch()
        await teacher.press("right", "right", "space")
        await teacher.see("… sink")
        await teacher.press("1")
        assert distractors(teacher.exam, 1) == [] and "still being checked" in teacher.told
        (control / "judging").unlink()
        await teacher.settled()
        assert "sink" in distractors(teacher.exam, 1)


async def test_gaps_can_be_aimed_at_listed_words_and_at_grammar():
    async with editing("She went home long ago.") as teacher:
        await teacher.press("a")
        teacher.app.screen.query_one("#focus").value = "grammar"
        teacher.app.screen.query_one("#words").value = "go, fly"
        await teacher.press("enter")
        await teacher.until(lambda: keys(teacher.exam) == ["went"])
        await teacher.settled()
        assert set(distractors(teacher.exam)) <= {"go", "goes", "going", "gone"}
        assert "Not in the text: fly" in teacher.told


async def test_a_word_files_bold_words_become_gaps_and_the_sheet_does_not_replace_it():
    document = docx.Document()
    document.add_paragraph("The boats ").add_run("left.").bold = True
    document.save("a.docx")
    async with editing(Path("a.docx")) as teacher:
        await teacher.press("a")
        teacher.app.screen.query_one("#focus").value = "the bold words"
        await teacher.press("enter")
        await teacher.settled()
        assert keys(teacher.exam) == ["left"]
        await teacher.press("ctrl+e", *["down"] * 5)
        teacher.app.screen.query_one("#versions").value = "2"
        await teacher.press("ctrl+s")
    assert any("Version B" in line.text for line in docx.Document("a-exam-key.docx").paragraphs)


async def test_opening_a_bank_names_what_it_leaves_out():
    async with editing(write("a.gift", "It {=is ~are} so.\n\n::Essay [/b]::Discuss.{}")) as teacher:
        await teacher.see("Left out “Essay [/b]”")
        await teacher.press("escape")
        assert keys(teacher.exam) == ["is"]


async def test_results_stand_beside_the_gap_with_a_replacement_one_key_away():
    rows = ["left,turned", "left,turned", "sank,a", "stayed,b"]
    write("r.csv", "State,Response 1,Response 2\n" + "".join(f"Finished,{r}\n" for r in rows))
    async with editing(saved_exam(), size=(100, 30)) as teacher:
        await teacher.settled()
        await teacher.press("A")
        await teacher.answer("r.csv")
        await teacher.see("nobody chose it")
        await teacher.press("escape", "o", "home", "n")
        await teacher.see("50% right, discrimination")
        best = teacher.session.candidates()[0].text
        await teacher.press("1")
        assert distractors(teacher.exam) == ["sank", best, "stayed"]
