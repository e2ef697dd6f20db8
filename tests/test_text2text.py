"""The Text2Text backend's prompts and decoding, on real weights."""

from functools import cache

import pytest
import torch
from helpers import cloze

from backends.hub import fetch
from backends.interface import GeneratorBackend, ModelChoice
from backends.registry import open_backend
from backends.text2text.loading import load_checkpoint
from backends.text2text.network import Network, Output
from backends.text2text.prompts import Context, Prompt
from training.recipes.text2text.hardware import SMALL

PASSAGE = cloze("It was a_b. [[However]], we [[left]] early. It rained. Nobody came.")


@cache
def bundled(research_data=None, bits=None):
    choice = ModelChoice(bits=bits, research_data=research_data)
    return open_backend("text2text", GeneratorBackend, choice, print).generator()


@pytest.mark.parametrize(
    ("context", "last"),
    [
        ("sentence", "However, we _ early. answer: left candidates: c"),
        ("three", "It was a b. However, we _ early. It rained. answer: left candidates: c"),
        (
            "passage",
            "It was a b. (1) _, we (2) _ early. It rained. Nobody came. "
            "answer: (1) however (2) left candidates: (1) a (2) c",
        ),
    ],
)
def test_what_each_context_shows(context, last):
    questions = Prompt(context=context, candidates=1).questions(PASSAGE, [["a", "b"], ["c", "d"]])
    assert questions[-1].source == f"distractors: {last}"
    assert len(questions) == (1 if context == Context.PASSAGE else 2)


def test_outputs_that_share_an_input_score_as_the_library_scores_them():
    network = Network(*load_checkpoint(fetch(SMALL, print)))
    vocabulary = network.vocabulary
    sources = [vocabulary.source(text) for text in ("A short one.", "A much longer one than that.")]
    outputs = [
        Output(owner, vocabulary.opening, vocabulary.word(word))
        for owner, word in ((0, "gave up"), (1, "sank"), (1, "mitochondria"))
    ]
    with torch.no_grad():
        ours = network.log_probabilities(sources, outputs)
        for score, (owner, _, pieces) in zip(ours, outputs, strict=True):
            mean = network.model(torch.tensor([sources[owner]]), labels=torch.tensor([pieces])).loss
            assert score.item() == pytest.approx(-mean.item() * len(pieces), abs=1e-2)


def test_special_tokens_in_a_passage_stay_text():
    vocabulary = bundled().run(lambda model: model.network.vocabulary)
    assert not {vocabulary.end, vocabulary.pad, 32099} & set(
        vocabulary.pieces("</s><pad><extra_id_0>")
    )


def test_a_phrase_gets_phrases_and_a_teachers_word_a_score():
    passage = cloze("Plants take in [[carbon dioxide]] through their leaves.")
    (candidates,) = bundled(research_data=True).generate(passage, 10)
    assert any(" " in candidate.text for candidate in candidates)
    asked = [candidates[0].text, "zebra"]
    ((best, zebra),) = bundled(research_data=True).score(passage, [asked])
    assert best == pytest.approx(candidates[0].score, abs=1e-3)
    assert best > 10 * zebra


def test_the_free_weights_offer_words_of_the_keys_kind():
    passage = cloze("Last year she [[said]] that she was tired.")
    (candidates,) = bundled().generate(passage, 10)
    assert {"told", "spoke", "talked", "asked"} & {candidate.text for candidate in candidates}
    ((told, zebra),) = bundled().score(passage, [["told", "zebra"]])
    assert told > 10 * zebra


@pytest.mark.parametrize("bits", [4, 8])
def test_a_quantised_model_gives_much_the_same_words(bits):
    passage = cloze("We [[left]] early.")
    exact, rough = (
        {candidate.text for candidate in bundled(bits=size).generate(passage, 10)[0]}
        for size in (None, bits)
    )
    assert len(exact & rough) >= 6
