from driving import editing
from helpers import distractors

from clozecraft.settings import Settings


def using(llm):
    return Settings("llm", judge="llm", rater=None, backend_options=(("llm", "address", llm.url),))


async def test_the_address_is_shown_and_drafting_is_one_step_that_survives_a_failure(llm):
    async with editing(settings=using(llm), child=True) as teacher:
        assert f"Text goes to {llm.url}" in teacher.screen
        await teacher.settled()
        before = teacher.exam
        assert distractors(before) == ["sank", "broke", "stayed"]
        llm.canned = lambda request: (b"", 503)
        await teacher.press("F")
        await teacher.until(lambda: "status 503" in teacher.told)
        assert teacher.exam == before
        llm.canned = lambda request: None
        await teacher.press("F")
        await teacher.until(lambda: "Drafted feedback for 6 options" in teacher.told)
        assert teacher.session.gap.distractors[0].feedback == "“sank” does not fit."
        await teacher.press("u")
        assert teacher.exam == before


async def test_other_backends_show_no_address_and_say_what_drafting_needs():
    async with editing() as teacher:
        await teacher.settled()
        await teacher.press("F")
        await teacher.until(lambda: "choose the backend llm" in teacher.told)
        assert "Text goes to" not in teacher.screen
