"""The bundled backends on their real weights."""

import shutil
from functools import cache

import numpy as np
import pytest
import torch
from helpers import cloze
from hypothesis import given
from hypothesis import strategies as st

from backends import networks
from backends.bundled import bundled
from backends.cgr.backend import UNTRAINED
from backends.encoder.model import Encoder, shared_encoder
from backends.encoder.windows import best_window, windows
from backends.errors import BackendError
from backends.evidence import read_gaps
from backends.hub import fetch
from backends.interface import GeneratorBackend, JudgeBackend, ModelChoice
from backends.registry import open_backend
from training import networks as trainable


def quiet(_):
    pass


@cache
def generator(name, model=None):
    return open_backend(name, GeneratorBackend, ModelChoice(model), quiet).generator()


def encoder():
    return shared_encoder(fetch(UNTRAINED, quiet))


def texts(candidates):
    return [candidate.text for candidate in candidates]


@pytest.mark.parametrize("research", [None, True])
def test_cgr_offers_what_a_teacher_would(research):
    model = generator("cgr", str(bundled("cgr", research)))
    (candidates,) = model.generate(cloze("It rained. [[However]], we went out."), 10)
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


@pytest.mark.parametrize(
    ("marked", "fits", "wrong"),
    [
        ("These drugs have been [[shown]] to play a role in asthma.", "seen", "taken"),
        ("One climber can [[spend]] $85,000 to climb Everest.", "waste", "kill"),
    ],
)
def test_the_judge_doubts_a_word_that_fits_with_another_meaning(marked, fits, wrong):
    judge = open_backend("fit", JudgeBackend, ModelChoice(), quiet).judge()
    ((doubted, trusted),) = judge.also_fits(cloze(marked), [[fits, wrong]])
    assert doubted > 3 * trusted


def test_a_gap_beyond_the_window_is_read_in_its_own_context():
    def best_guess(ending):
        (gap,) = read_gaps(encoder(), cloze("The river rose. " * 200 + ending))
        return encoder().pieces.tokenizer.decode([int(gap.log_likelihoods.argmax())])

    assert best_guess("The capital of France is [[x]].") == " Paris"
    assert best_guess("The capital of Italy is [[x]].") == " Rome"
    (candidates,) = generator("cgr").generate(cloze("The river rose. " * 200 + "We [[left]]."), 5)
    assert {"came", "arrived", "stayed", "returned"} & set(texts(candidates))


@pytest.mark.parametrize("name", ["cgr", "cdgp", "text2text"])
def test_special_tokens_are_ordinary_text(name):
    passage = cloze("Type <mask> or [MASK] or </s> or <extra_id_0>, then [[press]] Enter.")
    assert len(generator(name).generate(passage, 5)[0]) == 5
    assert not {0, 2, 50264} & set(encoder().pieces.of_passage(passage)[0])


def test_the_eight_bit_read_is_close_to_the_librarys_and_the_gpus_path_equals_it():
    from backends.encoder.gpu import TorchReader
    from backends.masked_lm import load_masked_lm

    tokenizer, model = load_masked_lm(fetch(UNTRAINED, quiet))
    with torch.no_grad():
        logits = model(**tokenizer(" The boats <mask> at dawn.", return_tensors="pt")).logits
    expected, passage = logits[0, 3].softmax(0).numpy(), cloze("The boats [[left]] at dawn.")
    exact = Encoder(encoder().source, quiet)
    on_gpu = TorchReader(exact.source, "cpu")
    exact._run = lambda work, tokens=0: work(on_gpu)
    for reading, tolerance in ((encoder(), 0.12), (exact, 0.01)):
        (gap,) = read_gaps(reading, passage)
        assert np.abs(np.exp(gap.log_likelihoods) - expected).sum() / 2 < tolerance


def test_the_key_never_leaks_into_the_masked_read():
    one, other = (next(read_gaps(encoder(), cloze(f"We [[{key}]] it."))) for key in ("ate", "sold"))
    np.testing.assert_allclose(one.log_likelihoods, other.log_likelihoods, atol=1e-4)
    assert not np.allclose(one.state, other.state, atol=0.1)


def test_the_networks_in_numpy_equal_those_that_are_trained():
    torch.manual_seed(0)
    head, scorer = trainable.Head(8, 6, 0.1).eval(), trainable.Scorer(5, 7).eval()
    words, states, rows = torch.randn(4, 20), torch.randn(4, 16), 9 * torch.randn(4, 5)
    ours = networks.Head(trainable.weights_of(head))
    with torch.no_grad():
        expected = head.logits(head.queries(states, head.word(words)), head.word(words))
        scores = scorer(rows)
    vectors = ours.word(words.numpy())
    found = ours.logits(ours.queries(states.numpy(), vectors), vectors)
    np.testing.assert_allclose(found, expected, atol=5e-3)
    found = networks.Scorer(trainable.weights_of(scorer))(rows.numpy())
    np.testing.assert_allclose(found, scores, atol=5e-3)


@given(length=st.integers(1, 5000), data=st.data())
def test_every_token_has_a_window_with_context_on_both_sides(length, data):
    position = data.draw(st.integers(0, length - 1))
    window = best_window(position, windows(length, 500))
    assert len(window) <= 500
    assert position - window.start >= min(position, 47)
    assert window.stop - 1 - position >= min(length - 1 - position, 47)


@pytest.mark.parametrize(
    ("research", "file"),
    [(True, file) for file in ("head.safetensors", "lexicon.txt", "clozecraft.json")]
    + [(None, file) for file in ("panel.safetensors", "pairs.safetensors", "words.txt")],
)
def test_damaged_weights_are_named(tmp_path, research, file):
    folder = shutil.copytree(bundled("cgr", research), tmp_path / "model")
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
