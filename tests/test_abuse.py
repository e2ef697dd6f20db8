"""Interruptions, full disks, damage, rivals and hostile input."""

import errno
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import HARBOUR, KILLED, described, exam_of, interrupt, keys, start, write
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from backends import hub, registry
from backends.bundled import bundled
from backends.cgr.backend import UNTRAINED
from backends.encoder.reader import exported
from backends.errors import BackendError, ClozecraftError
from backends.interface import Cloze, ModelChoice, Span
from backends.store import derived
from clozecraft.analysis.classes import keep
from clozecraft.analysis.reading import read_classes
from clozecraft.authoring.parts import parts
from clozecraft.banks.reading import read_bank
from clozecraft.documents.reading import read_passage
from clozecraft.exam import storage
from clozecraft.exam.handouts import new_handout, with_handout
from clozecraft.exports.formats import FORMATS, export

FAKE = ("--backend", "fake")


def wait_for(path):
    deadline = time.monotonic() + 120
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("stop", [interrupt, subprocess.Popen.kill])
def test_stopping_generate_leaves_the_old_exam_whole(control, stop):
    storage.save(old := exam_of(HARBOUR), Path("e.cloze"))
    (control / "hold").touch()
    child = start("generate", write("a.txt", "We [[left]]."), "-o", "e.cloze", "--force", *FAKE)
    wait_for(control / "calls")
    stop(child)
    assert "Traceback" not in child.communicate()[1]
    assert child.returncode != 0 and storage.load(Path("e.cloze")) == old


def test_ctrl_c_during_a_download_ends_quietly(control):
    (control / "downloading").touch()
    child = start("generate", write("a.txt", "We [[left]]."), "-o", "e.cloze", *FAKE)
    assert "Downloading" in child.stderr.readline()
    interrupt(child)
    assert "Traceback" not in child.communicate()[1]
    assert child.returncode == 130 and not Path("e.cloze").exists()


def test_ctrl_c_keeps_the_passages_that_were_finished(control):
    (control / "hold").touch()
    files = write("a.txt", HARBOUR), write("b.txt", "We [[left]].")
    child = start("generate", *files, "-o", "e.cloze", *FAKE)
    wait_for(control / "calls")
    interrupt(child)
    assert "Stopped after 1 of 2" in child.communicate()[1]
    assert len(keys(storage.load(Path("e.cloze")))) == 3


def test_one_bad_file_is_named_and_the_others_are_kept(cli):
    files = write("a.txt", HARBOUR), write("bad.txt", "[[open"), write("c.txt", "We [[go|a|b|c]].")
    for saved in ("e.cloze", "e-partial.cloze"):
        result = cli("generate", *files, "-o", "e.cloze", "--force")
        assert result.status == 1 and "bad.txt, line 1" in result.err
        assert len(keys(storage.load(Path(saved)))) == 4


def test_kill_9_in_the_middle_of_a_save_leaves_the_old_file():
    path = write("e.cloze", "old")
    script = (
        "import os, pathlib, clozecraft.files as f; os.fsync = lambda _: os.kill(os.getpid(), 9)\n"
    )
    script += "f.write_file(pathlib.Path('e.cloze'), b'new')"
    assert subprocess.run([sys.executable, "-c", script]).returncode == KILLED
    assert path.read_text() == "old"


def test_of_two_processes_that_make_one_exam_the_second_is_refused():
    files = [write(f"{name}.txt", f"We [[{name}|x|y|z]].") for name in "ab"]
    children = [start("generate", file, "-o", "e.cloze") for file in files]
    assert "already exists" in "".join(child.communicate()[1] for child in children)
    (winner,) = [name for name, child in zip("ab", children, strict=True) if not child.returncode]
    assert keys(storage.load(Path("e.cloze"))) == [winner]


def test_a_change_made_meanwhile_is_not_overwritten():
    storage.save(theirs := exam_of("We [[left|x]]."), path := Path("e.cloze"))
    with pytest.raises(ClozecraftError, match="Another program"):
        storage.update(path, exam_of(HARBOUR), described())
    assert storage.load(path) == theirs


class TestDerivedFiles:
    @pytest.fixture(autouse=True)
    def cache(self, monkeypatch):
        monkeypatch.setenv("CLOZECRAFT_CACHE", "cache")
        self.source, self.builds = write("model", "weights"), 0

    def build(self, out):
        self.builds += 1
        (out / "file").write_text(self.source.read_text().upper())

    def get(self, version=1):
        return derived("test", self.source, version, self.build) / "file"

    def test_rivals_build_once(self):
        with ThreadPoolExecutor(4) as pool:
            assert set(pool.map(lambda _: self.get().read_text(), range(4))) == {"WEIGHTS"}
        assert self.builds == 1

    def test_damaged_half_written_or_stale_files_are_rebuilt(self):
        self.get().write_text("WEIGHTZ")
        assert self.get().read_text() == "WEIGHTS"
        self.get().with_name("record.json").unlink()
        self.get()
        self.source.write_text("new weights")
        assert (self.get().read_text(), self.builds) == ("NEW WEIGHTS", 4)
        assert self.get(version=2).exists() and self.builds == 5

    def test_those_of_a_deleted_model_go_when_others_are_built(self):
        old = self.get()
        self.source = self.source.rename("moved")
        assert self.get().exists() and not old.exists()

    def test_a_full_disk_is_named_and_leaves_nothing(self):
        def fail(out):
            (out / "file").touch()
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        with pytest.raises(BackendError, match="No space left"):
            derived("test", self.source, 1, fail)
        assert not list(Path("cache").rglob("file"))


@pytest.mark.parametrize(
    ("name", "role"), [("scnn", "ranker"), ("fit", "judge"), ("gaps", "rater")]
)
def test_damaged_weights_are_named(name, role):
    backend = registry.backend_class(name)
    for weights in shutil.copytree(bundled(name, None), Path("copy")).glob("*.safetensors"):
        weights.write_bytes(weights.read_bytes()[:2000])
    with pytest.raises(BackendError, match="damaged"):
        getattr(backend(ModelChoice("copy"), print), role)()


def test_a_damaged_encoder_is_named():
    (folder := Path("encoder")).mkdir()
    for name in ("config.json", "tokenizer.json"):
        shutil.copy(hub.fetch(UNTRAINED, print) / name, folder)
    write(folder / "model.safetensors", "half a download")
    with pytest.raises(BackendError, match="damaged download"):
        exported(folder, print)


def test_escapes_and_an_endless_word_do_no_harm(cli):
    write(
        "a.txt", f"It began. \x1b]0;title\x07\x1b[2J{'a' * 100_000} and the boats [[left]] at dawn."
    )
    results = [cli("generate", "a.txt", "--gaps", 2, "-o", "e.cloze"), cli("check", "e.cloze")]
    results += [
        cli("export", "e.cloze", f"--{kind}") for kind in ("moodle", "gift", "docx", "pdf", "qti")
    ]
    assert not any(result.status or "\x1b" in result.out + result.err for result in results)


@given(size=st.integers(1, 40_000), step=st.integers(30, 9000))
def test_a_long_passage_is_cut_into_parts_that_serve_every_gap_once(size, step):
    text = ("The river rose. " * 2500)[:size]
    whole = Cloze(text, tuple(Span(at, min(size, at + 5)) for at in range(0, size, step)))
    found = list(parts(whole))
    assert [number for part in found for number in part.served] == list(range(len(whole.gaps)))
    for part in found:
        assert len(part.cloze.text) <= 6000 and set(part.served) <= set(part.gaps)
        assert part.cloze.keys == whole.keys[part.gaps.start : part.gaps.stop]


def analysed(path):
    exam = with_handout(described(), new_handout(described(), versions=2))
    return keep(exam, read_classes(exam, path))


SAMPLES = {
    **{
        f"{n}{FORMATS[n].suffix}": (read_bank, *export(described(), FORMATS[n]))
        for n in FORMATS
        if FORMATS[n].text
    },
    "bank.csv": (read_bank, b'stem,key,wrong,marks\n"It, ___.",a,b|c,2\n'),
    "passage.md": (read_passage, b"# T\n\n- It *is* [[a|b]] <sup>2</sup>\n"),
    "passage.html": (
        read_passage,
        b"<html><h1>T</h1><main><p>It is [[a|b]]<br><sub>2</sub></main>",
    ),
    "moodle.csv": (
        analysed,
        b"Name,State,Grade/10,Response 1\nA,Finished,5,{left} {told} {}\nB,Finished,1,-\n",
    ),
    "letters.csv": (analysed, b"Version,1,2,3\nB,a,?,d\n"),
}
PIECES = st.sampled_from(
    [*(bytes([byte]) for byte in b'{}[]<>&~=#%\\",;:/\n0-\0\xff'), b"", b"9" * 30, b"nan"]
)


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=150, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(changes=st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 9), PIECES), max_size=4))
def test_a_mutated_file_is_read_or_refused_with_a_message(name, changes):
    read, data = SAMPLES[name]
    for place, length, piece in changes:
        at = place % (len(data) + 1)
        data = data[:at] + piece + data[at + length :]
    Path(name).write_bytes(data)
    result = None
    with suppress(ClozecraftError):
        result = read(Path(name))
    assert result or changes
    if read is read_bank and result:
        assert storage.decode(storage.encode(result.exam()), Path(name)) == result.exam()
