from dataclasses import replace
from pathlib import Path

import pytest
from driving import editing
from helpers import exam_of

from clozecraft.exam import storage
from clozecraft.tasks.registry import set_task


def listed(options):
    return [option.text for option in options]


async def change_task(teacher, start):
    await teacher.press("T")
    await teacher.choose(start)
    await teacher.until(lambda: teacher.session.passage.task == start.partition(":")[0])
    await teacher.settled()


async def test_typed_answers_are_found_edited_and_kept_through_a_change_of_task():
    async with editing() as teacher:
        await teacher.settled()
        before = teacher.session.passage
        await change_task(teacher, "typed: writes")
        assert listed(teacher.session.gap.answers) == ["departed"]
        await teacher.press("x", "t")
        await teacher.answer("sailed, went")
        await teacher.press("c")
        await teacher.answer("leave")
        await teacher.settled()
        await teacher.see("left (leave)")
        await change_task(teacher, "choice")
        assert [g.distractors for g in teacher.session.passage.gaps] == [
            g.distractors for g in before.gaps
        ]
        await change_task(teacher, "typed: writes")
        assert listed(teacher.session.gap.answers) == ["sailed", "went"]
        await teacher.press("v", *"Went", "enter", *"spun", "enter")
        await teacher.see("Score: 1 of 2")


async def test_a_box_gets_spare_words_and_a_warning_for_one_that_fits():
    async with editing() as teacher:
        await change_task(teacher, "bank")
        first, second = listed(teacher.session.passage.spare)
        await teacher.press("x", "t")
        await teacher.answer("departed")
        assert listed(teacher.session.passage.spare) == [first, "departed"]
        await teacher.see("“departed” from the box")
        await teacher.press("v")
        await teacher.see("Preview")
        assert all(word in teacher.screen for word in (first, "departed", "left", "turned"))
        assert second not in teacher.screen


async def test_a_word_to_form_gets_a_cue_that_earns_no_mark_itself():
    async with editing("Most [[scientists]] find it [[impossible]] to sleep.") as teacher:
        await change_task(teacher, "formation")
        await teacher.see("scientists (SCIENCE)")
        assert [gap.cue for gap in teacher.session.passage.gaps] == ["SCIENCE", "POSSIBLE"]
        await teacher.press("v", *"scientists", "enter", *"possible", "enter")
        await teacher.see("Score: 1 of 2")


async def test_a_c_test_is_made_with_one_key():
    async with editing("The boats left at dawn. Their crews were tired that day.") as teacher:
        await change_task(teacher, "c-test")
        await teacher.press("a", "enter")
        await teacher.see("cr|ews")
        assert teacher.session.passage.cloze.keys == ["crews", "tired", "day"]


@pytest.mark.parametrize(
    ("text", "language", "typed", "score"),
    [
        ("She sent her [[résumé]].", "en", "resume", 0),
        ("She sent her [[résumé]].", "en", "RÉSUMÉ", 1),
        ("Il boit un [[café]].", "fr", "cafe", 0),
        ("We met in the [[café]].", "en", "cafe", 1),
    ],
)
async def test_a_missing_accent_is_wrong_unless_that_is_a_spelling(text, language, typed, score):
    exam = set_task(exam_of(text), 0, "typed", False)
    exam = replace(exam, passages=(replace(exam.passages[0], language=language),))
    storage.save(exam, path := Path("e.cloze"))
    async with editing(path) as teacher:
        await teacher.settled()
        await teacher.press("v")
        await teacher.answer(typed)
        await teacher.see(f"Score: {score} of 1")
