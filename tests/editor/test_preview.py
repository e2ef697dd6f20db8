from dataclasses import replace
from pathlib import Path

import pytest
from driving import editing
from helpers import exam_of

from clozecraft.exam import storage
from clozecraft.exam.sections import set_example, set_instructions
from clozecraft.tasks.registry import set_task


def saved(exam):
    exam = set_example(set_instructions(exam, 0, "Use [b] one word."), 0, True)
    storage.save(exam, path := Path("e.cloze"))
    return path


@pytest.mark.parametrize(("task", "shown"), [("choice", "[left]"), ("c-test", "le[ft]")])
async def test_a_part_shows_its_own_instructions_and_example(task, shown):
    exam = exam_of("The boats [[left]] at [[dawn]].", "The sky [[turned]] black.")
    async with editing(saved(set_task(exam, 0, task, False))) as teacher:
        await teacher.settled()
        await teacher.press("v")
        assert "Use [b] one word." in teacher.screen
        assert f"The boats (0) {shown} at" in teacher.screen
        teacher.app.screen.action_move(1)
        await teacher.see("The sky")
        assert "one word" not in teacher.screen


async def test_an_example_question_stands_above_the_others():
    exam = exam_of("The boats [[left]].", "The sky [[turned]] black.")
    exam = replace(exam, passages=tuple(replace(p, question=True) for p in exam.passages))
    async with editing(saved(exam)) as teacher:
        await teacher.press("v")
        for line in ("Use [b] one word.", "The boats (0) [left].", "The sky"):
            assert line in teacher.screen
