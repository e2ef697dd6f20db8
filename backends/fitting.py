"""The words that fit a masked read best. Every judge that has an encoder offers them."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from backends.encoder.model import Encoder
from backends.encoder.pieces import Pieces
from backends.evidence import read_gaps
from backends.interface import Cloze
from backends.language.english.words import tags, zipf

_SPACE = "Ġ"
"""How RoBERTa's vocabulary starts a word."""
_SURELY_A_WORD = 4.5
"""On the Zipf scale. A rarer piece may only begin words, unless the dictionary has it."""
_SHORT_WORDS = frozenset(
    "a am an as at be by do go he i if in is it me my no of on or so to up us we".split()
)


def fitting(
    encoder: Encoder, cloze: Cloze, starts: Sequence[tuple[str, ...]], top: int
) -> list[dict[str, float]]:
    """Implement `FitJudge.fitting`. A key of several pieces is as likely as its first."""
    results = []
    for gap, own in zip(read_gaps(encoder, cloze), starts, strict=True):
        is_capital = gap.key[:1].isupper() and gap.key != "I"
        words, ids = _starting(encoder.pieces, own, is_capital)
        chances = np.exp(gap.log_likelihoods[ids])
        found: dict[str, float] = {}
        for place in np.argsort(-chances)[: 4 * top]:
            if len(found) < top and _is_word(words[place].lower()):
                found[words[place]] = float(chances[place])
        first_piece = encoder.pieces.of_words([gap.key])[0][0]
        results.append(found | {gap.key: float(np.exp(gap.log_likelihoods[first_piece]))})
    return results


def _is_word(word: str) -> bool:
    if len(word) <= 2:
        return word in _SHORT_WORDS
    return zipf(word) >= _SURELY_A_WORD or bool(tags(word))


@lru_cache(maxsize=256)
def _starting(
    pieces: Pieces, starts: tuple[str, ...], is_capital: bool
) -> tuple[list[str], np.ndarray]:
    known = _whole_words(pieces, is_capital)
    words = [word for word in known if word.lower().startswith(starts)]
    return words, np.array([known[word] for word in words], np.int64)


@cache
def _whole_words(pieces: Pieces, is_capital: bool) -> dict[str, int]:
    """The pieces that can stand after a space."""
    vocabulary = pieces.tokenizer.get_vocab()
    space = _SPACE if f"{_SPACE}the" in vocabulary else ""
    spaced = {p.removeprefix(space): n for p, n in vocabulary.items() if p.startswith(space)}
    is_in_case = str.istitle if is_capital else lambda word: word.islower() or word == "I"
    return {
        w: n for w, n in sorted(spaced.items()) if w.isascii() and w.isalpha() and is_in_case(w)
    }
