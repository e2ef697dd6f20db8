"""What every installed backend must do in each of its roles. A plug-in is tested once installed."""

import os
import shutil
import subprocess
import sys
import tomllib
from functools import cache
from pathlib import Path

import pytest
from helpers import ROOT, cloze
from mock_llm import MockLlm

from backends import registry
from backends.interface import (
    Cloze,
    GeneratorBackend,
    JudgeBackend,
    ModelChoice,
    RankerBackend,
    RaterBackend,
)
from clozecraft.text import words

PASSAGE = cloze(
    "The boats [[left]] at [[dawn]], un[[happy]] with [[Ca^{2+}]] and [[😀]]. Nobody had warned "
    "their tired crews about <mask> storms, which often strike this coast during early winter."
)
ASKED = [["sank", "gave up", "Ünï 日本 😀"], [], ["x" * 200, "-"], ["</s>"], ["7"]]
NOTHING = Cloze("No gaps.", ())


def each(role):
    return pytest.mark.parametrize("name", registry.names_with_role(role))


@cache
def backend(name, role):
    options = (("address", MockLlm().__enter__().url), ("candidates", "12")) * (name == "llm")
    return registry.open_backend(name, role, ModelChoice(options=options), lambda progress: None)


def check_scores(score):
    scores = score(PASSAGE, ASKED)
    assert [len(gap) for gap in scores] == [len(gap) for gap in ASKED]
    assert all(type(value) is float and 0 <= value <= 1 for gap in scores for value in gap)
    backwards = score(PASSAGE, [gap[::-1] for gap in ASKED])
    assert backwards[0][::-1] == pytest.approx(scores[0], abs=1e-4)
    assert score(NOTHING, []) == []


def check_generator(generator):
    generator.prepare(PASSAGE)
    lists = generator.generate(PASSAGE, 12)
    for key, candidates in zip(PASSAGE.keys, lists, strict=True):
        scores = [candidate.score for candidate in candidates]
        assert len({word.text.lower() for word in candidates} - {key.lower()}) == len(scores) == 12
        assert scores == sorted(scores, reverse=True)
        assert 0 <= scores[-1] <= scores[0] <= 1
    assert generator.generate(PASSAGE, 12) == lists
    assert generator.generate(NOTHING, 5) == []


@each(GeneratorBackend)
def test_a_generator(name):
    check_generator(backend(name, GeneratorBackend).generator())


@each(RankerBackend)
def test_a_ranker(name):
    check_scores(backend(name, RankerBackend).ranker().score)


@each(JudgeBackend)
def test_a_judge(name):
    judge = backend(name, JudgeBackend).judge()
    check_scores(judge.also_fits)
    assert [0 <= value <= 1 for value in judge.settled(PASSAGE)] == [True] * len(PASSAGE.gaps)


@each(RaterBackend)
def test_a_gap_rater(name):
    rater, spans = backend(name, RaterBackend).rater(), words(PASSAGE.text)
    chances = rater.rate(PASSAGE.text, spans)
    assert [0 <= chance <= 1 for chance in chances] == [True] * len(spans)
    assert rater.rate(PASSAGE.text, spans[2:3]) == pytest.approx(chances[2:3], abs=1e-4)
    assert rater.rate("…", []) == []


def test_the_example_in_the_docs_works_through_its_entry_point(monkeypatch):
    example = ROOT / "examples" / "backend"
    project = tomllib.loads((example / "pyproject.toml").read_text("utf-8"))["project"]
    (points,) = project["entry-points"][registry.GROUP].items()
    (info := Path("site/passage_words-1.0.dist-info")).mkdir(parents=True)
    (info / "METADATA").write_text("Name: passage-words\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text(f"[{registry.GROUP}]\n{' = '.join(points)}\n")
    shutil.copy(example / "passage_words.py", "site")
    monkeypatch.syspath_prepend("site")
    check_generator(backend("passage-words", GeneratorBackend).generator())
    monkeypatch.setenv("PYTHONPATH", "site", prepend=os.pathsep)
    command = ["suggest", "Sailors love [[calm]] seas.", "--backend", "passage-words"]
    command += ["--judge", "fake"]
    result = subprocess.run([sys.executable, "-m", "clozecraft", *command], capture_output=True)
    assert b"seas" in result.stdout
    command += ["--set", "passage-words.shortest=5"]
    result = subprocess.run([sys.executable, "-m", "clozecraft", *command], capture_output=True)
    assert b"sailors" in result.stdout and b"seas" not in result.stdout
