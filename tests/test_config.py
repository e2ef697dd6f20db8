import json
from dataclasses import dataclass
from pathlib import Path

import fake_backends
import pytest
from helpers import HARBOUR, distractors, exam_of, write

from clozecraft.exam import storage

FAKES = 'backend = "backwards"\njudge = "fake"\nrater = "none"\n'
TEXT = "The boats [[left]] at dawn."


@pytest.fixture
def opened(monkeypatch):
    """The fake backends take options, and note how they were opened."""

    @dataclass(frozen=True)
    class Options:
        depth: int = 1
        loud: bool = False

    seen, generator = [], fake_backends.Fake.generator
    monkeypatch.setattr(fake_backends.Fake, "Options", Options)
    monkeypatch.setattr(fake_backends.Fake, "generator", lambda b: seen.append(b) or generator(b))
    return seen


def test_a_flag_beats_the_file_and_the_file_beats_the_defaults(cli):
    write("config.toml", FAKES + "options = 3\n")
    cli("generate", write("a.txt", TEXT), "-o", "a.cloze")
    cli("generate", "a.txt", "-o", "b.cloze", "--backend", "fake", "--options", 4)
    assert distractors(storage.load(Path("a.cloze"))) == ["raced", "vanished"]
    assert distractors(storage.load(Path("b.cloze"))) == ["sank", "broke", "stayed"]


def test_the_environment_beats_the_file_and_config_names_each_origin(cli, monkeypatch):
    write("config.toml", FAKES + "research-data = false\n")
    assert cli("suggest", TEXT).status == 1
    monkeypatch.setenv("CLOZECRAFT_RESEARCH_DATA", "1")
    assert cli("suggest", TEXT).status == 0
    rows = [line.split() for line in cli("config").out.splitlines()]
    assert ["backend", "backwards", "file"] in rows and ["options", "4", "built", "in"] in rows
    assert ["focus", "built", "in"] in rows
    assert ["research_data", "1", "CLOZECRAFT_RESEARCH_DATA"] in rows


def test_the_files_model_is_not_given_to_another_backend(cli, opened):
    write("config.toml", FAKES + 'model = "mine"\n')
    cli("suggest", TEXT)
    cli("suggest", TEXT, "--backend", "fake")
    assert [backend.choice.model for backend in opened] == ["mine", None]


def test_a_backend_gets_its_own_options_with_their_types(cli, opened):
    write("config.toml", FAKES + "[backends.backwards]\ndepth = 2\nloud = true\n")
    cli("suggest", TEXT, "--set", "backwards.depth=3", "--set", "fake.depth=9")
    assert (opened[0].options.depth, opened[0].options.loud) == (3, True)
    for typed, told in [
        ("backwards.depth=deep", "valid integer"),
        ("backwards.width=1", "Choose from: depth, loud"),
        ("nothing.depth=1", "no backend called"),
        ("depth", "BACKEND.OPTION=VALUE"),
    ]:
        result = cli("suggest", TEXT, "--set", typed)
        assert result.status == 1 and told in result.err


@pytest.mark.parametrize(
    ("text", "told"),
    [("bakend = 'x'", "no key “bakend”"), ("options = 9", "“options”"), ("level = B1", "TOML")],
)
def test_a_fault_in_the_file_is_named_and_stops_no_export(cli, text, told):
    write("config.toml", text)
    result = cli("suggest", TEXT)
    assert result.status == 1 and "config.toml" in result.err and told in result.err
    storage.save(exam_of(HARBOUR), Path("e.cloze"))
    assert cli("export", "e.cloze", "--moodle").status == 0


def test_check_takes_any_judge(cli):
    storage.save(exam_of("The boats [[left|departed|sank|broke]] at dawn."), Path("e.cloze"))
    result = cli(
        "check", "e.cloze", "--json", "--judge", "fake", "--backend", "fake", "--rater", "none"
    )
    assert [(one["option"], one["replacement"]) for one in json.loads(result.out)] == [
        ("departed", "stayed")
    ]
    assert "There is no judge called 'scnn'" in cli("check", "e.cloze", "--judge", "scnn").err


def test_the_editor_gets_the_same_settings_with_or_without_its_commands_name(cli, monkeypatch):
    opened = []
    monkeypatch.setattr("clozecraft.cli.opening._edit", lambda *given: opened.append(given))
    Path("a.txt").touch()

    def settings():
        assert cli("a.txt").status == cli("edit", "a.txt").status == 0
        assert opened[-1] == opened[-2]
        return opened[-1][0]

    assert settings().research_data is None
    monkeypatch.setenv("CLOZECRAFT_RESEARCH_DATA", "1")
    assert settings().research_data is True
    monkeypatch.delenv("CLOZECRAFT_RESEARCH_DATA")
    Path("config.toml").write_text("research_data = false")
    assert settings().research_data is False
