"""A trained ranker of any of the designs."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn

from backends.encoder.device import gpu
from backends.encoder.pieces import Pieces
from backends.encoder.reader import exported
from backends.hub import fetch
from backends.interface import Cloze, Ranker, Report
from backends.scnn.baselines import Classifier, Distance
from backends.scnn.design import Design
from backends.scnn.embeddings import Contextual, Embedder, FromFile, FromPieces
from backends.scnn.network import Scnn
from backends.scnn.questions import option_words, questions

_GAPS_AT_ONCE, _WORDS_AT_ONCE = 20, 64


def new_embedder(design: Design, report: Report, device: str = "cpu") -> Embedder:
    if Path(design.embeddings).is_file():
        return FromFile(Path(design.embeddings))
    folder = fetch(design.embeddings, report)
    if not design.contextual:
        return FromPieces(Pieces(exported(folder, report)))
    from backends.masked_lm import load_encoder

    tokenizer, model = load_encoder(folder)
    return Contextual(tokenizer, model.to(device))


def new_network(design: Design, report: Report, device: str | None = None) -> nn.Module:
    device = device or gpu() or "cpu"
    network: nn.Module
    if design.architecture == "bert":
        from backends.masked_lm import load_encoder

        network = Classifier(*load_encoder(fetch(design.embeddings, report)))
    elif design.architecture == "distance":
        network = Distance(new_embedder(design, report, device))
    else:
        network = Scnn(design, new_embedder(design, report, device))
    return network.to(device)


class TrainedRanker(Ranker):
    def __init__(self, design: Design, network: nn.Module) -> None:
        self._design, self._network = design, network.eval()

    @torch.inference_mode()
    def score(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        scores: list[list[float]] = [[] for _ in words]
        rows = [
            (own, question if self._design.support else question._replace(support=()), batch)
            for own, question, asked in zip(scores, questions(cloze), words, strict=True)
            for start in range(0, len(asked), _WORDS_AT_ONCE)
            if (batch := [*map(option_words, asked[start : start + _WORDS_AT_ONCE])])
        ]
        for start in range(0, len(rows), _GAPS_AT_ONCE):
            lists, asked_about, batches = zip(*rows[start : start + _GAPS_AT_ONCE], strict=True)
            chances = self._network(asked_about, batches).double().sigmoid().tolist()
            for own, batch, row in zip(lists, batches, chances, strict=True):
                own += row[: len(batch)]
        return scores
