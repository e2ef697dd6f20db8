import ast
import subprocess
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from helpers import HARBOUR, ROOT, exam_of

from clozecraft.documents.reading import EXAMPLE
from clozecraft.editor import memory
from clozecraft.exam import storage

MODELS = {"torch", "transformers", "peft"}
SHARED = "backends.errors backends.interface backends.language.spelling backends.language.sentences"
BASE = f"{SHARED} clozecraft.text clozecraft.files clozecraft.failures clozecraft.exam"
LANGUAGES = "backends.language.interface backends.language.languages backends.language.terms"
FORMATS = "clozecraft.documents clozecraft.banks clozecraft.exports clozecraft.analysis"
RULES = f"{BASE} {LANGUAGES} clozecraft.rules"
ENGINE = f"{RULES} clozecraft.tasks clozecraft.settings clozecraft.authoring backends.registry"
FRONT = f"{ENGINE} {FORMATS} clozecraft.picking backends.library backends.hub"
ALLOWED = {
    "backends.language": "backends.errors backends.interface",
    "backends": "",
    "clozecraft.exam": BASE,
    "clozecraft.rules": BASE + " " + LANGUAGES,
    "clozecraft.tasks": RULES,
    "clozecraft.authoring": f"{ENGINE} backends.hub",
    # A hyphen at the end of a line is judged by the English word list.
    "clozecraft.documents": f"{BASE} backends.language.english.words",
    "clozecraft.banks": f"{BASE} {FORMATS} clozecraft.tasks.registry",
    "clozecraft.exports": f"{BASE} {LANGUAGES} clozecraft.tasks",
    "clozecraft.analysis": f"{BASE} {FORMATS} clozecraft.tasks.registry",
    "clozecraft.picking": f"{BASE} clozecraft.tasks.registry",
    "clozecraft.console": f"{FRONT} backends.manifest",
    "clozecraft.editor": FRONT,
    "clozecraft.cli": f"{FRONT} clozecraft.console clozecraft.editor backends.options",
    "clozecraft.__main__": "clozecraft.cli",
    "clozecraft": BASE,
    "training": f"{ENGINE} {FORMATS} clozecraft.console backends",
}
"""What each package may import of ours, beside itself. The first entry that fits decides."""


def modules_after(script):
    report = "import atexit, sys; atexit.register(lambda: print(*sys.modules, file=sys.stderr))\n"
    result = subprocess.run(
        [sys.executable, "-c", report + script], capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    return set(result.stderr.split())


@pytest.mark.parametrize("arguments", [["--help"], ["export", "e.cloze", "--moodle"], ["models"]])
def test_quick_commands_import_no_heavy_library(arguments):
    storage.save(exam_of(HARBOUR), Path("e.cloze"))
    script = f"sys.argv[1:] = {arguments}; from clozecraft.cli.main import main; main()"
    assert not modules_after(script) & (MODELS | {"textual", "lemminflect", "wordfreq"})


FIRST_SCREEN = """
import os
from textual.app import App
from clozecraft.cli.main import main

def drawn(app, screen, frame):
    if frame and type(screen).__name__ == "Workbench":
        os.write(2, " ".join(sys.modules).encode())
        os._exit(0)

sys.stdin.isatty = sys.stdout.isatty = lambda: True
App._display, App.run = drawn, lambda app, run=App.run: run(app, headless=True)
main()
sys.exit("There was no first screen.")
"""
LATER = """typer wordfreq lemminflect lxml backends.manifest backends.language.english.language
clozecraft.cli.generate clozecraft.analysis.statistics clozecraft.analysis.reading
clozecraft.exports.formats clozecraft.banks.moodle_xml clozecraft.documents.pdf
clozecraft.editor.screens.start clozecraft.editor.screens.preview textual.widgets._text_area"""


@pytest.mark.parametrize(
    ("file", "unneeded"), [("a.txt", "pydantic filelock"), ("a.cloze", "clozecraft.banks chardet")]
)
def test_the_editors_first_screen_loads_only_what_it_shows(file, unneeded):
    Path("a.txt").write_bytes(EXAMPLE.read_bytes())
    storage.save(exam_of(HARBOUR), Path("a.cloze"))
    memory.remember_exam(Path("a.cloze"))
    loaded = modules_after(f"sys.argv[1:] = [{file!r}]" + FIRST_SCREEN)
    assert not [m for m in loaded if is_within(m, [*LATER.split(), *unneeded.split()])]
    assert [m for m in loaded if ".dialogs." in m] == ["clozecraft.editor.dialogs.base"]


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


def is_within(module, packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


@cache
def our_imports():
    """Each module, with those of ours that it imports anywhere, even for type checking only."""
    paths = [
        path
        for top in ("backends", "clozecraft", "training")
        for path in (ROOT / top).rglob("*.py")
    ]
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    graph = {}
    for module, path in modules.items():
        named = set()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                named |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                named |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
        graph[module] = named & modules.keys()
    return graph


def test_a_package_imports_only_what_is_listed():
    strays = []
    for module, imported in our_imports().items():
        package = next(name for name in ALLOWED if is_within(module, [name]))
        allowed = ALLOWED[package].split() + [package] * (package != "clozecraft")
        strays += [(module, other) for other in imported if not is_within(other, allowed)]
    assert strays == []


def test_no_modules_import_each_other_in_a_circle():
    graph = our_imports()
    assert set(TopologicalSorter(graph).static_order()) == graph.keys()


def test_an_export_loads_no_english_and_no_engine():
    loaded = modules_after("import clozecraft.exports.formats, clozecraft.exam.edits")
    assert not [
        m for m in loaded if is_within(m, ["backends.language.english", "clozecraft.authoring"])
    ]
