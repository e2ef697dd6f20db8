"""A backend that offers the passage's own words, those nearest to the key in length first."""

import re
from dataclasses import dataclass

from backends.interface import Candidate, Cloze, Generator, GeneratorBackend


class PassageWords(Generator):
    def __init__(self, shortest: int) -> None:
        self._word = re.compile(f"[a-z]{{{shortest},}}")

    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        words = dict.fromkeys(self._word.findall(cloze.text.lower()))
        lists = []
        for key in cloze.keys:
            others = (word for word in words if word != key.lower())
            scored = [Candidate(word, 1 / (2 + abs(len(word) - len(key)))) for word in others]
            lists.append(sorted(scored, key=lambda candidate: -candidate.score)[:top])
        return lists


class PassageWordsBackend(GeneratorBackend):
    summary = "Other words of the passage"

    @dataclass(frozen=True)
    class Options:
        shortest: int = 3

    def uses_research_data(self) -> bool:
        return False

    def generator(self) -> Generator:
        return PassageWords(self.options.shortest)
