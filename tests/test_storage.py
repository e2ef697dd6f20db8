import errno
import json
import os
from pathlib import Path

import pytest
from helpers import HARBOUR, ROOT, exam_of

from backends.errors import ClozecraftError
from clozecraft.exam import storage
from clozecraft.exam.model import Exam, Gap, Option, Passage
from clozecraft.exam.records import Asked, Handout, Results, Sitting, Student, Tally

PATH = Path("exam.cloze")


def test_saving_and_loading_change_nothing():
    exam = exam_of("Add [[salt & pepper|oil|a<b|“é”]] & stir.")
    storage.save(exam, PATH)
    first = PATH.read_bytes()
    for _ in range(3):
        storage.save(storage.load(PATH), PATH)
    assert storage.load(PATH) == exam
    assert PATH.read_bytes() == first
    assert "“é”" in first.decode()


def test_format_1_opens_whole():
    """The file stands for every exam that was saved in this format. It must never be changed."""
    options = (Option("sank", "model"), Option("stayed", "teacher", "They went to sea."))
    first = Gap("g2", 10, 14, options, "Yes.", marks=2, locked=True, rejected=("departed",))
    passage = Passage("The boats left at dawn.", "Dawn", (first, Gap("g4", 18, 22, pending=True)))
    expected = Exam("The harbour", "Year 9/Unit 4", ("B1",), 3, next_id=5, passages=(passage,))
    assert storage.load(ROOT / "tests" / "golden" / "format-1.cloze") == expected


def test_format_2_opens_whole():
    """Like the file above, this one must never be changed."""
    exam = storage.load(ROOT / "tests" / "golden" / "format-2.cloze")
    ((passage, gap),) = exam.gaps()
    assert (exam.difficulty, exam.level, passage.question) == ("easier", "B1", True)
    assert (gap.focus, gap.dismissed, gap.distractors[0].right) == ("grammar", ("length",), True)
    assert gap.results == Results((Tally("left", True, 9, 3, 1.5),), 12, 9, 3, 3)


def test_format_3_opens_whole():
    """Like the files above, this one must never be changed."""
    exam = storage.load(ROOT / "tests" / "golden" / "format-3.cloze")
    ((_, gap),) = exam.gaps()
    asked = (Asked("g1", ("left", "sailed", "sank"), "The boats _ at dawn.", also_right=(1,)),)
    students = (Student("-"), Student("0"), Student("1|2", 0.5))
    assert (gap.key_place, exam.exported) == (1, ("5f0c1b7e9a3d2c48",))
    assert exam.handouts == (Handout(asked, "2026-12-01 09:30", ("102",)),)
    assert exam.classes == (Sitting("9B", asked, students, "0e5d7a41"),)


def test_a_byte_order_mark_and_crlf_from_a_text_editor_do_no_harm():
    exam = exam_of(HARBOUR)
    PATH.write_bytes(b"\xef\xbb\xbf" + storage.encode(exam).replace(b"\n", b"\r\n"))
    assert storage.load(PATH) == exam


def first_gap(record):
    return record["passages"][0]["gaps"][0]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda record: record.update(version=4), "newer clozecraft"),
        (lambda record: record.pop("version"), "no format version"),
        (lambda record: record.update(format="clozecraft-mcq"), "not a clozecraft exam"),
        (lambda record: record.update(passages=[]), "passage is missing"),
        (lambda record: record.update(next_id=2), "next_id"),
        (lambda record: record.update(title="\x1b[2J"), "control characters"),
        (lambda record: first_gap(record).update(end=9999), "outside its passage"),
        (lambda record: first_gap(record).update(start="10"), r"gaps\.0\.start"),
        (lambda record: first_gap(record).update(id="g2"), "two gaps"),
        (lambda record: first_gap(record).update(marks=0), "marks"),
        (lambda record: first_gap(record).update(hint="?"), r"not know .*gaps\.0\.hint"),
        (lambda record: first_gap(record).update(key_place=-1), "key_place"),
    ],
)
def test_a_damaged_or_newer_file_is_named_and_left_alone(damage, message):
    record = json.loads(storage.encode(exam_of(HARBOUR)))
    damage(record)
    PATH.write_text(text := json.dumps(record))
    with pytest.raises(ClozecraftError, match=message):
        storage.load(PATH)
    assert PATH.read_text() == text


@pytest.mark.parametrize(
    "data", [b"", b'{"format": "clozecraft-exam", "ver', b"\xff\x00", b"[" * 9999]
)
def test_a_file_that_is_not_json_is_called_damaged(data):
    PATH.write_bytes(data)
    with pytest.raises(ClozecraftError, match="damaged"):
        storage.load(PATH)


def test_a_full_disk_leaves_the_old_file_and_no_litter(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    storage.save(exam_of(HARBOUR), PATH)
    before = set(Path().iterdir())
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ClozecraftError, match="No space left"):
        storage.save(exam_of("Other [[words]]."), PATH)
    assert storage.load(PATH) == exam_of(HARBOUR)
    assert set(Path().iterdir()) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows has no modes, and few users may make links")
def test_saving_keeps_a_private_file_private_and_a_link_a_link():
    storage.save(exam_of(HARBOUR), PATH)
    PATH.chmod(0o600)
    (link := Path("link.cloze")).symlink_to(PATH)
    storage.save(other := exam_of("Other [[words]]."), link)
    assert link.is_symlink()
    assert storage.load(PATH) == other
    assert PATH.stat().st_mode & 0o777 == 0o600
