"""Pseudo KL: the generated options should tempt as unevenly as the teacher's do.

A frozen language model gives each word's likelihood in the gap. Normalised over the slots, the
teacher's words give one distribution. The other comes from the likelihood that the decoder
*expects* at each slot, over a pool of the teacher's words and its own best ones. Unlike the
generated words themselves, that expectation has a gradient.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor

from backends.language.spelling import fold
from backends.text2text.model import SLOTS, is_option
from backends.text2text.network import ANY_STOP, Network, Output
from backends.text2text.prompts import BLANK, Prompt, Target
from backends.text2text.search import best_options
from training.recipes.text2text.examples import Example, Gap


class Likelihoods:
    """How likely whole words are in a gap, asked as the model was in its pretraining."""

    def __init__(self, tokenizer: Any, model: Any) -> None:
        self._network = Network(tokenizer, model)
        self._is_bart = model.config.model_type == "bart"
        holes = ["<mask>"] if self._is_bart else ["<extra_id_0>", "<extra_id_1>"]
        self._holes = tokenizer.convert_tokens_to_ids(holes)

    @torch.no_grad()
    def __call__(self, gaps: Sequence[Gap], pools: Sequence[Sequence[str]]) -> Sequence[Tensor]:
        vocabulary = self._network.vocabulary
        sources, outputs = [], []
        for owner, (gap, pool) in enumerate(zip(gaps, pools, strict=True)):
            stem = Prompt().stem(gap.text, [gap.span], [BLANK])
            before, after = map(vocabulary.pieces, stem.split(BLANK))
            sources.append(vocabulary.framed([*before, self._holes[0], *after]))
            # BART rewrites the whole sentence, and T5 only what is missing.
            given = [*vocabulary.opening, *(before if self._is_bart else self._holes[:1])]
            end = [*after, vocabulary.end][0] if self._is_bart else self._holes[1]
            outputs += [Output(owner, given, [*vocabulary.word(word), end]) for word in pool]
        return self._network.log_probabilities(sources, outputs).split(list(map(len, pools)))


class Pool(NamedTuple):
    """The teacher's words come first."""

    slots: int
    outputs: list[Output]
    """Each word at each slot, or just once if the slots do not depend on each other."""
    likelihoods: Tensor


@torch.no_grad()
def pools(
    network: Network, likelihoods: Likelihoods, target: Target, examples: Sequence[Example]
) -> list[Pool]:
    """Each example asks about one gap."""
    vocabulary = network.vocabulary
    gaps = [example.gaps[0] for example in examples]

    def is_new(owner: int, word: str) -> bool:
        text, span, distractors = gaps[owner]
        return is_option(word, text[span.start : span.end], text, distractors)

    read = network.read([example.source for example in examples])
    given = dict.fromkeys(range(len(gaps)), vocabulary.opening)
    generated = best_options(network, read, given, SLOTS, is_new)
    teachers = [list({fold(word): word for word in gap.distractors}.values()) for gap in gaps]
    words = [[*own, *(word for word, _ in generated[n])] for n, own in enumerate(teachers)]
    result = []
    for own, pool, scores in zip(teachers, words, likelihoods(gaps, words), strict=True):
        outputs, written = [], vocabulary.opening
        for earlier in own if target == Target.ROW else own[:1]:
            outputs += [Output(0, written, [*vocabulary.word(word), ANY_STOP]) for word in pool]
            written = [*written, *vocabulary.word(earlier), vocabulary.next_word]
        result.append(Pool(len(own), outputs, scores))
    return result


def divergence(pool: Pool, log_probabilities: Tensor) -> Tensor:
    """KL(teacher's spread ‖ expected spread), given the decoder's scores of `pool.outputs`."""
    size = len(pool.likelihoods)
    taken = torch.ones(pool.slots, size, device=pool.likelihoods.device).tril(-1).bool()
    scores = log_probabilities.view(-1, size).expand(pool.slots, size)
    choices = scores.masked_fill(taken, -1e4).log_softmax(1)
    expected = (choices + pool.likelihoods).logsumexp(1).log_softmax(0)
    teachers = pool.likelihoods[: pool.slots].log_softmax(0)
    return (teachers.exp() * (teachers - expected)).sum()
