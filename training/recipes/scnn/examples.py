"""What the ranker trains on: each gap's distractors, and negatives drawn afresh every time."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from backends.language.spelling import fold
from backends.scnn.questions import Question, Words, option_words, questions
from training.data.items import Item, listed_words
from training.options import Pool

HARD_POOL = 64
_HARD_SHARE = 0.6
_NO_SUPPORT = 0.25
"""The share of questions shown without their support, so that the model can do without one."""


class Batch(NamedTuple):
    questions: list[Question]
    words: list[list[Words]]
    labels: Tensor
    """1 for a teacher's distractor, 0 for a negative, and -1 where there is neither."""
    log_draws: Tensor
    """The log of how often each word is expected among the gap's negatives."""


class Examples:
    def __init__(self, items: Sequence[Item], pool: Pool, hard: Tensor | None) -> None:
        """`hard` has, for each gap, tempting options as numbers into `pool`, best first."""
        self.questions = [question for item in items for question in questions(item.supported)]
        self._sizes = [len(item.words) for item in items]
        self._options = [option_words(option) for option in pool.options]
        self._keys = torch.tensor([pool.index[fold(k)] for item in items for k in item.cloze.keys])
        listed = [torch.tensor([pool.index[fold(w)] for w in gap]) for gap in listed_words(items)]
        self.teachers = pad_sequence(listed, batch_first=True, padding_value=-1)
        self.log_share = math.log(self.teachers.shape[1] / len(pool.options))
        """Of all the options, about this share are a gap's distractors."""
        self._random = (pool.uses + 0.1) ** 0.75
        self._random /= self._random.sum()
        self._hard = torch.empty(len(listed), 0, dtype=torch.long) if hard is None else hard
        by_rank = 1 / (torch.arange(self._hard.shape[1]) + 8)
        self._by_rank = _HARD_SHARE * by_rank / by_rank.sum()

    def has_support(self, passages: int) -> bool:
        """Whether enough of the first `passages` have a supporting text to learn from."""
        asked = self.questions[: sum(self._sizes[:passages])]
        return sum(bool(question.support) for question in asked) > len(asked) / 10

    def shuffled(self, passages: slice) -> Tensor:
        """A passage's gaps stay together, so that their support is encoded once."""
        groups = torch.arange(len(self.questions)).split(self._sizes)[passages]
        return torch.cat([groups[number] for number in torch.randperm(len(groups))])

    def batch(self, rows: Tensor, negatives: int) -> Batch:
        hard, teachers = self._hard[rows], self.teachers[rows]
        random = self._random * (1 - self._by_rank.sum())
        chances = torch.cat([self._by_rank, random])
        picks = chances.multinomial(len(rows) * negatives, replacement=True).view(len(rows), -1)
        drawn = picks - hard.shape[1]
        if hard.shape[1]:
            drawn = drawn.where(drawn >= 0, hard.gather(1, picks.clamp(max=hard.shape[1] - 1)))
        known = torch.cat([teachers, self._keys[rows, None]], dim=1)
        is_known = (drawn[..., None] == known[:, None]).any(-1)
        labels = torch.cat([torch.where(teachers >= 0, 1.0, -1.0), -is_known.float()], dim=1)
        words = torch.cat([teachers.clamp(min=0), drawn], dim=1)
        chance = random[words] + (words[..., None] == hard[:, None]).float() @ self._by_rank
        bare = (torch.rand(len(rows)) < _NO_SUPPORT).tolist()
        asked = [self.questions[row] for row in rows.tolist()]
        return Batch(
            [q._replace(support=()) if cut else q for q, cut in zip(asked, bare, strict=True)],
            [[self._options[word] for word in row] for row in words.tolist()],
            labels,
            (negatives * chance).log(),
        )
