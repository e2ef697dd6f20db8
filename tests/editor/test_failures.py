import errno
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from driving import TEXT, editing, saved_exam
from helpers import KILLED, distractors, keys, write

from clozecraft.editor.document import Document
from clozecraft.editor.recovery import unsaved_work
from clozecraft.exam import storage


async def test_the_passage_is_usable_during_a_download_which_can_be_cancelled(control):
    (control / "downloading").touch()
    async with editing(child=True) as teacher:
        assert "The boats [1…left] at dawn." in teacher.screen
        await teacher.see("███░░░░░░░░░ 100 of 400 MB")
        child = teacher.app.advisor.process.pid
        await teacher.press("escape")
        await teacher.see("Model stopped")
        assert not psutil.pid_exists(child)
        (control / "downloading").unlink()
        await teacher.press("ctrl+r")
        await teacher.settled()
        assert distractors(teacher.exam) == ["sank", "broke", "stayed"]


async def test_a_late_answer_for_an_edited_or_deleted_gap_is_dropped(control):
    (control / "hold").touch()
    async with editing(child=True) as teacher:
        await teacher.until((control / "calls").exists)
        await teacher.press("shift+right", "t", *"mine", "enter", "n", "space")
        (control / "hold").unlink()
        await teacher.settled()
        assert (control / "calls").read_text().split("\n")[:2] == ["left,turned", "left at"]
        assert keys(teacher.exam) == ["left at"]
        assert [len(word.split()) for word in distractors(teacher.exam)] == [1, 2, 2]


async def test_a_dead_model_process_is_reported_and_restarted():
    async with editing(child=True) as teacher:
        await teacher.settled()
        os.kill(teacher.app.advisor.process.pid, 9)
        await teacher.until(lambda: "is restarting" in teacher.told)
        await teacher.press("right", "space")
        await teacher.settled()
        assert len(distractors(teacher.exam, 1)) == 3


async def test_a_model_that_keeps_dying_is_given_up_on(control):
    (control / "crash").touch()
    async with editing(child=True) as teacher:
        await teacher.see("Model failed")
        assert len((control / "calls").read_text().split()) == 3


async def test_without_a_model_a_teacher_still_writes_and_exports(control):
    (control / "offline").touch()
    async with editing(child=True) as teacher:
        await teacher.until(lambda: "could not be downloaded" in teacher.told)
        await teacher.press("t", *"sank", "enter", "ctrl+e", "ctrl+s")
        await teacher.see("Gap 2 (g2, “turned”): It has no distractors")
        await teacher.press("escape", "!", "t", *"ran", "enter", "ctrl+e", "ctrl+s")
        assert "=turned~ran" in Path("the-harbour.xml").read_text("utf-8")


async def test_quitting_does_not_wait_for_a_busy_model_and_leaves_no_process(control):
    (control / "hold").touch()
    async with editing(child=True) as teacher:
        await teacher.until((control / "calls").exists)
        child = teacher.app.advisor.process.pid
        await teacher.press("q", "tab", "enter")
    assert not psutil.pid_exists(child)
    assert unsaved_work() == []


KILLED_WHILE_WORKING = """
import os, sys
from pathlib import Path
from clozecraft.editor.app import Editor
from clozecraft.editor.document import Document
from clozecraft.editor.places import state_folder
from clozecraft.settings import Settings

async def work(pilot):
    await pilot.press(*sys.argv[1:])
    while pilot.app.advisor.state != "ready" or not any(
        "mine" in file.read_text() for file in state_folder("recovery").glob("*.json")
    ):
        await pilot.pause(0.05)
    print(pilot.app.advisor.process.pid, file=sys.__stdout__, flush=True)
    os.kill(os.getpid(), 9)

Editor(Settings("fake", judge="fake", rater=None), Document.open(Path("exam.cloze"))).run(
    headless=True, auto_pilot=work
)
"""


@pytest.mark.parametrize("typed", [["t", *"mine", "enter"], ["e", *"mine", "space"]])
async def test_after_kill_9_the_next_start_offers_the_work(typed):
    path = saved_exam()
    before = path.read_bytes()
    command = [sys.executable, "-c", KILLED_WHILE_WORKING, *typed]
    killed = subprocess.run(command, capture_output=True, timeout=120)
    assert killed.returncode == KILLED
    assert path.read_bytes() == before

    def child_is_gone():
        try:
            return psutil.Process(int(killed.stdout)).status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    async with editing(None) as teacher:
        assert "Unsaved work: The harbour" in teacher.screen
        await teacher.until(child_is_gone)
    async with editing(path) as teacher:
        await teacher.click("Restore")
        await teacher.press("ctrl+s")
    assert "mine" in path.read_text()
    assert unsaved_work() == []


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
async def test_a_full_disk_or_read_only_folder_loses_nothing(monkeypatch, number):
    def fail(_):
        raise OSError(number, os.strerror(number))

    path = saved_exam()
    before = path.read_bytes()
    async with editing(path) as teacher:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", fail)
            await teacher.press("l", "q", "enter")
            await teacher.see("Cannot write")
            await teacher.until(lambda: "not being backed up" in teacher.told)
        await teacher.answer("elsewhere")
    assert path.read_bytes() == before
    assert storage.load(Path("elsewhere.cloze")).passages[0].gaps[0].locked


async def test_a_second_editor_on_the_same_file_gets_a_copy():
    path = saved_exam()
    before = path.read_bytes()
    first = Document.open(path)
    async with editing(path) as second:
        assert "open in another editor" in second.told
        await second.press("l", "ctrl+s")
        await second.see("exam-2.cloze")
        await second.answer("exam.cloze")
        await second.press("right", "enter")
        await second.see("exam.cloze is open in another editor")
    first.close()
    assert path.read_bytes() == before


async def test_a_file_changed_by_another_program_is_not_overwritten():
    path = saved_exam()
    async with editing(path) as teacher:
        path.write_text(theirs := path.read_text().replace("harbour", "haven"))
        await teacher.press("l", "ctrl+s")
        await teacher.see("Another program changed exam.cloze")
        await teacher.press("enter")
    assert path.read_text() == theirs
    assert storage.load(Path("exam-2.cloze")).passages[0].gaps[0].locked


async def test_an_opened_text_file_is_never_written_to():
    source = write("harbour.txt", TEXT)
    async with editing(source) as teacher:
        await teacher.settled()
        await teacher.press("ctrl+s", "enter", "ctrl+e", "enter")
        await teacher.answer("harbour.txt")
        await teacher.see("harbour.txt is the file you opened")
    assert source.read_text() == TEXT
    assert keys(storage.load(Path("harbour.cloze"))) == ["left", "turned"]


async def test_a_damaged_file_is_refused_and_the_editor_goes_on():
    write("bad.cloze", "{")
    async with editing(None) as teacher:
        await teacher.press("o")
        await teacher.answer("bad.cloze")
        await teacher.see("bad.cloze is damaged")
