"""Backends with no model, installed as an outsider's would be.

A test steers them, in whatever process they run, by making files in the folder FAKE_CONTROL.
"""

import os
import time
from pathlib import Path

from backends.errors import BackendError
from backends.interface import (
    Candidate,
    FitJudge,
    Generator,
    GeneratorBackend,
    JudgeBackend,
    Progress,
    Ranker,
    RankerBackend,
)

WORDS = (
    "sank broke stayed slept drifted burned turned waited floated crashed paused returned "
    "vanished raced"
).split()
ALSO_RIGHT = "departed"


def _control(name):
    return Path(os.environ["FAKE_CONTROL"]) / name


def _wait_while(name):
    while _control(name).exists():
        time.sleep(0.01)


class Model(Generator, Ranker, FitJudge):
    def __init__(self, words):
        self.words = words

    def generate(self, cloze, top):
        with _control("calls").open("a", encoding="utf-8") as calls:
            print(*cloze.keys, sep=",", file=calls)
        _wait_while("hold")
        if _control("crash").exists():
            os._exit(1)
        # Other words for a phrase show which key an answer was made for.
        lists = [[f"{w} off" if " " in key else w for w in self.words] for key in cloze.keys]
        return [
            [Candidate(word, 0.5 * 0.6**rank) for rank, word in enumerate(words[:top])]
            for words in lists
        ]

    def score(self, cloze, words):
        return [[min(1.0, len(word) / 20) for word in gap] for gap in words]

    def fitting(self, cloze, starts, top):
        rivals = {"left": {"left": 0.6, ALSO_RIGHT: 0.39, "sank": 0.0001}}
        return [rivals.get(key, {key: 1.0}) for key in cloze.keys]

    def also_fits(self, cloze, words):
        _wait_while("judging")
        return [[0.9 if word.lower() == ALSO_RIGHT else 0.0 for word in gap] for gap in words]


class Fake(GeneratorBackend, RankerBackend, JudgeBackend):
    summary = "The same words for every gap"
    words = (ALSO_RIGHT, *WORDS)

    def generator(self):
        if _control("offline").exists():
            raise BackendError("The model could not be downloaded.")
        self.report(Progress("Downloading fake", 100_000_000, 400_000_000))
        _wait_while("downloading")
        return Model(self.words)

    def ranker(self):
        return Model(self.words)

    judge = ranker


class Backwards(Fake):
    words = tuple(WORDS[::-1])
