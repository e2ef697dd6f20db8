"""CDGP (Chiang, Wang and Fan 2022) on any masked language model, fine-tuned or not."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import cosine_similarity

from backends.interface import Candidate, Cloze, Generator, Ranker, Span
from backends.language.english.words import tags, zipf
from backends.language.sentences import context
from backends.language.spelling import fold, plain_typography
from backends.masked_lm import load_masked_lm

_PIECES_EACH_SIDE = 100
_PIECES_OF_KEY = 20
_MIN_POOL = 10


class Prompt(NamedTuple):
    ids: list[int]
    mask_at: int


def pieces(tokenizer: Any, text: str) -> list[int]:
    """A model's special tokens are ordinary text when a teacher types them."""
    plain = plain_typography(text)
    return tokenizer(plain, add_special_tokens=False, split_special_tokens=True)["input_ids"]


def prompt(tokenizer: Any, text: str, gap: Span) -> Prompt:
    """`stem with [MASK] [SEP] answer`, for training and inference alike."""
    start, end = context(text, gap, neighbours=1)
    before = pieces(tokenizer, text[start : gap.start].rstrip())[-_PIECES_EACH_SIDE:]
    after = pieces(tokenizer, text[gap.end : end].rstrip())[:_PIECES_EACH_SIDE]
    key = pieces(tokenizer, " " + text[gap.start : gap.end])[:_PIECES_OF_KEY]
    first, separator = tokenizer.cls_token_id, tokenizer.sep_token_id
    ids = [first, *before, tokenizer.mask_token_id, *after, separator, *key, separator]
    return Prompt(ids, 1 + len(before))


class Cdgp(Generator, Ranker):
    def __init__(self, folder: Path) -> None:
        self._tokenizer, self._model = load_masked_lm(folder)
        self._model.requires_grad_(False)
        embeddings = self._model.get_input_embeddings().weight
        self._embeddings, self._centre = embeddings, embeddings.mean(0)

    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        results = []
        for gap, key in zip(cloze.gaps, cloze.keys, strict=True):
            asked, confidence = self._fill(cloze.text, gap)
            words = self._pool(confidence, key, max(top, _MIN_POOL))
            candidates = map(Candidate, words, self._blend(asked, confidence, key, words))
            results.append(sorted(candidates, key=lambda candidate: -candidate.score)[:top])
        return results

    def score(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        return [
            self._score(*self._fill(cloze.text, gap), key, asked) if asked else []
            for gap, key, asked in zip(cloze.gaps, cloze.keys, words, strict=True)
        ]

    def _score(
        self, asked: Prompt, confidence: Tensor, key: str, words: Sequence[str]
    ) -> list[float]:
        """The features are scaled within a list, so the model's own best words set the scale."""
        beside = self._pool(confidence, key, _MIN_POOL)
        return self._blend(asked, confidence, key, [*words, *beside])[: len(words)]

    def _pool(self, confidence: Tensor, key: str, size: int) -> list[str]:
        pool: dict[str, str] = {}
        for word in self._whole_words(confidence):
            if fold(word) != fold(key):
                pool.setdefault(fold(word), word)
            if len(pool) == size:
                break
        return list(pool.values())

    def _fill(self, text: str, gap: Span) -> tuple[Prompt, Tensor]:
        asked = prompt(self._tokenizer, text, gap)
        logits = self._model(input_ids=torch.tensor([asked.ids])).logits
        return asked, logits[0, asked.mask_at].softmax(0)

    def _whole_words(self, confidence: Tensor) -> Iterator[str]:
        for piece in confidence.topk(min(2000, len(confidence))).indices.tolist():
            word = self._tokenizer.decode([piece]).strip()
            # Only a piece that starts a word comes back from encoding that word.
            whole = word.isalpha() and pieces(self._tokenizer, " " + word) == [piece]
            if whole and zipf(fold(word)) >= 2.5 and (len(word) > 1 or word in ("a", "I")):
                yield word

    def _blend(
        self, asked: Prompt, confidence: Tensor, key: str, words: Sequence[str]
    ) -> list[float]:
        """The paper's four features and weights, with the model's own embeddings as vectors."""
        if not words:
            return []
        ids = [pieces(self._tokenizer, " " + word) or [asked.ids[0]] for word in (key, *words)]
        vectors = torch.stack([self._embeddings[word].mean(0) for word in ids]) - self._centre
        stems = vectors + (self._embeddings[asked.ids] - self._centre).sum(0)
        classes = {tag[0] for tag in tags(fold(key))}
        same_class = [
            bool(classes & own) or classes == own
            for own in ({tag[0] for tag in tags(fold(word))} for word in words)
        ]
        blend = (
            0.6 * _min_max(confidence[[word[0] for word in ids[1:]]])
            + 0.15 * _min_max(1 - cosine_similarity(vectors[1:], vectors[:1]))
            + 0.15 * _min_max(1 - cosine_similarity(stems[1:], stems[:1]))
            + 0.1 * torch.tensor(same_class)
        )
        return blend.clamp(0, 1).tolist()


def _min_max(values: Tensor) -> Tensor:
    return (values - values.min()) / (values.max() - values.min()).clamp(min=1e-12)
