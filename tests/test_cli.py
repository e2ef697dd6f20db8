"""The commands, on the real default models wherever they load any."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from fake_backends import Fake
from helpers import EXAMPLE, HARBOUR, cloze, distractors, exam_of, keys, write
from moodle_student import questions

from backends.interface import ModelChoice, RankerBackend
from backends.registry import open_backend
from clozecraft.exam import storage

EXAM = Path("exam.cloze")


def generated(cli, text, *flags):
    result = cli("generate", write("in.txt", text), "-o", EXAM, "--force", *flags)
    assert result.status == 0, result.err
    return storage.load(EXAM)


def in_new_process(*arguments, **environment):
    command = [sys.executable, "-m", "clozecraft", *arguments]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )


def test_the_main_job(cli):
    assert cli("generate", EXAMPLE, "--gaps", 15, "-o", EXAM).status == 0
    assert cli("export", EXAM, "--moodle", "-o", "exam.xml").status == 0
    ((text, gaps),) = questions(Path("exam.xml").read_bytes())
    assert len(gaps) == text.count("_____") == 15
    for gap in gaps:
        assert len({option.lower() for option, _, _ in gap}) == 4
        (key,) = [option for option, right, _ in gap if right]
        text = text.replace("_____", key, 1)
    assert text in EXAMPLE.read_text("utf-8")


def test_options_take_the_keys_case(cli):
    exam = generated(cli, "It rained. [[However]], we stayed in [[Paris]], a [[city]] we love.")
    assert all(word[0].isupper() for word in distractors(exam, 0) + distractors(exam, 1))
    assert all(word.islower() for word in distractors(exam, 2))


def test_a_curly_apostrophe_is_the_same_letter(cli):
    words = distractors(generated(cli, "I [[don’t]] know."))
    assert len(words) == 3
    assert not {"don’t", "do not"} & set(words)
    assert not any("'" in word for word in words)


def test_synonyms_are_not_chosen(cli):
    exam = generated(cli, "The hall was [[big]] enough for a thousand guests.")
    assert not {"large", "huge"} & set(distractors(exam))


def test_phrases_get_phrases_and_years_get_years(cli):
    exam = generated(cli, "She [[gave up]] smoking in [[1998]].")
    assert all(" " in phrase for phrase in distractors(exam, 0))
    assert all(abs(int(year) - 1998) < 20 for year in distractors(exam, 1))


def test_the_teachers_distractors_are_kept_and_topped_up(cli):
    exam = generated(cli, "The boats [[left|SANK]] at dawn.", "--options", 5)
    assert distractors(exam)[0] == "SANK"
    assert len({word.lower() for word in distractors(exam)}) == 4
    assert [o.origin for o in exam.passages[0].gaps[0].distractors] == ["teacher", *["model"] * 3]


def test_gaps_tops_up_marks_and_each_file_is_a_passage(cli):
    marked = write("marked.txt", EXAMPLE.read_text("utf-8").replace("drill", "[[drill]]"))
    assert cli("generate", marked, EXAMPLE, "--gaps", 3, "-o", EXAM).status == 0
    exam = storage.load(EXAM)
    assert [len(passage.gaps) for passage in exam.passages] == [3, 3]
    assert keys(exam)[0] == "drill"


def test_a_shortfall_is_explained(cli):
    result = cli("generate", write("in.txt", "Bees make honey."), "--gaps", 10, "-o", EXAM)
    assert "Made 1 of the 10 gaps asked for: there are no more words" in result.err
    assert keys(storage.load(EXAM)) in (["make"], ["honey"])


def test_complete_marks_need_no_model(cli, control):
    exam = generated(cli, HARBOUR, "--backend", "fake")
    assert keys(exam) == ["left", "forecast", "high"]
    assert not (control / "calls").exists()


def test_another_language_gets_a_message_and_no_english_options(cli):
    text = "Les bateaux sont [[partis|venus]] à l'aube et personne ne savait pourquoi."
    assert "does not look like English" in cli("generate", write("in.txt", text), "-o", EXAM).err
    assert distractors(storage.load(EXAM)) == ["venus"]


def test_suggest_gives_the_documented_json(cli):
    result = cli("suggest", "The boats [[left]] at [[dawn]].", "--top", 12, "--json")
    records = json.loads(result.out)
    assert [record["answer"] for record in records] == ["left", "dawn"]
    for record in records:
        scores = [candidate["score"] for candidate in record["candidates"]]
        assert len(scores) == 12
        assert scores == sorted(scores, reverse=True)


def test_markup_in_a_key_is_printed_as_it_is(cli):
    assert "[/] [b :smile:" in cli("suggest", "He said [[x [/] [b :smile:]] to us.").out


def test_any_generator_pairs_with_any_ranker(cli):
    def first(*flags):
        result = cli("suggest", "The boats [[left]].", "--json", "--backend", "fake", *flags)
        return json.loads(result.out)[0]["candidates"][0]

    own = first("--ranker", "none")
    assert own["tempting"] == pytest.approx(0.5 * 0.6 ** Fake.words.index(own["text"]), abs=1e-3)
    assert first("--ranker", "fake")["tempting"] == len(first("--ranker", "fake")["text"]) / 20
    ranked = first("--ranker", "cgr")
    ranker = open_backend("cgr", RankerBackend, ModelChoice(), print).ranker()
    ((score,),) = ranker.score(cloze("The boats [[left]]."), [[ranked["text"]]])
    assert ranked["tempting"] == pytest.approx(score, abs=1e-3)


def test_the_open_data_setting_loads_nothing_from_cloth(cli, monkeypatch):
    def refuse(*_):
        raise AssertionError("the weights trained on CLOTH were loaded")

    monkeypatch.setattr("backends.cgr.backend._trained", refuse)
    monkeypatch.setenv("CLOZECRAFT_RESEARCH_DATA", "0")
    assert len(distractors(generated(cli, "The boats [[left]] at dawn."))) == 3
    refused = cli("suggest", "It [[left]].", "--backend", "fake")
    assert (refused.status, "non-commercial" in refused.err) == (1, True)


def test_models_lists_a_broken_plug_in_beside_the_others(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "250")
    rows = {line.split()[0]: line for line in cli("models").out.splitlines()}
    assert "unavailable" in rows["broken"]
    assert "open" in rows["cgr"] and "non-commercial" not in rows["cgr"]
    assert "generator" in rows["cdgp"]


def test_models_cuts_no_option_short(cli, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    listed = cli("models").out
    assert "address=" in listed and "…" not in listed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["generate", "missing.txt", "-o", "new.cloze"], "There is no file missing.txt"),
        (["generate", ".", "-o", "new.cloze"], "is a folder"),
        (["generate", "in.txt", "-o", "exam.cloze"], "already exists"),
        (["generate", "in.txt", "-o", "in.txt", "--force"], "is one of the files"),
        (["generate", "in.txt", "-o", "nowhere/new.cloze"], "There is no folder nowhere"),
        (["generate", "exam.cloze", "-o", "new.cloze"], "already an exam"),
        (
            ["generate", "in.txt", "-o", "new.cloze", "--backend", "gpt"],
            "Choose from: backwards, c",
        ),
        (["generate", "in.txt", "-o", "new.cloze", "--ranker", "cdgp"], "no ranker called 'cdgp'"),
        (["generate", "in.txt", "-o", "new.cloze", "--backend", "broken"], "cannot be loaded"),
        (["suggest", "No marks here."], "has no gap"),
        (["suggest", "It [[left."], "never closed"),
        (["suggest", "It [[left]].", "--model", "./no/such/folder"], "neither a folder nor"),
        (["export", "in.txt", "--json"], "not a clozecraft exam"),
        (["export", "exam.cloze", "--json", "-o", "exam.cloze", "--force"], "the exam itself"),
        (["export", "exam.cloze", "--json", "-o", "in.txt"], "may hold other work"),
        (["missing.cloze"], "There is no file"),
        (["exam.cloze"], "needs a terminal"),
    ],
)
def test_a_users_mistake_gets_one_line_and_changes_nothing(cli, arguments, message):
    write("in.txt", HARBOUR)
    storage.save(exam_of(HARBOUR), EXAM)
    before = {path: path.read_bytes() for path in Path().iterdir() if path.is_file()}
    result = cli(*arguments)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1)
    assert message in result.err
    assert {path: path.read_bytes() for path in Path().iterdir() if path.is_file()} == before


@pytest.mark.parametrize(
    "arguments",
    [["export", "e.cloze"], ["export", "e.cloze", "--json", "--moodle"], ["genrate"], ["generate"]],
)
def test_wrong_usage_exits_with_2(cli, arguments):
    assert cli(*arguments).status == 2


def test_train_passes_its_flags_and_errors_through_a_child_process():
    Path("training").mkdir()
    write("training/__init__.py", "raise SystemExit('the wrong package')")
    command = [Path(sys.executable).with_name("clozecraft"), "train", "cgr", "-o", "model"]
    bad = write("bank.jsonl", "\n{")
    result = subprocess.run([*command, "--data", bad], capture_output=True, encoding="utf-8")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "bank.jsonl, line 2" in result.stderr


def test_exporting_twice_gives_the_same_bytes(cli):
    storage.save(exam_of(HARBOUR), EXAM)
    for _ in range(2):
        assert cli("export", EXAM, "--moodle", "-o", "out.xml").status == 0
    assert Path("out.xml").read_text("utf-8") == cli("export", EXAM, "--moodle").out


def test_offline_mode_on_first_use_says_what_to_do(tmp_path):
    result = in_new_process("suggest", "It [[left]].", HF_HOME=str(tmp_path), HF_HUB_OFFLINE="1")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Unset HF_HUB_OFFLINE" in result.stderr and "models download" in result.stderr
