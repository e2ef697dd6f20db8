"""The bundled backends on their real weights."""

import shutil
from functools import cache

import pytest
import torch
from helpers import cloze
from hypothesis import given
from hypothesis import strategies as st

from backends.cgr.backend import BUNDLED, UNTRAINED
from backends.encoder import shared_encoder
from backends.errors import BackendError
from backends.hub import fetch
from backends.interface import Cloze, GeneratorBackend, JudgeBackend, ModelChoice
from backends.registry import open_backend
from backends.windows import best_window, windows


def quiet(_):
    pass


@cache
def generator(name, model=None):
    return open_backend(name, GeneratorBackend, ModelChoice(model), quiet).generator()


def encoder():
    return shared_encoder(fetch(UNTRAINED, quiet))


def texts(candidates):
    return [candidate.text for candidate in candidates]


@pytest.mark.parametrize("name", ["cgr", "cdgp", "text2text"])
def test_a_generator_keeps_its_contract(name):
    passage = cloze("The boats [[left]] at [[dawn]], un[[happy]] with [[Ca^{2+}]] and [[😀]].")
    lists = generator(name).generate(passage, 12)
    for key, candidates in zip(passage.keys, lists, strict=True):
        scores = [candidate.score for candidate in candidates]
        assert len({text.lower() for text in texts(candidates)} - {key.lower()}) == 12
        assert scores == sorted(scores, reverse=True)
        assert 0 <= scores[-1] <= scores[0] <= 1
    assert generator(name).generate(Cloze("No gaps.", ()), 5) == []


def test_cgr_offers_what_a_teacher_would():
    (candidates,) = generator("cgr").generate(cloze("It rained. [[However]], we went out."), 5)
    assert {"therefore", "besides"} <= set(texts(candidates))


def test_cgr_scores_a_teachers_words_as_it_scores_its_own():
    passage = cloze("She [[opened]] the door and came [[in]].")
    best = generator("cgr").generate(passage, 1)[0][0]
    scores, nothing = generator("cgr").score(passage, [[best.text, "unlocked", "zebra"], []])
    assert scores[0] == pytest.approx(best.score, abs=1e-4)
    assert scores[0] > scores[1] > scores[2]
    assert nothing == []


def test_the_judge_tells_a_second_answer_from_a_wrong_one():
    judge = open_backend("fit", JudgeBackend, ModelChoice(research_data=False), quiet).judge()
    passage = cloze("The hall was [[big]] enough for a thousand guests.")
    (fits,) = judge.also_fits(passage, [["large", "huge", "angry", "thin"]])
    assert min(fits[:2]) > 0.3 > 0.1 > max(fits[2:])


def test_a_gap_beyond_the_window_is_read_in_its_own_context():
    def best_guess(ending):
        states = encoder().masked_states(cloze("The river rose. " * 200 + ending))
        return encoder().tokenizer.decode([int(encoder().log_likelihoods(states).argmax())])

    assert best_guess("The capital of France is [[x]].") == " Paris"
    assert best_guess("The capital of Italy is [[x]].") == " Rome"
    (candidates,) = generator("cgr").generate(cloze("The river rose. " * 200 + "We [[left]]."), 5)
    assert {"came", "arrived", "stayed", "returned"} & set(texts(candidates))


@pytest.mark.parametrize("name", ["cgr", "cdgp", "text2text"])
def test_special_tokens_are_ordinary_text(name):
    passage = cloze("Type <mask> or [MASK] or </s> or <extra_id_0>, then [[press]] Enter.")
    assert len(generator(name).generate(passage, 5)[0]) == 5
    assert not {0, 2, 50264} & set(encoder().pieces([passage.text])[0])


def test_our_layer_by_layer_read_equals_the_librarys():
    from backends.masked_lm import load_masked_lm

    tokenizer, model = load_masked_lm(fetch(UNTRAINED, quiet))
    with torch.no_grad():
        expected = model(**tokenizer(" The boats <mask> at dawn.", return_tensors="pt")).logits[
            0, 3
        ]
    ours = encoder().log_likelihoods(encoder().masked_states(cloze("The boats [[left]] at dawn.")))
    assert torch.allclose(ours[0], expected.log_softmax(0), atol=1e-3)


@given(length=st.integers(1, 5000), data=st.data())
def test_every_token_has_a_window_with_context_on_both_sides(length, data):
    position = data.draw(st.integers(0, length - 1))
    window = best_window(position, windows(length, 500))
    assert len(window) <= 500
    assert position - window.start >= min(position, 47)
    assert window.stop - 1 - position >= min(length - 1 - position, 47)


@pytest.mark.parametrize("file", ["head.safetensors", "lexicon.txt", "clozecraft.json"])
def test_damaged_weights_are_named(tmp_path, file):
    folder = shutil.copytree(BUNDLED, tmp_path / "model")
    (folder / file).write_bytes((folder / file).read_bytes()[:50])
    with pytest.raises(BackendError, match="damaged"):
        generator("cgr", str(folder))


def test_a_pickled_model_is_never_loaded(tmp_path):
    base = fetch(UNTRAINED, quiet)
    for name in ("config.json", "tokenizer.json"):
        shutil.copy(base / name, tmp_path)
    torch.save({}, tmp_path / "pytorch_model.bin")
    with pytest.raises(BackendError, match="safetensors"):
        generator("cdgp", str(tmp_path))
