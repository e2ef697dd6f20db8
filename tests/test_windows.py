"""What Windows and its shells do differently, tried on every system."""

import os
import sys
from pathlib import Path

import pytest
from helpers import exam_of, interrupt, keys, start, write
from platformdirs import user_config_path, user_data_path, user_log_path, user_state_path

from backends.encoder.reader import exported
from backends.errors import BackendError
from backends.store import derived
from clozecraft.exam import storage


def passages(*names):
    for name in names:
        write(name, f"We [[{Path(name).stem[-1]}|x|y|z]].")


def test_wildcards_are_expanded_in_order_without_offices_hidden_files(cli):
    Path("unit [1]").mkdir()
    passages(*(f"unit [1]/{name}" for name in ("B.txt", "a.txt", "~$c.txt", "d.md")))
    assert cli("generate", "unit [1]/*.txt", "-o", "e.cloze").status == 0
    assert keys(storage.load(Path("e.cloze"))) == ["a", "B"]
    assert cli("export", "?.cloze", "--json").status == 0


def test_a_wildcard_that_matches_nothing_is_named(cli):
    result = cli("generate", "*.txt", "-o", "e.cloze")
    assert result.status == 1 and "No file matches *.txt" in result.err


def test_text_is_never_taken_for_a_wildcard(cli):
    passages("a.txt")
    assert "called '*'" in cli("suggest", "We [[left]].", "--backend", "*").err
    assert "called '*'" in cli("generate", "a.txt", "--gaps", 2, "--backend", "*", "-o", "e").err
    assert "sank" in cli("suggest", "Who [[left]]?", "--backend", "fake").out


def test_a_tilde_is_the_home_folder(cli):
    Path.home().mkdir(exist_ok=True)
    passages(Path.home() / "a.txt")
    assert cli("generate", "~/a.txt", "-o", "~/e.cloze").status == 0
    assert (Path.home() / "e.cloze").exists()


def test_redirected_output_is_utf_8_whatever_the_code_page(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    storage.save(exam_of("Мы [[ушли|x|y|z]]."), Path("e.cloze"))
    write("class.csv", "Name,1\nAnn,ушли\nBob,x\n")
    for arguments, expected in ((["analyze", "e.cloze", "class.csv"], 0), (["check", "ушли"], 1)):
        child = start(*arguments)
        assert "ушли" in "".join(child.communicate()) and child.returncode == expected


def test_the_users_own_folders_are_out_of_the_tests_reach(tmp_path):
    for folder in (user_config_path, user_data_path, user_log_path, user_state_path):
        assert folder("clozecraft").is_relative_to(tmp_path)
    assert Path.home().is_relative_to(tmp_path)


@pytest.mark.parametrize(
    "command",
    [["suggest", "We [[left]].", "--backend", "cdgp"], ["train", "text2text", "--out", "m"]],
)
def test_a_missing_torch_is_named(monkeypatch, command):
    write("sitecustomize.py", "import sys; sys.modules['torch'] = None")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
    assert "the package torch" in start(*command).communicate()[1]


def test_a_package_that_preparing_lacks_is_not_called_a_lack_of_memory(monkeypatch):
    write("sitecustomize.py", "import sys; sys.modules['onnx'] = None")
    monkeypatch.setenv("PYTHONPATH", str(Path.cwd()), prepend=os.pathsep)
    monkeypatch.setenv("CLOZECRAFT_CACHE", "cache")
    with pytest.raises(BackendError, match=r"package is missing.*onnx"):
        exported(write("model", ""), print)


def test_prepared_files_that_another_process_holds_open_are_named(monkeypatch):
    monkeypatch.setenv("CLOZECRAFT_CACHE", "cache")
    source = write("model", "")
    folder = derived("test", source, 1, lambda out: (out / "file").touch())
    if sys.platform != "win32":
        monkeypatch.setattr("shutil.rmtree", lambda *arguments, **options: None)
    with (folder / "file").open(), pytest.raises(BackendError, match="Close any other"):
        derived("test", source, 2, print)


def test_ctrl_c_does_not_wait_for_a_download(hub, monkeypatch):
    monkeypatch.setenv("HF_ENDPOINT", hub.url)
    monkeypatch.setenv("HF_HOME", str(Path("hub").resolve()))
    hub.endless = True
    child = start("models", "download")
    assert hub.sending_weights.wait(120)
    interrupt(child)
    assert "Traceback" not in child.communicate(timeout=60)[1] and child.returncode == 130
