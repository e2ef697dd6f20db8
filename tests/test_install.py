"""The package as users get it: built, installed elsewhere, and on systems that lack some wheels."""

import json
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
from helpers import ROOT, write
from packaging.requirements import Requirement

TORCH = {"torch", "accelerate", "peft", "bitsandbytes", "psutil"}
NOT_EVERYWHERE = TORCH | {"pycld2", "typst"}


def run(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def test_the_wheel_does_the_main_job_elsewhere_with_only_what_every_system_has(monkeypatch):
    monkeypatch.delenv("PYTHONPATH")
    venv.create(home := Path("env").resolve())
    paths = sysconfig.get_paths("venv", vars={"base": home, "platbase": home})
    python, clozecraft = (Path(paths["scripts"], name) for name in ("python", "clozecraft"))
    pip = [sys.executable, "-m", "pip"]
    offline = ["--no-deps", "--no-index"]
    assert not run(*pip, "wheel", *offline, "--no-build-isolation", ROOT).returncode
    (wheel,) = Path().glob("*.whl")
    # The dependencies are borrowed. A folder named in a .pth file brings no editable install along.
    hide = f"import sys; sys.modules.update(dict.fromkeys({sorted(NOT_EVERYWHERE)}))"
    write(Path(paths["purelib"], "borrowed.pth"), f"{sysconfig.get_path('purelib')}\n{hide}\n")
    assert not run(python, "-m", "pip", "install", "-I", "--no-compile", *offline, wheel).returncode
    assert str(home) in run(python, "-c", "import backends; print(backends.__file__)").stdout

    write("a.txt", "The boats [[left]] at dawn. By noon the sky had [[turned]] black.")
    made = run(clozecraft, "generate", "a.txt", "-o", "a.cloze")
    assert made.returncode == 0, made.stderr
    questions = json.loads(run(clozecraft, "export", "a.cloze", "--json").stdout)["questions"]
    assert [len(question["distractors"]) for question in questions] == [3, 3]
    assert "MULTICHOICE" in run(clozecraft, "export", "a.cloze", "--moodle").stdout
    assert "--docx" in run(clozecraft, "export", "a.cloze", "--pdf").stderr


@pytest.mark.parametrize("flag", ["--backend=text2text", "--backend=cdgp", "--ranker=scnn"])
def test_a_backend_names_a_missing_torch_before_it_downloads(cli, monkeypatch, flag):
    monkeypatch.setitem(sys.modules, "torch", None)
    result = cli("suggest", "We [[left]].", flag)
    assert result.status == 1
    assert f"'{flag.partition('=')[2]}' needs the package torch" in result.err


@pytest.mark.parametrize(
    ("system", "left_out"),
    [
        ("linux x86_64 6.8.0-22-generic 3.11", set()),
        ("linux aarch64 6.22.1 3.13", {"pycld2"}),
        ("win32 AMD64 11 3.13", set()),
        ("win32 AMD64 11 3.14", {"pycld2"}),
        ("win32 ARM64 11 3.12", NOT_EVERYWHERE),
        ("darwin arm64 24.2.0 3.12", set()),
        ("darwin arm64 22.6.0 3.12", {"bitsandbytes"}),
        ("darwin x86_64 23.6.0 3.12", TORCH | {"pycld2"}),
    ],
)
def test_a_system_is_asked_only_for_what_has_a_wheel_there(system, left_out):
    names = "sys_platform", "platform_machine", "platform_release", "python_version"
    facts = dict(zip(names, system.split(), strict=True))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    marked = [one for one in map(Requirement, project["dependencies"]) if one.marker]
    assert {one.name for one in marked if not one.marker.evaluate(facts)} == left_out
