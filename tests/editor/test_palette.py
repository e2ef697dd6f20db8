"""On a busy machine keys arrive in a burst, before anything has been drawn."""

import pytest
from driving import editing, saved_exam
from textual import events
from textual.widgets import OptionList


async def burst(teacher, *keys):
    for key in keys:
        teacher.app.post_message(events.Key(key, key if len(key) == 1 else None))
    await teacher.pilot.pause()


@pytest.mark.parametrize(
    "keys",
    [
        [*"lock", "escape"],
        [*"lo", "escape", "escape"],
        [*"zzz", "pagedown", "up", "enter", "escape"],
        ["pagedown", *"ga", "pagedown", "pageup", "escape", "backspace"],
    ],
)
async def test_a_burst_of_keys_leaves_the_editor_standing(keys):
    async with editing(saved_exam()) as teacher:
        before = teacher.exam
        for wait_for_it in (True, False):
            await (teacher.press("ctrl+p") if wait_for_it else burst(teacher, "ctrl+p", *keys))
            await burst(teacher, *keys * wait_for_it)
            await teacher.until(lambda: teacher.app.screen is teacher.app.bench)
        assert not teacher.app.failure and teacher.exam == before


async def test_enter_at_once_runs_what_was_typed():
    async with editing(saved_exam()) as teacher:
        await burst(teacher, "ctrl+p", *"unlock", "enter")
        await teacher.see("[1=left]")


async def test_paging_any_list_before_it_is_laid_out_does_nothing():
    async with editing(None) as teacher:
        hidden = OptionList("one", "two")
        hidden.display = False
        await teacher.app.screen.mount(hidden)
        hidden.highlighted = 0
        await teacher.app.run_action("page_down", hidden)
        assert hidden.highlighted == 0
