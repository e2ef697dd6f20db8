"""Work that must not be lost on the way."""

import os
import shutil
from pathlib import Path

import pytest
from driving import TEXT, editing, saved_exam
from helpers import described, distractors, keys

from clozecraft.editor.document import Document
from clozecraft.editor.memory import recall
from clozecraft.editor.places import state_folder
from clozecraft.editor.recovery import unsaved_work
from clozecraft.exam import edits, storage


async def crash_after_pasting(source, text):
    """Leaves the recovery copy as it was on the disk, without what closing would write."""
    folder = state_folder("recovery")
    async with editing(source) as teacher:
        await teacher.paste(text)
        await teacher.until(lambda: any(folder.glob("*.json")))
        shutil.copytree(folder, "at the crash")
    shutil.copytree("at the crash", folder, dirs_exist_ok=True)


async def restore(teacher):
    await teacher.click("Unsaved work")
    await teacher.click("Restore")


async def test_a_recovered_paste_has_its_title_and_gaps():
    await crash_after_pasting(None, TEXT.replace("left", "left|sank"))
    async with editing(None) as teacher:
        await restore(teacher)
        assert (teacher.exam.title, keys(teacher.exam)) == ("The harbour", ["left", "turned"])
        assert distractors(teacher.exam)[0] == "sank"


@pytest.mark.parametrize("into_an_exam", [False, True])
async def test_a_paste_with_a_mark_half_typed_comes_back_to_be_finished(into_an_exam):
    await crash_after_pasting(saved_exam() if into_an_exam else None, "We [[ate]] and [[slept")
    async with editing(None) as teacher:
        await restore(teacher)
        await teacher.see("We [[ate]] and [[slept")
        await teacher.press("end", "]", "]", "ctrl+s")
        assert keys(teacher.exam) == ["left", "turned"] * into_an_exam + ["ate", "slept"]


async def test_retyping_an_option_edits_it_and_keeps_its_feedback():
    storage.save(described(), path := Path("exam.cloze"))
    async with editing(path) as teacher:
        await teacher.settled()
        before = teacher.exam
        await teacher.press("s", "t", "end", *" low", "enter")
        option = teacher.exam.passages[0].gaps[0].distractors[0]
        assert (option.text, option.feedback) == ("sank low", "Not yet!")
        await teacher.press("u")
        assert teacher.exam == before


def test_work_in_a_folder_with_a_latin_1_name_is_recovered_and_remembered():
    try:
        (folder := Path(os.fsdecode(b"Pr\xfcfung")).resolve()).mkdir()
    except (OSError, UnicodeError):
        pytest.skip("this system's names are always Unicode")
    path = saved_exam().rename(folder / "exam.cloze")
    document = Document.open(path)
    document.history.amend(changed := edits.set_marks(document.exam, "g1", 3))
    document.close()
    (work,) = unsaved_work()
    assert (work.origin.path, work.exam, recall().recent) == (path, changed, [path])
