"""torch itself stands in for a bad card: one device cannot be opened, and one gives no results."""

import sys

import numpy as np
import pytest
from helpers import cloze

from backends.cgr.backend import UNTRAINED
from backends.encoder import device
from backends.encoder.model import Encoder, shared_encoder
from backends.errors import BackendError
from backends.fallback import GPU_FAILED, Fallback
from backends.hub import fetch
from backends.interface import GeneratorBackend, ModelChoice, RankerBackend
from backends.registry import open_backend

torch = pytest.importorskip("torch")
AT_THE_START, MIDWAY = "cuda:99", "meta"
pytestmark = pytest.mark.filterwarnings("ignore:.*to a meta parameter")
PASSAGE = cloze("The boats [[left]] at dawn.")


@pytest.mark.parametrize("card", [AT_THE_START, MIDWAY])
def test_the_encoder_goes_on_on_the_cpu(monkeypatch, card):
    source, told = fetch(UNTRAINED, print), []
    expected = shared_encoder(source).states(PASSAGE)
    monkeypatch.setattr("backends.encoder.model.gpu", lambda: card)
    monkeypatch.setattr("backends.encoder.model._WORTH_A_GPU", 0)
    np.testing.assert_array_equal(Encoder(source, told.append).states(PASSAGE), expected)
    assert told == [GPU_FAILED]


@pytest.mark.parametrize("card", [AT_THE_START, MIDWAY])
def test_text2text_and_the_ranker_go_on_on_the_cpu(monkeypatch, card):
    told = []
    monkeypatch.setattr("backends.text2text.backend.torch_gpu", lambda: card)
    monkeypatch.setattr("backends.scnn.backend.gpu", lambda: card)
    generator = open_backend("text2text", GeneratorBackend, ModelChoice(), told.append).generator()
    ranker = open_backend("scnn", RankerBackend, ModelChoice(), told.append).ranker()
    assert len(generator.generate(PASSAGE, 3)[0]) == 3
    assert 0 < ranker.score(PASSAGE, [["sank"]])[0][0] < 1
    assert told.count(GPU_FAILED) == 2


def test_a_card_that_cannot_do_a_sum_is_no_gpu(monkeypatch):
    for found, expected in (("meta", None), ("cpu", "cpu")):
        card = torch.device(found)
        monkeypatch.setattr(torch.accelerator, "current_accelerator", lambda c=card, **_: c)
        assert device.torch_gpu.__wrapped__() == expected
    monkeypatch.setitem(sys.modules, "torch", None)
    assert device.torch_gpu.__wrapped__() is None


def test_a_failed_gpu_is_not_tried_again_and_the_models_own_error_is_raised():
    tried = []

    def work(model):
        tried.append(model)
        raise BackendError(f"damaged, on the {model}")

    fallback = Fallback(str, "card", print)
    for _ in range(2):
        with pytest.raises(BackendError, match="on the cpu"):
            fallback.run(work)
    assert tried == ["card", "cpu", "cpu"]
