"""The editor gets its gaps, options and warnings from the same service as the commands."""

from driving import editing
from helpers import distractors, keys

from clozecraft.editor.background import load_dictionaries
from clozecraft.exam import edits


async def test_a_warning_outlives_an_edit_of_its_sentence_from_elsewhere():
    await load_dictionaries()
    text = "We saw it all. The boats [[left|departed|sank|broke]] at dawn."
    async with editing(text) as teacher:
        await teacher.settled()
        await teacher.press("home")
        session = teacher.session
        edited = edits.set_text(teacher.exam, 0, session.passage.text.replace("dawn", "noon"))
        teacher.app.bench.do(edited, "edit the text")
        await teacher.settled()
        found = session.problems(session.passage.gaps[0])
        assert not session.gap and [one.name for one in found] == ["second-answer:departed"]


async def test_a_gap_in_another_script_is_a_whole_word_and_the_language_can_be_changed():
    async with editing("किताब मेज़ पर है।") as teacher:
        await teacher.press("space")
        await teacher.settled()
        assert (keys(teacher.exam), distractors(teacher.exam)) == (["किताब"], [])
        assert "“hi”" in teacher.told
        await teacher.press("d")
        teacher.app.screen.query_one("#language").value = "English"
        await teacher.press("enter")
        await teacher.until(lambda: distractors(teacher.exam))
        assert teacher.session.passage.language == "en"
