"""Text2Text (Wang et al. 2023): an encoder-decoder writes the distractors."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from math import exp

import torch

from backends.interface import Candidate, Cloze, Generator, Ranker
from backends.language.english.words import zipf
from backends.language.spelling import fold
from backends.text2text.network import ANY_STOP, Network, Output, Read
from backends.text2text.prompts import Prompt, Question, Target
from backends.text2text.search import SPARE_BEAMS, best_options

SLOTS = 3
_BEAMS_AT_ONCE = 640
_QUESTIONS_AT_ONCE = 32
_RAREST = 1.3


class Text2Text(Generator, Ranker):
    def __init__(self, network: Network, prompt: Prompt, helper: Generator | None = None) -> None:
        """`helper` gives the candidates that the prompt asks for."""
        self.network, self.prompt, self._helper = network, prompt, helper
        # Scoring a teacher's words, or decoding raw, follows generating for the same passage.
        self.questions = lru_cache(maxsize=1)(self._questions)
        self._read = lru_cache(maxsize=1)(self._read_batch)

    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        return self.answer(self.questions(cloze), cloze.keys, top)

    def raw_outputs(self, cloze: Cloze) -> list[list[str]]:
        lists = self.answer(self.questions(cloze), cloze.keys, SLOTS, constrained=False)
        return [[word.text for word in gap] for gap in lists]

    @torch.no_grad()
    def score(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        vocabulary = self.network.vocabulary
        scores: list[list[float]] = [[] for _ in cloze.gaps]
        for source, gaps in self.questions(cloze):
            for position, gap in enumerate(gaps):
                given = [*vocabulary.opening, *vocabulary.pieces(self.prompt.label(position))]
                outputs = [Output(0, given, [*vocabulary.word(w), ANY_STOP]) for w in words[gap]]
                if outputs:
                    found = self.network.log_probabilities([vocabulary.source(source)], outputs)
                    scores[gap] = [_chance(score) for score in found.tolist()]
        return scores

    def _questions(self, cloze: Cloze) -> list[Question]:
        lists = self._helper.generate(cloze, self.prompt.candidates) if self._helper else []
        return self.prompt.questions(cloze, [[word.text for word in gap] for gap in lists])

    @torch.no_grad()
    def _read_batch(self, questions: tuple[Question, ...]) -> Read:
        return self.network.read([self.network.vocabulary.source(q.source) for q in questions])

    def answer(
        self, questions: Sequence[Question], keys: Sequence[str], top: int, constrained: bool = True
    ) -> list[list[Candidate]]:
        questions = sorted(questions, key=lambda question: len(question.source))
        size = max(1, min(_QUESTIONS_AT_ONCE, _BEAMS_AT_ONCE // (top + SPARE_BEAMS)))
        lists: dict[int, list[Candidate]] = {}
        for start in range(0, len(questions), size):
            batch = tuple(questions[start : start + size])
            lists.update(self._decode_batch(batch, keys, top, constrained))
        return [lists[gap] for gap in range(len(keys))]

    def _decode_batch(
        self, batch: tuple[Question, ...], keys: Sequence[str], top: int, constrained: bool
    ) -> Iterator[tuple[int, list[Candidate]]]:
        """The first option's beams make the list. A row's later options then follow the best."""
        vocabulary = self.network.vocabulary
        search = partial(best_options, self.network, self._read(batch))
        written = [list(vocabulary.opening) for _ in batch]
        gaps: dict[int, int] = {}
        chosen: dict[int, list[str]] = {}

        def allowed(owner: int, text: str) -> bool:
            key, source = keys[gaps[owner]], batch[owner].source
            return not constrained or is_option(text, key, source, chosen[owner])

        for position in range(max(len(question.gaps) for question in batch)):
            gaps = {n: q.gaps[position] for n, q in enumerate(batch) if position < len(q.gaps)}
            chosen = {owner: [] for owner in gaps}
            if self.prompt.target == Target.SINGLE:
                written = [list(vocabulary.opening) for _ in batch]
            given = {owner: written[owner] for owner in gaps}
            for pieces in given.values():
                pieces += vocabulary.pieces(self.prompt.label(position))
            lists = search(given, top, allowed)
            for slot in range(SLOTS if self.prompt.target == Target.ROW else 0):
                for owner, found in (search(given, 1, allowed) if slot else lists).items():
                    for text, _ in found[:1]:
                        chosen[owner].append(text)
                        stop = vocabulary.next_word if slot < SLOTS - 1 else vocabulary.next_gap
                        written[owner] += [*vocabulary.word(text), stop]
            for owner, found in lists.items():
                row = set(map(fold, chosen[owner]))
                texts = [*chosen[owner], *(text for text, _ in found if fold(text) not in row)]
                # A later option's own probability is conditional, so it takes that of its place.
                scores = [_chance(score) for _, score in found]
                yield gaps[owner], list(map(Candidate, texts, scores))


def is_option(text: str, key: str, source: str, taken: Sequence[str] = ()) -> bool:
    """Real words, or words from the prompt, that are neither the key nor already taken."""
    folded = fold(text)
    parts = re.split("[ -]", folded)
    if folded in map(fold, (key, *taken)) or len(set(parts)) < len(parts):
        return False
    if folded[0] in "'+-" or (len(folded) == 1 and folded not in "ai" and len(key) > 2):
        return False
    has_digits = re.search(r"\d", key)
    return all(
        zipf(part) >= _RAREST
        or (has_digits and re.search(r"\d", part))
        or (part and re.search(rf"\b{re.escape(part)}\b", source, re.IGNORECASE))
        for part in parts
    )


def _chance(log_probability: float) -> float:
    """Of being among three draws, which puts it on the scale of the other backends."""
    return 1 - (1 - min(1.0, exp(log_probability))) ** SLOTS
