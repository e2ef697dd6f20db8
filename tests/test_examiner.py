"""The default model, its corpus and its recipe."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
import torch
from helpers import cloze, run_app, write

from backends import registry
from backends.cgr.backend import UNTRAINED
from backends.examiner.features import Described
from backends.examiner.forms import Form, form_of_key, in_form, lemma_as
from backends.examiner.network import Panel
from backends.examiner.pairs import UNKNOWN, Column, Pairs
from backends.interface import GeneratorBackend, JudgeBackend, ModelChoice
from backends.language.english.words import tags
from training import finetune
from training.data.labelled import CORPUS, read_labelled, read_lists, read_splits
from training.networks import weights_of
from training.recipes.examiner import recipe
from training.recipes.examiner.counting import Counts, new_vocabulary
from training.recipes.examiner.network import Member, batch_of

BUNDLED_BACKENDS = ["cgr", "text2text", "scnn", "gaps", "fit"]


def best(marked, top=8, model=None):
    backend = registry.open_backend("cgr", GeneratorBackend, ModelChoice(model), print)
    return [word.text for word in backend.generator().generate(cloze(marked), top)[0]]


@pytest.mark.parametrize("name", BUNDLED_BACKENDS)
def test_research_weights_are_used_only_when_asked_for(name):
    def terms(asked):
        choice = ModelChoice(research_data=asked)
        return registry.backend_class(name)(choice, print).uses_research_data()

    assert [terms(None), terms(False), terms(True)] == [False, False, name != "fit"]


@pytest.mark.parametrize(
    ("marked", "expected"),
    [
        ("Last year she [[said]] that she was tired.", {"told", "spoke"}),
        ("She has often [[said]] that she is tired.", {"told", "spoken"}),
        ("The boats [[left]] at dawn.", {"stayed", "remained"}),
        ("He [[runs]] a small shop in town.", {"leads", "drives"}),
        ("The [[leaves]] turn red in autumn.", {"petals", "branches"}),
        ("He [[gave up]] smoking last year.", {"gave in", "gave out"}),
    ],
)
def test_candidates_have_the_keys_sense_and_form(marked, expected):
    assert expected <= set(best(marked, 12))


def test_a_name_gets_names():
    assert all(word[0].isupper() for word in best("The capital of France is [[Paris]].", 5))


def test_a_near_synonym_that_fails_the_phrase_is_not_taken_for_right():
    judge = registry.open_backend("fit", JudgeBackend, ModelChoice(), print).judge()
    passage = cloze("The match was called off because of [[heavy]] rain.")
    ((persistent, fat, big),) = judge.also_fits(passage, [["persistent", "fat", "big"]])
    assert persistent > 0.5 > 0.2 > max(fat, big)


def test_a_key_is_read_as_the_form_that_its_gap_takes():
    vocabulary = new_vocabulary(["get rid of"])

    def form(key, *voted):
        return form_of_key(key, tags(key), Counter(voted), vocabulary)

    assert form("leaves", "NNS") == Form("leaf", "NNS")
    assert form("leaves", "VBZ") == Form("leave", "VBZ")
    assert form("got rid of", "VBD") == Form("get rid of", "VBD")
    assert form("could") == Form("could", "")
    assert [in_form("give in", "VBN"), in_form("happy", "VBD")] == ["given in", None]
    assert lemma_as("given in", "VBN") == "give in"


def test_pairs_are_found_under_any_spelling_and_survive_saving(tmp_path):
    vocabulary = new_vocabulary(["color", "shade", "paint", "colour", "color"])
    counts = Counts(vocabulary)
    counts.add_list("colour", ["shade", "unheard", "paint"], Column.NOUN)
    counts.pairs().save(tmp_path)
    pairs = Pairs.load(tmp_path)
    color, shade, paint = map(pairs.vocabulary.number, ["Colour", "shade", "paint"])
    assert pairs.vocabulary.words[color] == "color"
    rows = pairs.between(color, np.array([shade, paint, UNKNOWN, color]))
    assert rows[:, Column.NOUN].tolist() == [16, 14, 0, 0]
    assert not pairs.between(shade, np.array([color, UNKNOWN])).any()


def test_the_panel_in_numpy_equals_the_one_that_is_trained():
    torch.manual_seed(0)
    members = torch.nn.ModuleList(Member(5, 12, 6) for _ in range(2)).eval().requires_grad_(False)
    random = np.random.default_rng(0)
    shapes = (12, 6, (3, 6), (3, 5))
    described = Described(*(4 * random.standard_normal(shape, np.float32) for shape in shapes))
    logits = torch.stack([member(*batch_of([described])) for member in members])
    expected = torch.cat([logits[..., :3].softmax(2), logits[..., 3:].sigmoid()], dim=2).mean(0)
    found = np.column_stack(Panel(weights_of(members))(described))
    np.testing.assert_allclose(found, expected, atol=5e-3)


def test_the_corpus_is_well_formed_and_no_text_is_on_both_sides():
    for file in CORPUS.glob("*.jsonl"):
        records = map(json.loads, file.read_bytes().splitlines())
        for record, passage in zip(records, read_labelled(file), strict=True):
            assert passage.cloze.keys == [gap["key"] for gap in record["gaps"]]
            assert not any({*gap.written} & {*gap.having("right")} for gap in passage.gaps)
    train, valid = ({p.cloze.text for p in side} for side in read_splits(CORPUS).values())
    assert valid and not train & valid
    assert all(sense.headword not in sense.words for sense in read_lists(CORPUS))


def test_the_recipe_learns_a_generator_and_a_judge(monkeypatch):
    monkeypatch.setattr(recipe, "common_words", lambda: ["zebra", "window"])
    monkeypatch.setattr(recipe, "names_in", lambda pieces: {})
    Path("corpus").mkdir()
    write("corpus/lists.txt", "say|v|they say so|state,tell,speak\n")
    write("corpus/families.txt", "physics|units|volt;watt;ohm\n")
    labels = {"right": ["stated"], "tempting": ["told", "spoke"], "easy": ["zebra"]}
    gap = {"start": 4, "end": 8, "written": ["told"], **labels}
    lines = (json.dumps({"text": f"She said that she was {n}.", "gaps": [gap]}) for n in range(12))
    write("corpus/all.jsonl", "\n".join(lines))
    flags = ["--corpus-folder", "corpus", "--base", UNTRAINED, "--epochs", 40]
    run_app(finetune.app, "examiner", *flags, "-o", "model")
    assert best("She [[said]] that she was old.", 1, "model") == ["told"]
    judge = registry.open_backend("fit", JudgeBackend, ModelChoice("model"), print).judge()
    ((stated, told),) = judge.also_fits(
        cloze("She [[said]] that she was old."), [["stated", "told"]]
    )
    assert stated > 0.5 > told
