"""An export never replaces other work, and - is standard output."""

import errno
import io
import zipfile
from pathlib import Path

import pytest
from classroom import EXAM, edit, exam_with, print_sheets
from helpers import HARBOUR, OFFLINE, write

from clozecraft.exam import edits, storage
from clozecraft.exports.formats import FORMATS, export

FLAGS = ["--moodle", "--gift", "--qti", "--docx", "--json"]


@pytest.fixture(autouse=True)
def exam(isolated):
    storage.save(exam_with(2), EXAM)


def swap():
    edit(lambda exam: edits.put_distractor(exam, "g1", "other", 0))


@pytest.mark.parametrize("flag", FLAGS)
def test_only_an_unchanged_export_of_the_same_exam_is_replaced(cli, flag):
    out = Path("out.x")
    assert cli("export", EXAM, flag, "-o", out).status == 0
    swap()
    assert cli("export", EXAM, flag, "-o", out).status == 0
    storage.save(exam_with(3), Path("other.cloze"))
    assert "may hold other work" in cli("export", "other.cloze", flag, "-o", out).err
    out.write_bytes(mine := out.read_bytes() + b"\nMy own question")
    assert cli("export", EXAM, flag, "-o", out).status == 1 and out.read_bytes() == mine
    assert cli("export", EXAM, flag, "-o", out, "--force").status == 0 and out.read_bytes() != mine


def test_a_backup_beside_the_exam_is_not_taken_for_a_canvas_package(cli):
    with zipfile.ZipFile("e.zip", "w") as archive:
        archive.writestr("clozecraft-exams/e.cloze", "mine")
    assert cli("export", EXAM, "--qti").status == 1
    assert zipfile.ZipFile("e.zip").read("clozecraft-exams/e.cloze") == b"mine"


def test_an_unrecorded_export_can_be_written_again_as_it_is(cli):
    Path("e.gift").write_bytes(export(storage.load(EXAM), FORMATS["gift"])[0])
    assert cli("export", EXAM, "--gift", "-o", "e.gift").status == 0


@pytest.mark.parametrize("held", ["e.docx", "e-key.docx"])
@pytest.mark.parametrize("earlier", [True, False])
def test_the_sheet_and_its_key_are_both_written_or_neither(cli, monkeypatch, held, earlier):
    def files():
        return {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}

    def replace(source, target, usual=Path.replace):
        if target.name == held:
            raise PermissionError(errno.EACCES, "Permission denied")
        return usual(source, target)

    if earlier:
        cli("export", EXAM, "--docx")
    swap()
    before = files()
    monkeypatch.setattr(Path, "replace", replace)
    assert f"Cannot write {held}" in cli("export", EXAM, "--docx").err
    assert files() == before


@pytest.mark.parametrize(
    ("arguments", "sign"),
    [
        (["export", EXAM, "--gift"], "=key1"),
        (["analyze", EXAM, "r.csv"], '"gap","option"'),
        (["generate", "in.txt", "--backend", "fake"], '"clozecraft-exam"'),
        (["import", "in.gift"], '"clozecraft-exam"'),
    ],
)
def test_a_dash_is_standard_output(cli, arguments, sign):
    write("r.csv", "1,2\nkey1,a2")
    write("in.txt", HARBOUR)
    write("in.gift", "We {=left ~sank} early.")
    result = cli(*arguments, "-o", "-")
    assert result.status == 0 and sign in result.out and "█" not in result.out
    assert not list(Path().glob("-*"))


def test_a_sheet_on_standard_output_comes_without_its_key(cli, monkeypatch):
    monkeypatch.setattr("sys.stdout", out := io.TextIOWrapper(io.BytesIO()))
    assert "key was not written" in cli("export", EXAM, "--docx", "-o", "-").err
    assert out.buffer.getvalue() == export(storage.load(EXAM), FORMATS["docx"])[0]
    assert not list(Path().glob("-*"))


def test_force_keeps_an_exam_that_students_have_had(cli):
    write("a.txt", "The boats [[left|sank|broke|slept]] at dawn.")
    assert cli("generate", "a.txt", "-o", EXAM, "--force", *OFFLINE).status == 0
    assert not list(Path().glob("*earlier*"))
    for command, kept in ("generate", "e-earlier.cloze"), ("import", "e-earlier-2.cloze"):
        print_sheets(cli)
        printed = EXAM.read_bytes()
        result = cli(command, "a.txt", "-o", EXAM, "--force", *OFFLINE)
        assert result.status == 0 and kept in result.err
        assert Path(kept).read_bytes() == printed and not storage.load(EXAM).handouts


def test_force_keeps_an_exam_that_cannot_be_read():
    EXAM.write_bytes(damaged := EXAM.read_bytes()[:-20])
    assert storage.save_over(exam_with(1), EXAM, force=True).read_bytes() == damaged
