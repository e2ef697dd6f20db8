"""The paper's two baselines that share no layers with the S-CNN-BiLSTM."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding_bag, normalize
from torch.nn.utils.rnn import pad_sequence

from backends.scnn.embeddings import Embedder
from backends.scnn.questions import Question, Words

_MOST_PIECES = 96


def mean_vectors(embedder: Embedder, texts: Sequence[Words]) -> Tensor:
    """One vector of length 1 for each text."""
    _, vectors, rows = embedder(texts)
    flat = torch.tensor([row for text in rows for row in text], dtype=torch.long)
    starts = torch.tensor([0, *map(len, rows)]).cumsum(0)[:-1]
    return normalize(embedding_bag(flat, vectors, starts))


class Distance(nn.Module):
    """The cosine between candidate and key. Training only turns it into a probability."""

    def __init__(self, embedder: Embedder) -> None:
        super().__init__()
        self.embedder = embedder
        self.scale, self.shift = nn.Parameter(torch.tensor(2.0)), nn.Parameter(torch.tensor(-9.0))

    def forward(self, questions: Sequence[Question], words: Sequence[Sequence[Words]]) -> Tensor:
        cosines = []
        for question, row in zip(questions, words, strict=True):
            vectors = mean_vectors(self.embedder, [question.key, *row])
            cosines.append(vectors[1:] @ vectors[0])
        padded = pad_sequence(cosines, batch_first=True).to(self.scale.device)
        return padded * self.scale.exp() + self.shift


class Classifier(nn.Module):
    """A fine-tuned BERT reads the candidate, and then key, stem and as much support as fits."""

    def __init__(self, tokenizer: Any, model: Any) -> None:
        super().__init__()
        self.tokenizer, self.model = tokenizer, model
        self.decide = nn.Linear(model.config.hidden_size, 1)
        nn.init.xavier_uniform_(self.decide.weight)
        nn.init.constant_(self.decide.bias, -6)

    def forward(self, questions: Sequence[Question], words: Sequence[Sequence[Words]]) -> Tensor:
        inputs = self.tokenizer(
            [" ".join(candidate) for row in words for candidate in row],
            [
                " ; ".join(map(" ".join, (question.key, question.stem, question.support)))
                for question, row in zip(questions, words, strict=True)
                for _ in row
            ],
            padding=True,
            truncation=True,
            max_length=_MOST_PIECES,
            return_tensors="pt",
        )
        states = self.model(**inputs.to(self.model.device)).last_hidden_state[:, 0]
        logits = self.decide(states)[:, 0].split([len(row) for row in words])
        return pad_sequence(list(logits), batch_first=True)
