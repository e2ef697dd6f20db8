"""A backend that offers the passage's own words, those nearest to the key in length first."""

import re

from backends.interface import Candidate, Cloze, Generator, GeneratorBackend


class PassageWords(Generator):
    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        words = dict.fromkeys(re.findall(r"[a-z]{3,}", cloze.text.lower()))
        lists = []
        for key in cloze.keys:
            others = (word for word in words if word != key.lower())
            scored = [Candidate(word, 1 / (2 + abs(len(word) - len(key)))) for word in others]
            lists.append(sorted(scored, key=lambda candidate: -candidate.score)[:top])
        return lists


class PassageWordsBackend(GeneratorBackend):
    summary = "Other words of the passage"

    def uses_research_data(self) -> bool:
        return False

    def generator(self) -> Generator:
        return PassageWords()
