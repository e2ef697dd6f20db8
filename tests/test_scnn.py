"""The S-CNN-BiLSTM ranker, its training and the pipeline that pools it with generators."""

import json
from pathlib import Path

import pytest
import torch
from helpers import FAKE, cloze, exam_of, run_app, write

from backends.errors import BackendError
from backends.interface import ModelChoice, RankerBackend
from backends.registry import open_backend
from backends.scnn.design import Design
from backends.scnn.layers import Matching
from backends.scnn.model import new_network
from backends.scnn.questions import Question, questions
from backends.scnn.vector_file import read_vectors
from clozecraft.authoring.author import Author
from clozecraft.authoring.engine import Engine
from clozecraft.settings import Settings
from training import evaluate, finetune
from training.data.race import read_race
from training.metrics import ranking_scores

SHORT = Question(("boats", "_", "at", "dawn"), ("left",), ("the", "sea", "was", "calm"))
LONG = Question(("a", "storm") * 9, ("carbon", "dioxide", "gas"), ("wind", "and", "rain") * 30)
GROUPS = ["iron gold tin lead", "oak elm ash pine", "cod eel carp pike", "red blue pink grey"]


def network(**design):
    torch.manual_seed(0)
    return new_network(Design(hidden=16, **design), print).eval().requires_grad_(False)


@pytest.fixture
def vectors(monkeypatch):
    monkeypatch.setenv("CLOZECRAFT_CACHE", "cache")
    torch.manual_seed(0)
    rows = (f"{w} {' '.join(map(str, torch.randn(8).tolist()))}" for w in " ".join(GROUPS).split())
    return write("vectors.vec", "16 8\n" + "\n".join(rows))


@pytest.mark.parametrize(
    "design",
    [
        {},
        {"pooling": "last"},
        *({"architecture": name} for name in ("cnn", "bilstm", "cnn-bilstm", "distance")),
        {"contextual": True},
        {"architecture": "bert"},
    ],
    ids=str,
)
def test_padding_and_batch_order_change_no_score(design):
    model, words = network(**design), [("sank",), ("set", "off")]
    alone = model([SHORT], [words])[0]
    padded = model([LONG, SHORT], [[("a", "b") * 6, (), ("c",)], words[::-1]])[1, :2].flip(0)
    torch.testing.assert_close(
        alone, padded, atol=2e-3 if design.get("contextual") else 1e-4, rtol=0
    )


@pytest.mark.parametrize(
    "change", [{"stem": ("rain", "_")}, {"key": ("ate",)}, {"support": ("no",)}, {"support": ()}]
)
def test_each_channel_affects_the_score(change):
    model = network()
    scores = model([SHORT, SHORT._replace(**change)], [[("sank",), ("broke",)]] * 2)
    assert abs(scores[0, 0] - scores[1, 0]) > 1e-4
    assert abs(scores[0, 0] - scores[0, 1]) > 1e-4


def test_the_matrix_is_convolved_in_both_directions_and_max_pooled():
    torch.manual_seed(0)
    matching, similarity = Matching(), torch.rand(2, 4, 5)
    across, down = matching.filters[:, :, None, None].detach()
    maps = [
        torch.nn.functional.conv2d(-similarity[:, None], filters, padding="same")
        for filters in (across, down.mT)
    ]
    expected = torch.cat(maps, dim=1).amax((2, 3))
    torch.testing.assert_close(matching(similarity, similarity > -1).detach(), expected)


def test_a_question_has_its_stem_and_the_passage_as_support():
    (alone,) = questions(cloze("What do plants take in? [[Water]]."))
    assert alone == Question(("What", "do", "plants", "take", "in", "_"), ("water",), ())
    far = "Chlorophyll is green. " + "It is so. " * 100 + "Leaves hold [[chlorophyll]]."
    assert questions(cloze(far))[0].support[0] == "Chlorophyll"


def test_a_small_bank_is_overfitted_with_a_vector_file(vectors):
    rows = [
        {"stem": f"Sample {n} is _____.", "answer": key, "distractors": sorted(set(group) - {key})}
        for group in map(str.split, GROUPS)
        for key in group
        for n in range(4)
    ]
    write("bank.jsonl", "\n".join(map(json.dumps, rows)))
    flags = ["--embeddings", vectors, "--negatives", "random", "--hidden", 32, "--epochs", 40]
    flags += ["--learning-rate", 0.01, "--batch", 8]
    run_app(finetune.app, "scnn", "--data", "bank.jsonl", *flags, "-o", "m")
    backend = open_backend("scnn", RankerBackend, ModelChoice("m", research_data=False), print)
    others = sorted(set(" ".join(GROUPS).split()) - {"oak"})
    (scores,) = backend.ranker().score(cloze("Sample 1 is [[oak]]."), [others])
    assert {word for _, word in sorted(zip(scores, others, strict=True))[-3:]} == {
        "elm",
        "ash",
        "pine",
    }


def test_race_trains_and_is_scored_under_both_protocols():
    for split in ("train", "dev", "test"):
        (folder := Path("RACE", split, "high")).mkdir(parents=True)
        options = [group.split() for group in GROUPS] + [["a", "all of the above", "b", "c"]]
        asked = {"questions": ["It is  _  ."] * 5, "options": options, "answers": list("ABCDB")}
        write(folder / "1.txt", json.dumps(asked | {"article": "Tin is soft.", "id": split}))
    first, *rest = read_race(Path("RACE"))["valid"]
    assert (first.supported.text, len(rest)) == ("Tin is soft.\nIt is iron.", 3)
    run_app(finetune.app, "scnn", "--race", "RACE", "--hidden", 8, "--epochs", 2, "-o", "m")
    flags = ["--race", "RACE", "--pool", "--ranker-model", "m", "--json"]
    figures = json.loads(run_app(evaluate.app, *flags).stdout)
    assert [own["Recall of the list"] for own in figures.values()] == [100, 100]


def test_ranking_metrics_on_a_worked_example():
    scores = ranking_scores(["x", "a", "y", "B"], ["a", "b", "c"])
    expected = {"P@3": 1 / 3, "MAP@10": 1 / 3, "NDCG@10": 0.498, "MRR": 0.5}
    assert scores == pytest.approx(expected | {"Recall of the list": 2 / 3}, abs=1e-3)


def test_a_vector_file_as_people_save_it_and_a_bad_one(vectors):
    Path("glove.txt").write_bytes(b"\xef\xbb\xbfcat 1 2\r\n\r\nat home 3 4 \r\n")
    index, table = read_vectors(Path("glove.txt"))
    assert (index, table.tolist()) == ({"cat": 0, "at home": 1}, [[1, 2], [3, 4]])
    with pytest.raises(BackendError, match="line 2"):
        read_vectors(write("bad.txt", "cat 1 2\ndog one 2"))


def test_the_research_ranker_orders_a_teachers_glossary(cli):
    glossary = write("terms.txt", "1. ribosomes: make proteins\n2. Tuesday\n3. vacuoles\n4. run")
    text = "Plant cells trap light in their [[chloroplasts|nuclei|zebras]]."
    flags = ["--ranker", "scnn", "--research-data", "--glossary", glossary, "--json"]
    (gap,) = json.loads(cli("suggest", text, *flags).out)
    assert {word["text"] for word in gap["candidates"][:2]} == {"ribosomes", "vacuoles"}
    assert [word["text"] for word in gap["own"]] == ["nuclei", "zebras"]


@pytest.mark.parametrize(
    ("marked", "tempting"),
    [
        ("Last year she [[said]] that she was tired.", ["told", "spoke"]),
        ("Plant cells trap light in their [[chloroplasts]].", ["ribosomes", "vacuoles"]),
    ],
)
def test_the_free_ranker_puts_words_of_the_keys_kind_first(marked, tempting):
    ranker = open_backend("scnn", RankerBackend, ModelChoice(), print).ranker()
    (scores,) = ranker.score(cloze(marked), [[*tempting, "Tuesday", "run"]])
    assert min(scores[:2]) > 10 * max(scores[2:])


def test_pooled_generators_each_bring_candidates_and_a_ranker_reorders_them():
    def best(backend, ranker=None):
        pipeline = Engine(Settings(backend, ranker, judge="fake", rater=None)).pipeline
        return [word.text for word in pipeline.ranked(cloze("We [[left]]."), 2)[0]]

    assert set(best("fake+backwards")) <= {*best("fake"), *best("backwards")}
    assert best("fake+backwards") not in (best("fake"), best("backwards"))
    assert set(best("backwards", "fake")) == {"vanished", "returned"}


def test_words_that_are_asked_about_never_become_candidates():
    exam = exam_of("We [[left|hesitated]].")
    (advice,) = Author(FAKE).advise(exam, exam.passages[0], listed=10).values()
    assert [word.text for word in advice.own] == ["hesitated"]
    assert "hesitated" not in [word.text for word in advice.candidates]
