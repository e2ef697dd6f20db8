"""Describes words as options for a gap. No word's description depends on the others asked about."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from backends import evidence
from backends.cgr.index import vectors_of
from backends.examiner.finder import Finder, Scan
from backends.examiner.forms import lemma_as
from backends.examiner.pairs import UNKNOWN, Column
from backends.language.english.articles import article_before, takes_an
from backends.language.english.forms import form_tags
from backends.language.english.grammar import CLOSED
from backends.language.english.wordnet import links
from backends.language.english.words import zipf
from backends.language.spelling import fold, folded_words
from backends.networks import unit

_NEARBY = 1500
"""Characters on each side of a gap in which a word counts as seen in the passage."""
_LABELS = slice(Column.RIGHT, None)
_USUAL_LABELS = np.array([0.15, 0.5, 0.35], np.float32)
"""About how often a candidate is right, tempting and easy."""
_YARDSTICK = 12
"""So many of the shortlist's words show how open a gap is."""


class Described(NamedTuple):
    """A gap and some words, as the network reads them."""

    key_state: np.ndarray
    masked_state: np.ndarray
    vectors: np.ndarray
    """The encoder's embedding of each word."""
    features: np.ndarray


class Describer:
    """Describes words for one gap."""

    def __init__(self, finder: Finder, scan: Scan) -> None:
        self._finder, self._scan, self._pieces = finder, scan, finder.encoder.pieces
        self.shortlist = finder.shortlist(scan)
        gap = scan.gap
        self._article = article_before(gap.text, gap.span)
        # Rounded, so that the gaps of a short passage share one count.
        start = max(0, gap.span.start - _NEARBY) // _NEARBY * _NEARBY
        self._seen, commonness = _words_of(gap.text[start : start + 3 * _NEARBY])
        self._key_piece = gap.in_place(self._pieces, [gap.key])[0][0]
        self._rivals = scan.fillers[scan.fillers != self._key_piece]
        self._rival_vectors = unit(self._pieces.vectors([[piece] for piece in self._rivals]))
        self._of_gap = [commonness, *self._openness(), *self._of_key()]

    def describe(self, words: Sequence[str]) -> Described:
        gap, folded = self._scan.gap, [fold(word) for word in words]
        vectors = self._pieces.vectors(self._pieces.of_words(words))
        lemmas = [lemma_as(word, self._scan.form.tag) for word in folded]
        number = self._finder.pairs.vocabulary.number
        numbers = np.array([[number(word) for word in both] for both in (lemmas, folded)])
        columns = [
            evidence.evidence(self._pieces, gap, words),
            self._likeness_to_rivals(words, unit(vectors)),
            self._from_head(lemmas, numbers[0]),
            self._from_pairs(*numbers),
            np.array([*map(self._from_dictionaries, folded, lemmas)]),
            np.tile(self._of_gap, (len(words), 1)),
        ]
        return Described(gap.state, gap.masked, vectors, np.hstack(columns).astype(np.float32))

    def known_as_substitutes(self, words: Sequence[str]) -> tuple[np.ndarray, np.ndarray]:
        """Return how often people put each word for the key, and how far WordNet equates them."""
        pairs, scan = self._finder.pairs, self._scan
        synonyms = [max(links(fold(scan.gap.key), fold(word))[:2]) for word in words]
        counts = pairs.between(scan.keys[0], self._lemmas(words))[:, Column.SUBSTITUTE]
        return counts, np.array(synonyms)

    def are_rejected(self, words: Sequence[str]) -> np.ndarray:
        return self._finder.pairs.are_rejected(self._scan.keys[0], self._lemmas(words))

    def _lemmas(self, words: Sequence[str]) -> np.ndarray:
        number, tag = self._finder.pairs.vocabulary.number, self._scan.form.tag
        return np.array([number(lemma_as(fold(word), tag)) for word in words])

    def _openness(self) -> list[float]:
        """How readily the gap takes words other than its key."""
        gap = self._scan.gap
        listed = gap.in_place(self._pieces, self.shortlist[:_YARDSTICK] or [gap.key])
        near = gap.log_likelihoods[[pieces[0] for pieces in listed]]
        rivals = gap.log_likelihoods[self._rivals]
        like_key = self._rival_vectors @ unit(self._pieces.vectors([[self._key_piece]]))[0]
        return [near.max(), near.mean(), *rivals[[0, 2, 9, -1]], like_key[:5].mean()]

    def _of_key(self) -> list[float]:
        scan, key = self._scan, fold(self._scan.gap.key)
        totals = self._finder.pairs.as_key[scan.keys[0]]
        return [
            *(scan.form.column == column for column in range(Column.SIBLING)),
            key in CLOSED,
            " " in key,
            scan.form.lemma != key,
            scan.gap.dictionary_key[:1].isupper(),
            min(self._seen[key], 4),
            totals[scan.form.column] > 0,
            np.log1p(totals[Column.SIBLING]),
            np.log1p(totals[Column.SUBSTITUTE]),
            *_shares(totals[None])[0],
            scan.logits.max() - scan.log_total,
        ]

    def _likeness_to_rivals(self, words: Sequence[str], vectors: np.ndarray) -> np.ndarray:
        """A rare word gets a low likelihood where it fits, but it resembles words that do not."""
        gap = self._scan.gap
        first = np.array([pieces[0] for pieces in gap.in_place(self._pieces, words)])
        rivals, own = gap.log_likelihoods[self._rivals], gap.log_likelihoods[first]
        cosines = vectors @ self._rival_vectors.T * (first[:, None] != self._rivals)
        weights = np.exp(rivals / 2)
        return np.column_stack(
            [
                cosines @ weights / weights.sum(),
                cosines.max(1),
                (rivals + 12 * cosines).max(1),
                np.log1p((rivals > own[:, None]).sum(1)),
                first == self._key_piece,
            ]
        )

    def _from_head(self, lemmas: Sequence[str], numbers: np.ndarray) -> np.ndarray:
        head, scan = self._finder.head, self._scan
        vectors = self._finder.index.vectors[numbers]
        if new := np.flatnonzero(numbers == UNKNOWN).tolist():
            vectors[new] = vectors_of(head, self._pieces, [lemmas[n] for n in new])
        chances = head.logits(scan.query[None], vectors)[0] - scan.log_total
        return np.column_stack([chances, unit(vectors) @ unit(scan.key_vector)])

    def _from_pairs(self, lemmas: np.ndarray, as_written: np.ndarray) -> np.ndarray:
        pairs, scan = self._finder.pairs, self._scan
        lemma, key = scan.keys
        forward = np.maximum(pairs.between(lemma, lemmas), pairs.between(key, as_written))
        back = np.maximum(pairs.between(lemmas, lemma), pairs.between(as_written, key))
        as_option = pairs.as_option[lemmas]
        columns = []
        for rows, totals in ((forward, pairs.as_key[[lemma]]), (back, pairs.as_key[lemmas])):
            places = rows[:, : Column.SIBLING]
            counted = slice(Column.SUBSTITUTE, Column.RIGHT)
            columns += [
                places[:, scan.form.column],
                places.max(1),
                places.max(1) > 0,
                np.log1p(rows[:, Column.SIBLING :]),
                np.log(rows[:, counted] / (totals[:, counted] + 6) + 0.01),
                _shares(rows)[:, :-1],
            ]
        columns += [
            np.log1p(as_option[:, scan.form.column]),
            np.log1p(as_option[:, Column.SIBLING : Column.RIGHT]),
            _shares(as_option),
        ]
        return np.column_stack(columns)

    def _from_dictionaries(self, word: str, lemma: str) -> tuple[float, ...]:
        own, scan = form_tags(word), self._scan
        return (
            scan.form.tag in own,
            sum(scan.votes[tag] for tag in own),
            lemma == scan.form.lemma,
            word in CLOSED,
            " " in word,
            word.partition(" ")[2] == fold(scan.gap.key).partition(" ")[2] != "",
            zipf(lemma),
            bool(self._article) and takes_an(word) != (self._article == "an"),
            min(self._seen[word], 4),
        )


def _shares(rows: np.ndarray) -> np.ndarray:
    """The smoothed shares of the three labels, and how many labels they rest on."""
    labels = rows[:, _LABELS]
    total = labels.sum(1, keepdims=True)
    return np.hstack([np.log((labels + 2 * _USUAL_LABELS) / (total + 2)), np.log1p(total)])


@lru_cache(maxsize=8)
def _words_of(text: str) -> tuple[Counter[str], float]:
    """How often each word occurs, and how common the rarer ones are in English."""
    seen = Counter(folded_words(text))
    return seen, float(np.quantile([zipf(word) for word in seen] or [5], 0.25))
