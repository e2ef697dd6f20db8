"""The first stage of `cgr`: scores the whole lexicon for a gap, and describes words for ranking."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from backends import evidence
from backends.cgr.index import WORD, Index, shape, spare, vectors_of
from backends.encoder.model import Encoder
from backends.evidence import ReadGap
from backends.interface import Cloze
from backends.language.english.articles import article_before
from backends.language.spelling import fold, folded_words
from backends.lexicon import PAIR_WEIGHTS, Lexicon
from backends.networks import Head

FEATURES = evidence.FEATURES + 17
SHORTLIST = 48
_NEARBY = 1500
"""Characters on each side of a gap in which a word counts as seen in the passage."""


@dataclass(frozen=True)
class Scan:
    """What the head and the counts make of every word in the lexicon, for one gap."""

    gap: ReadGap
    query: np.ndarray
    chances: np.ndarray
    best_logit: float
    log_total: float
    """What turns a logit into the log of a chance."""
    pairs: np.ndarray
    weighted: np.ndarray
    """The three counts of `pairs` as one."""
    families: np.ndarray
    """By the number of the family."""


class CandidateFinder:
    def __init__(self, encoder: Encoder, lexicon: Lexicon, head: Head, index: Index) -> None:
        self.encoder, self.lexicon, self.head, self.index = encoder, lexicon, head, index
        self._spare = spare(lexicon, index.shapes)

    def guess(self, states: np.ndarray, keys: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """The head's query for each gap, and its logit for every word."""
        queries = self.head.queries(states, vectors_of(self.head, self.encoder.pieces, keys))
        logits = self.head.logits(queries, self.index.vectors)
        for key, row in zip(keys, logits, strict=True):
            row[self._spare & (self.index.shapes != shape(key))] = -np.inf
            if (own := self.lexicon.index.get(fold(key))) is not None:
                row[own] = -np.inf
        return queries, logits

    def scan(self, gaps: Sequence[ReadGap]) -> list[Scan]:
        states = np.stack([gap.state for gap in gaps])
        scans = []
        guesses = self.guess(states, [gap.dictionary_key for gap in gaps])
        for gap, query, logits in zip(gaps, *guesses, strict=True):
            best = logits.max()
            chances = np.exp(logits - best)
            total = chances.sum()
            pairs, families = self.lexicon.pair_counts(gap.key), self.lexicon.family_counts(gap.key)
            from_head = query, chances / total, best, best + np.log(total)
            scans.append(Scan(gap, *from_head, pairs, pairs @ PAIR_WEIGHTS, families))
        return scans

    def shortlist(self, scan: Scan, size: int = SHORTLIST) -> list[str]:
        """The words worth ranking, by the head and the counts mixed equally."""
        counts = scan.weighted
        mixed = (scan.chances + counts / (counts.sum() + 10)) * (scan.chances > 0)
        numbers = best_places(mixed, size)
        # Nearly all training keys are plain words, so phrases and names need places kept for them.
        if (wanted := shape(scan.gap.dictionary_key)) != WORD:
            numbers = best_places(mixed * (self.index.shapes == wanted), size // 2) + numbers
            numbers = list(dict.fromkeys(numbers))[:size]
        # Few words can follow "an", and CLOTH hides the article, so they get places of their own.
        if article_before(scan.gap.text, scan.gap.span) == "an":
            numbers += best_places(mixed * self.index.after_an, size // 2)
        return [self.lexicon.words[number] for number in dict.fromkeys(numbers)]

    def features(self, cloze: Cloze, scan: Scan, words: Sequence[str]) -> np.ndarray:
        """`FEATURES` numbers for each word. None depends on which other words are asked about."""
        found = np.array([self.lexicon.index.get(fold(word), -1) for word in words])
        known = (found >= 0)[:, None]
        vectors = self.index.vectors[found]
        if new := np.flatnonzero(found < 0).tolist():
            vectors[new] = vectors_of(self.head, self.encoder.pieces, [words[n] for n in new])
        logits = self.head.logits(scan.query[None], vectors)[0]
        total = scan.weighted.sum()
        counted = [scan.weighted[found], scan.families[self.lexicon.family[found]]]
        counts = np.column_stack([scan.pairs[found], *counted, self.lexicon.uses[found]]) * known
        shares = counts[:, 3:5] / np.array([total + 10, scan.families.max() + 10])

        start, end = scan.gap.span
        nearby = cloze.text[max(0, start - _NEARBY) : start] + " " + cloze.text[end : end + _NEARBY]
        seen = Counter(folded_words(nearby))
        keys = {fold(cloze.text[a:b]) for a, b in cloze.gaps if abs(a - start) < _NEARBY}
        own_capital = scan.gap.dictionary_key[:1].isupper()
        of_gap = (
            min(seen[fold(scan.gap.key)], 4),
            np.log1p(total),
            np.exp(scan.best_logit - scan.log_total),
        )
        in_passage = [
            (min(seen[fold(w)], 4), fold(w) in keys, w[:1].isupper() == own_capital, *of_gap)
            for w in words
        ]
        columns = [
            evidence.evidence(self.encoder.pieces, scan.gap, words),
            logits - scan.log_total,
            logits - scan.best_logit,
            np.log1p(counts),
            np.log(shares + 1e-3),
            np.array(in_passage),
        ]
        return np.column_stack(columns).astype(np.float32)


def best_places(values: np.ndarray, count: int) -> list[int]:
    """The places of the highest values above 0, highest first."""
    # Partitioning is slow where most values are equal.
    places = np.flatnonzero(values > 0)
    if len(places) > count:
        places = places[np.argpartition(-values[places], count)[:count]]
    return places[np.argsort(-values[places], kind="stable")].tolist()
