"""The backend `llm`, against a mock on this computer."""

import json
import socket
from pathlib import Path

import pytest
from helpers import HARBOUR, distractors, exam_of, write
from hypothesis import given
from hypothesis import strategies as st
from mock_llm import MockLlm, completion

from backends.errors import BackendError
from backends.llm import replies
from backends.llm.address import parse_address
from backends.llm.backend import LlmBackend
from clozecraft.exam import edits, storage
from clozecraft.text import one_line

TEXT = "The boats [[left]] at dawn. By noon the sky had [[turned|gone up]] black."
KEY = "sk-very-secret-0123"


@pytest.fixture
def using(llm):
    """The flags that leave everything to the mock."""
    return ["--backend", "llm", "--judge", "llm", "--rater", "none", f"--set=llm.address={llm.url}"]


@pytest.fixture
def generate(cli, using):
    def run(*more, text=TEXT):
        return cli("generate", write("a.txt", text), "-o", "e.cloze", *using, *more)

    return run


def saved():
    return storage.load(Path("e.cloze"))


def test_a_passage_takes_one_request_each_for_options_verdicts_and_feedback(llm, generate):
    llm.right = ["sank"]
    result = generate("--level", "C1")
    assert result.status == 0 and "drafted feedback for 6 options" in result.err
    assert distractors(saved()) == ["broke", "stayed", "jumped"]
    for option in (option for _, gap in saved().gaps() for option in gap.distractors):
        assert option.drafted and option.feedback == f"“{option.text}” does not fit."
    assert [request["model"] for request in llm.requests] == ["small"] * 3
    assert "level: C1" in llm.requests[0]["messages"][1]["content"]
    assert llm.keys == [None] * 3


def test_in_another_language_it_chooses_gaps_and_judges_unasked(llm, cli):
    llm.words, llm.right = "Trinken Kaufen Malen Werfen Suchen Hören".split(), ["Trinken"]
    text = (
        "Am Morgen ist es kalt. Es regnet seit Stunden. Die Kinder spielen gern in dem Garten, und "
        "ihre Eltern lesen auf der Bank eine Zeitung, während die Nachbarn leise miteinander reden."
    )
    flags = ["--backend", "llm", "--set", f"llm.address={llm.url}", "--gaps", 1]
    result = cli("generate", write("a.txt", text), "-o", "e.cloze", *flags)
    assert result.status == 0 and "English" not in result.err
    assert len(words := {*distractors(saved())}) == 3 and words < {*llm.words[1:]}
    assert "Language: de" in llm.requests[0]["messages"][1]["content"]


def test_check_asks_the_judge(llm, cli, using):
    llm.right = ["tall"]
    storage.save(exam_of(HARBOUR), Path("e.cloze"))
    found = json.loads(cli("check", "e.cloze", "--json", *using).out)
    assert [one["option"] for one in found if one["rule"] == "second-answer"] == ["tall"]


def test_many_gaps_are_asked_in_parts_and_a_named_model_serves_both_roles(llm, generate):
    llm.models = ["a", "b"]
    assert "several models. Name one with --set llm.model=NAME: a, b." in generate().err
    assert generate("--model", "b", "--set=llm.gaps=1", "--set=llm.feedback=false").status == 0
    assert [request["model"] for request in llm.requests] == ["b"] * 4
    assert not any(option.feedback for _, gap in saved().gaps() for option in gap.distractors)


def test_the_reply_is_untrusted(llm, generate):
    bad = [
        "LEFT",
        "<b>x</b>",
        "[[a|b]]",
        "\x1b[2Jran",
        "\ud800",
        "x" * 99,
        7,
        None,
        "www.a.example",
    ]
    llm.words = [*bad, "shit", "sank.", "sank", " broke\n", "stayed"]
    llm.line = "See http://a.example/{}"
    result = generate("--set=llm.candidates=20")
    assert result.status == 0 and "No feedback was drafted" in result.err
    assert distractors(saved()) == ["sank", "broke", "stayed"]


@given(st.lists(st.text(st.characters(), max_size=12)), st.sampled_from(["left", "Ca^{2+}"]))
def test_any_text_becomes_one_printable_line(said, key):
    for line in [*replies.options_in(said, key), *map(replies.feedback_in, said)]:
        assert one_line(line) == line != key


def test_thoughts_and_fences_around_the_json_are_passed_over(llm, cli, using):
    answer = '<think>{"1 left": ["no"]}</think>```json\n{"1 left": ["sank"]}\n```'
    llm.canned = lambda request: len(llm.requests) == 1 and completion(answer)
    (gap,) = json.loads(cli("suggest", "We [[left]] early.", "--json", *using).out)
    assert [word["text"] for word in gap["candidates"]] == ["sank"]


FAILURES = {
    "prose": (completion("Sure! Here you are."), "not answer in the form"),
    "other fields": (completion('{"a": ["b"]}'), "not answer in the form"),
    "deep": (completion('{"a":' * 100_000), "not answer in the form"),
    "no content": (completion(None), "not answer in the form"),
    "cut": (completion('{"1', finish_reason="length"), "ran out of room"),
    "page": (b"<html>", "as an OpenAI-compatible one"),
    "list": (b"[1]", "as an OpenAI-compatible one"),
    "huge": (b" " * 3_000_000, "more than 2 MB"),
    "short": ((b"{", 200, {"Content-Length": 9}), "broke off"),
    "model": ((b'{"error": {"message": "no\\u001b model"}}', 404), "404): “no model”"),
    "key": ((b"", 401), "wants a key"),
    "busy": ((b"", 503), "status 503"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_a_failure_is_named_and_replaces_nothing(llm, generate, failure):
    answer, message = FAILURES[failure]
    llm.canned = lambda request: answer
    storage.save(before := exam_of(HARBOUR), Path("e.cloze"))
    result = generate("--force")
    assert result.status == 1 and message in result.err and llm.url in result.err
    assert saved() == before


def test_a_word_without_a_verdict_does_not_pass_as_safe(llm, generate):
    llm.canned = lambda request: len(llm.requests) == 2 and completion('{"1.1 sank": "wrong"}')
    assert "not answer in the form" in generate().err and not Path("e.cloze").exists()


def test_finished_passages_outlive_the_server(llm, generate):
    llm.canned = lambda request: len(llm.requests) > 2 and (b"", 500)
    result = generate(write("b.txt", "They [[ran]] home."))
    assert result.status == 1 and "Stopped after 1 of 2" in result.err
    assert len(distractors(saved())) == 3


def test_an_absent_or_slow_server(llm, generate):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        result = generate(f"--set=llm.address=http://127.0.0.1:{deaf.getsockname()[1]}")
    assert result.status == 1 and "No language model answers at" in result.err
    llm.drips = True
    assert "did not answer in 0.2 seconds" in generate("--set=llm.timeout=0.2", "--model=a").err


def test_neither_a_proxy_nor_a_redirect_carries_the_text_elsewhere(llm, generate, monkeypatch):
    with MockLlm() as other:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url.removesuffix("/v1"))
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        llm.canned = lambda request: (b"", 307, {"Location": f"{other.url}/chat/completions"})
        assert "was not sent on" in generate().err
        assert llm.requests and not other.requests


def test_the_key_is_sent_but_never_shown_or_stored(llm, generate, cli, monkeypatch, tmp_path):
    monkeypatch.setenv("CLOZECRAFT_LLM_KEY", KEY + "\n")
    llm.words, llm.line = [KEY, *llm.words], f"You sent {KEY}."
    results = [generate(), cli("config"), cli("models")]
    assert results[0].status == 0 and set(llm.keys) == {f"Bearer {KEY}"}
    for status in (400, 401):
        llm.canned = lambda request, n=status: (json.dumps({"error": f"Bad: {KEY}"}).encode(), n)
        results.append(generate("--force"))
    monkeypatch.setenv("CLOZECRAFT_LLM_KEY", f"{KEY}\n{KEY}")
    results.append(generate("--force"))
    assert [result.status for result in results[3:]] == [1, 1, 1]
    assert KEY not in str(results)
    assert not any(KEY.encode() in p.read_bytes() for p in tmp_path.rglob("*") if p.is_file())


def test_addresses():
    assert parse_address(LlmBackend.Options.address).host == "127.0.0.1"
    for typed in ("http://[::1]:8080", " http://[::1]:8080/v1/chat/completions/"):
        assert str(parse_address(typed)) == "http://[::1]:8080/v1"
    for typed in ("", "localhost:80", "file:///a", "http://a:b", "http://a b", "http://u:secret@a"):
        with pytest.raises(BackendError, match=r"llm\.address") as refusal:
            parse_address(typed)
        assert "secret" not in str(refusal.value)


def test_a_draft_is_the_models_until_the_teacher_changes_it():
    exam = edits.fill(exam_of("We [[left]] early."), {"g1": ["sank", "broke", "grew"]})
    exam = edits.add_drafts(exam, {"g1": dict.fromkeys(["sank", "broke", "grew"], "No.")})
    exam = edits.set_feedback(exam, "g1", {"sank": "Mine.", "broke": "No."})
    assert edits.add_drafts(exam, {"g1": {"sank": "Other."}}) == exam
    exam = edits.fill(exam, {"g1": ["grew", "paid"]})
    lines = [(option.text, option.feedback) for option in exam.passages[0].gaps[0].distractors]
    assert lines == [("sank", "Mine."), ("grew", "No."), ("paid", "")]
    accepted = edits.set_also_right(exam, "g1", "grew", True)
    assert not accepted.passages[0].gaps[0].distractors[1].feedback
