"""Worksheets and banks, opened or pasted."""

from driving import editing
from helpers import marked, write

SHEET = "Name: ______\n\nOwls (1) ___ at night.\n\n1. A. knit B. hunt C. pay\n\nKey: 1 B"
GAPPED = "Owls [[hunt|knit|pay]] at night."


async def test_an_opened_worksheet_has_its_gaps_and_names_its_losses():
    async with editing(write("a.txt", SHEET)) as teacher:
        await teacher.until(lambda: "the line for the student's name" in teacher.told)
        assert marked(teacher.exam.passages) == [GAPPED]


async def test_pasted_questions_are_added_in_one_step():
    async with editing() as teacher:
        await teacher.paste("One?\nA. x\nB. y\nANSWER: B\n\nTwo?\nA. x\nB. y\nANSWER: A")
        await teacher.press("ctrl+s")
        await teacher.until(lambda: len(teacher.exam.passages) == 3)
        assert marked(teacher.exam.passages[1:]) == ["One? [[y|x]]", "Two? [[x|y]]"]
        await teacher.press("u")
        assert len(teacher.exam.passages) == 1
