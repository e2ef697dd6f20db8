"""The first stage of `cgr`: scores the whole lexicon for a gap, and describes words for ranking."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from backends import evidence
from backends.cgr.lexicon import PAIR_WEIGHTS, WORD, Lexicon, shape
from backends.encoder import Encoder
from backends.english.articles import article_before, takes_an
from backends.english.spelling import fold, folded_words
from backends.evidence import ReadGap
from backends.interface import Cloze
from backends.networks import Head, word_inputs

FEATURES = evidence.FEATURES + 17
SHORTLIST = 48
_NEARBY = 1500
"""Characters on each side of a gap in which a word counts as seen in the passage."""


@dataclass(frozen=True)
class Scan:
    """What the head and the counts make of every word in the lexicon, for one gap."""

    gap: ReadGap
    query: Tensor
    logits: Tensor
    pairs: np.ndarray
    weighted: np.ndarray
    """The three counts of `pairs` as one."""
    families: np.ndarray


class CandidateFinder:
    def __init__(self, encoder: Encoder, lexicon: Lexicon, head: Head) -> None:
        self.encoder, self.lexicon, self.head = encoder, lexicon, head
        words = lexicon.words
        self._after_an = torch.tensor([takes_an(word) for word in words])
        self._vectors = torch.cat(
            [self._vectors_of(words[start : start + 4096]) for start in range(0, len(words), 4096)]
        )

    def scan(self, gaps: Sequence[ReadGap]) -> list[Scan]:
        keys = self._vectors_of([gap.dictionary_key for gap in gaps])
        queries = self.head.queries(torch.stack([gap.state for gap in gaps]), keys)
        scans = []
        for gap, query, logits in zip(
            gaps, queries, self.head.logits(queries, self._vectors), strict=True
        ):
            other_shape = self.lexicon.shapes != shape(gap.dictionary_key)
            logits[torch.from_numpy(self.lexicon.spare & other_shape)] = -torch.inf
            if (own := self.lexicon.index.get(fold(gap.key))) is not None:
                logits[own] = -torch.inf
            pairs, families = self.lexicon.pair_counts(gap.key), self.lexicon.family_counts(gap.key)
            scans.append(Scan(gap, query, logits, pairs, pairs @ PAIR_WEIGHTS, families))
        return scans

    def shortlist(self, scan: Scan, size: int = SHORTLIST) -> list[str]:
        """The words worth ranking, by the head and the counts mixed equally."""
        counts = scan.weighted
        mixed = scan.logits.softmax(0) + torch.from_numpy(counts / (counts.sum() + 10))
        mixed[scan.logits.isinf()] = -1
        # Nearly all training keys are plain words, so phrases and names need places kept for them.
        if (wanted := shape(scan.gap.dictionary_key)) != WORD:
            alike = mixed * torch.from_numpy(self.lexicon.shapes == wanted)
            best = alike.topk(min(size // 2, len(mixed)))
            mixed[best.indices[best.values > 0]] += 2
        best = mixed.topk(min(size, len(mixed)))
        numbers = best.indices[best.values >= 0].tolist()
        # Few words can follow "an", and CLOTH hides the article, so they get places of their own.
        if article_before(scan.gap.text, scan.gap.span) == "an":
            best = (mixed * self._after_an).topk(min(size // 2, len(mixed)))
            numbers += best.indices[best.values > 0].tolist()
        return [self.lexicon.words[number] for number in dict.fromkeys(numbers)]

    def features(self, cloze: Cloze, scan: Scan, words: Sequence[str]) -> Tensor:
        """`FEATURES` numbers for each word. None depends on which other words are asked about."""
        found = np.array([self.lexicon.index.get(fold(word), -1) for word in words])
        known = (found >= 0)[:, None]
        vectors = self._vectors[found]
        if len(new := np.flatnonzero(found < 0)):
            vectors[new] = self._vectors_of([words[index] for index in new.tolist()])
        logits = self.head.logits(scan.query[None], vectors)[0]
        weighted = scan.weighted
        counted = [weighted[found], scan.families[found]]
        counts = np.column_stack([scan.pairs[found], *counted, self.lexicon.uses[found]]) * known
        shares = counts[:, 3:5] / np.array([weighted.sum() + 10, scan.families.max() + 10])

        start, end = scan.gap.span
        nearby = cloze.text[max(0, start - _NEARBY) : start] + " " + cloze.text[end : end + _NEARBY]
        seen = Counter(folded_words(nearby))
        keys = {fold(cloze.text[a:b]) for a, b in cloze.gaps if abs(a - start) < _NEARBY}
        own_capital = scan.gap.dictionary_key[:1].isupper()
        in_passage = [
            [
                min(seen[fold(word)], 4),
                fold(word) in keys,
                word[:1].isupper() == own_capital,
                min(seen[fold(scan.gap.key)], 4),
            ]
            for word in words
        ]
        of_gap = [np.log1p(weighted.sum()), float(scan.logits.softmax(0).max())]
        columns = [
            evidence.evidence(self.encoder, scan.gap, words),
            torch.stack([logits - scan.logits.logsumexp(0), logits - scan.logits.max()], dim=1),
            np.log1p(counts),
            np.log(shares + 1e-3),
            in_passage,
            [of_gap] * len(words),
        ]
        return torch.cat([torch.as_tensor(part, dtype=torch.float32) for part in columns], dim=1)

    def _vectors_of(self, words: Sequence[str]) -> Tensor:
        return self.head.word(word_inputs(self.encoder, words))
