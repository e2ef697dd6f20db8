import gzip
import json
import tarfile
from dataclasses import replace
from pathlib import Path

import pytest
import torch
from helpers import cloze, run_app, write

from backends.cgr.backend import UNTRAINED
from backends.encoder.model import shared_encoder
from backends.errors import ClozecraftError
from backends.hub import fetch
from backends.interface import (
    Cloze,
    GeneratorBackend,
    JudgeBackend,
    ModelChoice,
    RaterBackend,
    Span,
)
from backends.registry import open_backend
from backends.text2text.prompts import Prompt
from training import epochs, evaluate, finetune, lexicon
from training import head as head_training
from training.checkpoint import save_checkpoint
from training.data.cloth import read_cloth
from training.data.corpus import read_corpus
from training.data.items import Item
from training.data.substitutes import read_coinco
from training.metrics import area_under_curve, gap_scores
from training.networks import Head
from training.recipes.text2text.candidates import candidates
from training.recipes.text2text.folds import fold_of
from training.schedule import Schedule

ARTICLE = "The boats  _  at dawn,with a(n)  _  cook. They  set off  fast and7 _ ."
OPTIONS = [
    ["sank", "left", "broke", "slept"],
    ["old", "tall", "red", "thin"],
    ["won", "lost", "ate", "sang"],
]
COINCO = """<document><sent MASCfile="f" MASCsentID="1"><precontext>Hello.</precontext>
<targetsentence>The ships left.</targetsentence><tokens>
<token wordform="The" posMASC="XXX"/>
<token wordform="ships" posMASC="NNS" problematic="no"><substitutions><subst lemma="vessel"/>
<subst lemma="boat"/></substitutions></token>
<token wordform="left" posMASC="VBD" problematic="no"><substitutions><subst lemma="go away"/>
<subst lemma="depart"/></substitutions></token></tokens></sent></document>"""


def write_json(path, record):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(record))


@pytest.fixture
def cloth(tmp_path):
    record = {"article": ARTICLE, "options": OPTIONS, "answers": ["B", "A", "A"]}
    for split in ("train", "valid", "test"):
        for number in range(3):
            write_json(tmp_path / "CLOTH" / split / "high" / f"{split}{number}.json", record)
    return tmp_path / "CLOTH"


def test_cloth_is_read_from_an_archive_with_its_spacing_evened_out(cloth):
    with tarfile.open("cloth.tar.xz", "w:xz") as archive:
        archive.add(cloth, "CLOTH")
    splits = read_cloth(Path("cloth.tar.xz"))
    item = splits["train"][0]
    assert splits == read_cloth(cloth)
    assert item.cloze.text == "The boats left at dawn, with an old cook. They set off fast and won."
    assert item.cloze.keys == ["left", "old", "won"]
    assert (item.words[0], item.phrases) == (("sank", "broke", "slept"), ("set off",))


def test_a_bad_record_is_named(cloth):
    write_json(cloth / "train" / "bad.json", {"article": "No gap.", "options": OPTIONS})
    with pytest.raises(ClozecraftError, match=r"bad\.json"):
        read_cloth(cloth)


def test_twins_of_test_items_are_not_trained_on():
    def question(stem, key):
        wrong = {"distractor1": "heat", "distractor2": "cord", "distractor3": "all of the above"}
        return {"question": stem, "correct_answer": key, **wrong}

    test = {
        "sentence": "**blank** causes rocks to roll",
        "answer": "gravity",
        "distractors": ["ice"],
    }
    write_json(Path("mcq/test.json"), [test])
    write_json(Path("mcq/train.json"), [test | {"sentence": "The moon has weak **blank**"}] * 2)
    twin = question("What causes loose rocks to roll downhill?", "force of gravity")
    write_json(Path("sciq/train.json"), [twin, question("What do plants take in?", "water")])
    write_json(Path("sciq/valid.json"), [twin])
    corpus = read_corpus({"mcq": Path("mcq"), "sciq": Path("sciq")})
    assert corpus.gaps == {"mcq train": 1, "mcq valid": 1, "sciq train": 1, "sciq valid": 0}
    assert corpus.train[1].cloze.text == "What do plants take in? water."
    assert corpus.train[1].words == (("heat", "cord"),)


def test_substitutes_are_inflected_like_their_target():
    Path("coinco.xml").write_text(COINCO)
    (item,) = read_coinco(Path("coinco.xml"))
    assert item.cloze.keys == ["ships", "left"]
    assert item.words == (("vessels", "boats"), ("went away", "departed"))
    assert read_coinco(Path("coinco.xml"), frozenset(["f:1"])) == []


def test_metrics_on_a_worked_example():
    scores = gap_scores(["x", "Sank", "sank", "broke"], ["sank", "broke", "slept"])
    expected = {"P@1": 0, "R@1": 0, "F1@3": 1 / 3, "MRR@10": 0.5, "NDCG@3": 0.296}
    expected["CDGP's NDCG@3"] = 0.5
    assert scores == pytest.approx(expected, abs=1e-3)
    assert area_under_curve([0.1, 0.4, 0.35, 0.8], [False, False, True, True]) == 0.75


def test_published_outputs_are_scored():
    records = [{"distractors": ["a", "b", "c"], "generations": list(g)} for g in ("abx", "xyz")]
    Path("out.json.gz").write_bytes(gzip.compress(json.dumps(records).encode()))
    figures = json.loads(run_app(evaluate.app, "--outputs", "out.json.gz", "--json").stdout)
    assert (figures["out.json.gz"]["P@1"], figures["out.json.gz"]["F1@3"]) == (50, 33.33)


@pytest.fixture
def small_lexicon(monkeypatch):
    """Every epoch and the index go through the whole lexicon."""
    words, verbs = lexicon.common_words()[:1000], list(lexicon._phrasal_verbs())[:50]
    monkeypatch.setattr(lexicon, "common_words", lambda: words)
    monkeypatch.setattr(lexicon, "_phrasal_verbs", lambda: verbs)


def test_a_folds_candidates_owe_nothing_to_its_own_distractors(small_lexicon, tmp_path):
    asked = [Item(f"{n}", cloze(f"Ship {n} [[left]] at dawn."), ((),)) for n in range(12)]
    own = ("capsized", "dawdled")
    items = [replace(item, words=((own[fold_of(item, 2)], "stayed"),)) for item in asked]
    found = candidates(Prompt(candidates=48), items, True, tmp_path, folds=2)
    for item, (words,) in zip(items, found, strict=True):
        assert set(own) & set(words) == set(own) - set(item.words[0])
    assert len(list(tmp_path.glob("fold-*.json"))) == 2


def test_folds_need_a_model_that_can_be_fitted_again():
    with pytest.raises(ClozecraftError, match="--folds needs"):
        run_app(finetune.app, "text2text", "--corpus", "-k", 5, "--folds", 3, "-o", "model")


def test_the_cgr_recipe_learns_and_its_model_loads(cloth, small_lexicon):
    run_app(finetune.app, "cgr", "--cloth", cloth, "--epochs", 15, "-o", "model")
    figures = json.loads(
        run_app(evaluate.app, "--cloth", cloth, "--model", "model", "--json").stdout
    )
    assert figures["cloth test"]["F1@3"] > 80
    with pytest.raises(ClozecraftError, match="already exists"):
        run_app(finetune.app, "cgr", "--cloth", cloth, "-o", "model")
    with pytest.raises(ClozecraftError, match="non-commercial"):
        open_backend("cgr", GeneratorBackend, ModelChoice("model", research_data=False), print)


def test_the_bundled_model_learns_a_teachers_own_words_and_keeps_the_rest():
    marked = "Sample {} holds a [[zymogen|apoenzyme|holo enzyme|ribozyme]]."
    write("bank.txt", " ".join(map(marked.format, range(16))))
    assert (
        "After"
        in run_app(finetune.app, "cgr", "--data", "bank.txt", "--epochs", 2, "-o", "m").stderr
    )
    backend = open_backend("cgr", GeneratorBackend, ModelChoice("m"), print)
    new, old = backend.generator().generate(cloze("It is a [[zymogen]]. [[However]], it works."), 3)
    assert {word.text for word in new} == {"apoenzyme", "holo enzyme", "ribozyme"}
    assert {"therefore", "although", "despite"} & {word.text for word in old}
    assert not backend.uses_research_data()


def test_the_cdgp_recipe_learns_on_any_masked_model(cloth):
    from transformers import BertConfig, BertForMaskedLM, BertTokenizer

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *(w for gap in OPTIONS for w in gap)]
    BertTokenizer(vocab={word: n for n, word in enumerate(words)}).save_pretrained("tiny")
    torch.manual_seed(0)
    size = {"hidden_size": 48, "intermediate_size": 48, "num_hidden_layers": 1}
    BertForMaskedLM(BertConfig(vocab_size=len(words), **size)).save_pretrained("tiny")
    flags = ["--epochs", 80, "--learning-rate", 0.01]
    run_app(finetune.app, "cdgp", "--cloth", cloth, "--base", "tiny", *flags, "-o", "model")
    figures = json.loads(
        run_app(evaluate.app, "--cloth", cloth, "--model", "model", "--json").stdout
    )
    assert figures["cloth test"]["F1@3"] > 80


def test_the_fit_recipe_learns_and_its_model_loads():
    Path("coinco.xml").write_text(COINCO)
    votes = {"large": ["TRUE"] * 3, "fat": ["FALSE"] * 3}
    swords = {
        "contexts": {"c": {"context": "A big hall.", "extra": {"coinco_ids": []}}},
        "targets": {"t": {"context_id": "c", "target": "big", "offset": 2, "pos": "ADJ"}},
        "substitutes": {word: {"target_id": "t", "substitute": word} for word in votes},
        "substitute_labels": votes,
    }
    write_json(Path("swords.json"), swords)
    run_app(finetune.app, "fit", "--coinco", "coinco.xml", "--swords", "swords.json", "-o", "model")
    judge = open_backend("fit", JudgeBackend, ModelChoice("model", False), print).judge()
    ((large, fat),) = judge.also_fits(Cloze("A big hall.", (Span(2, 5),)), [list(votes)])
    assert large > fat


def test_the_gaps_recipe_learns_and_its_model_loads(cloth):
    run_app(finetune.app, "gaps", "--cloth", cloth, "--epochs", 30, "-o", "model")
    rater = open_backend("gaps", RaterBackend, ModelChoice("model"), print).rater()
    boats, left = rater.rate(
        "The boats left at dawn, with an old cook.", [Span(4, 9), Span(10, 14)]
    )
    assert left > 0.5 > boats


def test_a_killed_run_resumes_to_the_same_weights(cloth, tmp_path, monkeypatch):
    encoder = shared_encoder(fetch(UNTRAINED, print))
    items = read_cloth(cloth)["train"][:1]
    words = [word for gap in OPTIONS for word in gap]
    states = torch.from_numpy(encoder.as_written(items[0].cloze))
    examples = head_training.Examples(encoder.pieces, words, items, states)
    saved = []

    def trained(work, stop_after=None):
        def save_then_stop(*arguments):
            save_checkpoint(*arguments)
            if "last" in arguments[0].name:
                saved.append(len(arguments[-1]) - 1)
                if saved[-1] == stop_after:
                    raise KeyboardInterrupt

        monkeypatch.setattr(epochs, "save_checkpoint", save_then_stop)
        torch.manual_seed(0)
        head = Head(encoder.width, 16, 0.2)
        head_training.train_head(head, examples, torch.arange(12), Schedule(4, 768, 2e-3), work)
        return head.state_dict()

    with pytest.raises(KeyboardInterrupt):
        trained(tmp_path, stop_after=2)
    resumed = trained(tmp_path)
    assert saved == [0, 1, 2, 3, 4]
    torch.testing.assert_close(resumed, trained(cloth))
