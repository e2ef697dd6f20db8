"""The first stage: finds the words worth examining for a gap, written as they would stand in it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from backends.cgr.candidates import best_places
from backends.cgr.index import NAME, Index, shape, vectors_of
from backends.encoder.model import Encoder
from backends.evidence import ReadGap
from backends.examiner.forms import Form, form_of_key, in_form, tag_votes
from backends.examiner.pairs import FIRST_PLACE, UNKNOWN, Column, Pairs
from backends.language.english.articles import article_before
from backends.language.english.dialect import spelled_like
from backends.language.english.forms import form_in_place
from backends.language.english.words import lemmas
from backends.language.spelling import fold
from backends.networks import Head, unit

SHORTLIST = 36
_FILLERS = 24
"""So many of the masked read's best words describe a gap."""
_WORTH_IN_A_PAIR = {Column.SIBLING: 0.6, Column.WRITTEN: 0.6, Column.TEMPTING: 0.2}
"""Beside 1 for the first word of a list."""
_UNLIKE = 0.25
"""What a listed word keeps of its worth if its shape is not the key's."""
_HEAD_WEIGHT = 6.0
"""It puts the head's chances on the scale of `_WORTH_IN_A_PAIR`."""


@dataclass(frozen=True)
class Scan:
    """What is known of one gap before any word is asked about."""

    gap: ReadGap
    form: Form
    keys: tuple[int, int]
    """The numbers of the key's lemma, and of the key as it is written."""
    votes: Counter[str]
    """For each tag, the share of the fillers that have it."""
    fillers: np.ndarray
    """The word pieces that fit best, best first."""
    key_vector: np.ndarray
    query: np.ndarray
    logits: np.ndarray
    """The head's, for the whole vocabulary."""

    @cached_property
    def log_total(self) -> float:
        """What turns a logit into the log of a chance."""
        best = self.logits.max()
        return float(best + np.log(np.exp(self.logits - best).sum()))


class Finder:
    def __init__(self, encoder: Encoder, pairs: Pairs, head: Head, index: Index) -> None:
        self.encoder, self.pairs, self.head, self.index = encoder, pairs, head, index
        self.spelled = lru_cache(maxsize=None)(self._spelled)

    def scan(self, gaps: Sequence[ReadGap]) -> list[Scan]:
        vocabulary = self.pairs.vocabulary
        described = [self._describe(gap) for gap in gaps]
        vectors = vectors_of(self.head, self.encoder.pieces, [f.lemma for f, _, _ in described])
        queries = self.head.queries(np.stack([gap.state for gap in gaps]), vectors)
        all_logits = self.head.logits(queries, self.index.vectors)
        scans = []
        for n, (gap, (form, votes, fillers)) in enumerate(zip(gaps, described, strict=True)):
            keys = vocabulary.number(form.lemma), vocabulary.number(gap.key)
            all_logits[n, [key for key in keys if key != UNKNOWN]] = -np.inf
            from_head = vectors[n], queries[n], all_logits[n]
            scans.append(Scan(gap, form, keys, votes, fillers, *from_head))
        return scans

    def shortlist(self, scan: Scan, size: int = SHORTLIST) -> list[str]:
        """The best words by the head and the pairs, written as they would stand in the gap."""
        gap, words = scan.gap, self.pairs.vocabulary.words
        lemma, as_written = scan.keys
        worth = _HEAD_WEIGHT * np.exp(scan.logits - scan.log_total)
        if (wanted := shape(gap.dictionary_key)) == NAME:
            worth += self._like_the_name(gap.dictionary_key)
        # Phrasal verbs and other phrases stand beside their like, and so do single words.
        is_alike = self.index.shapes == wanted
        worth *= np.where(is_alike, 1, _UNLIKE**3)
        worth += self._paired(lemma, scan.form) * np.where(is_alike, 1, _UNLIKE)
        if article := article_before(gap.text, gap.span):
            worth *= np.where(self.index.after_an == (article == "an"), 1, _UNLIKE**3)
        found = [in_form(words[n], scan.form.tag) for n in best_places(worth, 2 * size)]
        if as_written != lemma:  # "interested" and "better" have lists of their own
            own = best_places(self._paired(as_written, Form(gap.key, "")), size // 3)
            found[size // 3 : size // 3] = [words[number] for number in own]
        key = lemmas(fold(gap.key))
        others = (word for word in dict.fromkeys(found) if word and word not in key)
        written = (spelled_like(gap.text, word) for word in others)
        return list(dict.fromkeys(word for word in written if fold(word) != fold(gap.key)))[:size]

    def _describe(self, gap: ReadGap) -> tuple[Form, Counter[str], np.ndarray]:
        best = np.argpartition(-gap.log_likelihoods, _FILLERS)[:_FILLERS]
        fillers = best[np.argsort(-gap.log_likelihoods[best])]
        # Flattened, or the key would be the only voter.
        weights = np.exp(gap.log_likelihoods[fillers] / 4).tolist()
        votes = tag_votes([self.spelled(piece).lower() for piece in fillers.tolist()], weights)
        possible = form_in_place(gap.text, gap.span)
        return form_of_key(fold(gap.key), possible, votes, self.pairs.vocabulary), votes, fillers

    def _spelled(self, piece: int) -> str:
        return self.encoder.pieces.tokenizer.decode([piece]).strip()

    def _paired(self, key: int, form: Form) -> np.ndarray:
        """For each word, how strongly the corpus sets it against this key."""
        worth = np.zeros(len(self.index.shapes), np.float32)
        if key != UNKNOWN:
            partners, rows = self.pairs.partners(key)
            places = rows[:, : Column.SIBLING] / FIRST_PLACE
            listed = np.maximum(places[:, form.column], places.max(1) * (0.3 if form.tag else 1))
            counted = np.log2(1 + rows[:, list(_WORTH_IN_A_PAIR)]) @ [*_WORTH_IN_A_PAIR.values()]
            worth[partners] = listed + counted
        return worth

    def _like_the_name(self, name: str) -> np.ndarray:
        """The corpus has few names, so the encoder's embeddings say which are of a kind."""
        numbers, vectors = self._names
        worth = np.zeros(len(self.index.shapes), np.float32)
        pieces = self.encoder.pieces
        worth[numbers] = (vectors @ unit(pieces.vectors(pieces.of_words([name])))[0]).clip(0)
        return worth

    @cached_property
    def _names(self) -> tuple[np.ndarray, np.ndarray]:
        numbers, pieces = np.flatnonzero(self.index.shapes == NAME), self.encoder.pieces
        names = [self.pairs.vocabulary.words[number] for number in numbers]
        return numbers, unit(pieces.vectors(pieces.of_words(names)))
