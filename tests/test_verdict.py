"""What training says of its result, and what it learns from a teacher's review."""

import json
from pathlib import Path

import pytest
from helpers import exam_of, run_app

from clozecraft.exam import edits, storage
from training import finetune
from training.data.corpus import read_corpus
from training.verdict import too_little, verdict


@pytest.mark.parametrize(
    ("gains", "said"),
    [
        ([0.5] * 9, "too few questions to tell"),
        ([0.0] * 300, "too few questions to tell"),
        ([0.5, -0.4] * 20, "too few questions to tell"),
        ([0.5, 0.0] * 10, "better"),
        ([-0.5, -0.4, 0.1] * 10, "worse"),
    ],
)
def test_a_difference_counts_only_if_it_is_beyond_chance(gains, said):
    words = verdict([0.5] * len(gains), [0.5 + gain for gain in gains], "--model mine")
    assert words.startswith(f"Verdict: {said}.")
    assert ("--model mine" in words) == (said != "worse")


def test_only_little_data_is_warned_of():
    assert "will be too few" in too_little(2) and "may be too few" in too_little(20)
    assert not too_little(30)


def reviewed(rejected, accepted):
    exam = exam_of("It was a [[strong]] wind.", "We [[ate|sang|flew|hid]] lunch.")
    exam = edits.fill(exam, {"g1": ["thin", accepted, rejected]})
    exam = edits.set_also_right(edits.reject(exam, "g1", rejected), "g1", accepted, True)
    storage.save(edits.put_distractor(exam, "g1", "muscular"), path := Path("mine.cloze"))
    return path


def test_a_reviewed_gap_is_trained_on_with_the_teachers_word_first():
    corpus = read_corpus({}, [reviewed("hard", "high")])
    (item,) = corpus.train
    assert item.words == (("muscular", "thin"),)
    assert item.reviews == ((("thin",), ("hard",), ("high",)),)


def test_the_default_model_learns_what_was_swapped_rejected_and_accepted(cli):
    def listed(*flags):
        out = cli("suggest", "They felt a [[strong]] wind.", "--top", 200, "--json", *flags).out
        return {word["text"]: word for word in json.loads(out)[0]["candidates"]}

    before = listed()
    rejected, accepted, *_ = (word for word in before if word not in ("thin", "muscular"))
    log = run_app(finetune.app, "cgr", "--data", reviewed(rejected, accepted), "-o", "mine").stderr
    assert log.index("little data") < log.index("Saved") < log.index("Verdict: too few questions")
    after = listed("--model", "mine")
    assert rejected not in list(after)[:20]
    assert max(after, key=lambda word: after[word]["tempting"]) == "muscular"
    assert accepted not in after or after[accepted]["also_fits"] > 2 * before[accepted]["also_fits"]
