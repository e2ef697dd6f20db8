import ast
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import HARBOUR, ROOT, exam_of

from clozecraft.exam import storage

MODELS = {"torch", "transformers", "peft"}
INTERNALS = ["cgr", "text2text", "scnn", "fit", "gaps", "encoder", "evidence", "lexicon"]


def modules_after(script):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    result = subprocess.run([sys.executable, "-c", report + script], capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return set(result.stderr.split())


@pytest.mark.parametrize("arguments", [["--help"], ["export", "e.cloze", "--moodle"], ["models"]])
def test_quick_commands_import_no_heavy_library(arguments):
    storage.save(exam_of(HARBOUR), Path("e.cloze"))
    script = f"sys.argv[1:] = {arguments}; from clozecraft.cli.main import main; main()"
    assert not modules_after(script) & (MODELS | {"textual", "lemminflect", "wordfreq"})


def test_the_default_models_run_without_torch():
    script = "sys.argv[1:] = ['suggest', 'We [[left]].']; import clozecraft.__main__"
    assert not modules_after(script) & MODELS


def test_the_editors_process_imports_no_torch_while_the_real_model_serves_it():
    script = """
from clozecraft.editor.app import Editor
from clozecraft.editor.document import Document
from clozecraft.settings import Settings

async def use(pilot):
    await pilot.press("space", "m", "escape")
    while not pilot.app.bench.session.gap.distractors:
        assert pilot.app.advisor.state != "failed"
        await pilot.pause(0.2)
    pilot.app.exit()

editor = Editor(Settings(), Document.example())
editor.run(headless=True, auto_pilot=use)
sys.exit(editor.return_code)
"""
    assert not modules_after(script) & MODELS


@pytest.mark.parametrize(
    ("package", "forbidden"),
    [
        ("backends", ("clozecraft", "training")),
        ("clozecraft", ("training", *(f"backends.{name}" for name in INTERNALS))),
    ],
)
def test_imports_go_one_way(package, forbidden):
    for path in (ROOT / package).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                assert not any((start + a.name).startswith(forbidden) for a in node.names), path
