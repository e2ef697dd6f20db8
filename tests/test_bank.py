"""A teacher's own questions as training data."""

import json
from pathlib import Path

import pytest
from helpers import HARBOUR, exam_of, write

from backends.errors import ClozecraftError
from clozecraft.exam import storage
from training.data.bank import read_bank
from training.data.corpus import read_corpus

HEADER = "stem,answer,distractor1,distractor2\n"
QUESTION = {"stem": "Well, the café _____ at dawn.", "answer": "opened", "distractors": ["a", "b"]}
CSV = HEADER + '"Well, the café _____ at dawn.",opened,a,b\n'


def questions(items):
    return [(item.cloze.text, item.cloze.keys, item.words) for item in items]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", (json.dumps(QUESTION) + "\r\n\r\n").encode("utf-8-sig")),
        ("a.csv", CSV.encode()),
        ("a.csv", CSV.replace("_____", "......").encode()),
        ("a.csv", 'stem,key,distractors\n"Well, the café ___ at dawn.",opened,"a, b"'.encode()),
        ("a.csv", f"My bank,,,\nYear,9\n\n{CSV}".encode()),
        ("a.CSV", CSV.replace("\n", "\r\n").encode("cp1252")),
        ("a.csv", "Question;Key;Wrong\nWell, the café ___ at dawn.;opened;a | b\n;;\n".encode()),
        (
            "a.tsv",
            "stem\tkey\twrong 1\twrong 2\nWell, the café _ at dawn.\topened\ta\tb".encode("utf-16"),
        ),
        ("a.txt", "Well, the café [[opened|a|b]] at [[dawn]].".encode()),
    ],
)
def test_every_format_gives_the_same_question(name, content):
    Path(name).write_bytes(content)
    expected = [("Well, the café opened at dawn.", ["opened"], (("a", "b"),))]
    assert questions(read_bank(Path(name))) == expected


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", json.dumps(QUESTION) + "\n{oops", "a.jsonl, line 2: each line must"),
        ("a.jsonl", json.dumps(QUESTION | {"answer": ""}), "line 1: it has no “answer”"),
        ("a.csv", CSV + "___ and ___.,x,y,z", "a.csv, line 3: it has several blanks"),
        ("a.csv", HEADER + "Well, it ___.,x,y,z", "line 2: it has more cells"),
        ("a.csv", HEADER + '"It ___.,x,y,z', "line 2: bad CSV"),
        ("a.csv", "", "no question"),
    ],
)
def test_a_bad_record_is_named_with_its_place(name, content, message):
    with pytest.raises(ClozecraftError, match=message):
        read_bank(write(name, content))


def test_exams_and_tables_mix_and_a_question_is_never_on_both_sides():
    Path("bank").mkdir()
    for name in ("bank/one.cloze", "bank/copy.cloze"):
        storage.save(exam_of(HARBOUR), Path(name))
    corpus = read_corpus({}, [Path("bank"), write("more.csv", CSV)])
    train, valid = (
        {key for item in side for key in item.cloze.keys} for side in (corpus.train, corpus.valid)
    )
    assert train | valid == {"left", "forecast", "high", "opened"}
    assert len(valid) == 1
    assert not train & valid
    assert not corpus.research_data
