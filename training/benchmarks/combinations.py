"""`python -m training.benchmarks.combinations`: every generator, ranker and pool of them."""

import json
import time
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from statistics import median
from typing import Annotated

from typer import Option

from backends.interface import Candidate, Cloze, Generator, Ranker, Span
from backends.language.spelling import fold
from clozecraft.authoring.blending import logit
from clozecraft.authoring.pipeline import Pipeline, Scores
from clozecraft.console.terminal import new_app, run
from clozecraft.rules.tuning import POOL
from clozecraft.settings import NO_RANKER, Settings
from training import flags
from training.data.corpus import read_corpus, read_split
from training.data.items import Item, listed_words, sample
from training.metrics import summarise
from training.parallel import spread

app = new_app("Fit the weights that combine the research models, and score and time each mix.")

POOLS = ("cgr", "text2text", "cgr+text2text", "cdgp")
SYSTEMS = [(pool, ranker) for pool in POOLS for ranker in (NO_RANKER, "scnn")]
_LEAST_WEIGHT = 0.1
_ALONE = "scnn alone, on cgr's list"


@app.command()
def fit(
    cloth: flags.Data = None, mcq: flags.Data = None, sciq: flags.Data = None, limit: int = 1000
) -> None:
    """Prints the weights for `clozecraft/authoring/blends.json`, from validation data."""
    items = read_corpus(flags.published(True, cloth, None, mcq, None, sciq)).valid
    science = [item for item in items if len(item.words) == 1]
    items = sample([i for i in items if len(i.words) > 1], limit) + sample(science, limit // 3)
    said = list(spread(_scores, items, "Scoring"))
    weights = {}
    for system in SYSTEMS:
        pools = [pool for by_system in said for pool in by_system[system]]
        names = sorted(next(iter(pools[0].values())))
        if len(names) > 1:
            rows = [
                ([logit(scores[name]) for name in names], fold(word) in map(fold, teachers))
                for pool, teachers in zip(pools, listed_words(items), strict=True)
                for word, scores in pool.items()
            ]
            weights["+".join(names)] = dict(
                zip([*names, "bias"], _with_a_say(_regress(rows)), strict=True)
            )
    print(json.dumps(weights, indent=2))


@app.command()
def score(
    cloth: flags.Data = None,
    mcq: flags.Data = None,
    sciq: flags.Data = None,
    split: str = "test",
    ids: flags.Ids = None,
    limit: Annotated[int, Option(help="Gaps from each set.")] = 1000,
) -> None:
    """P@1 and F1@3 of the ranked lists, on all gaps and on those whose key is a phrase."""
    for name, path in flags.published(True, cloth, None, mcq, None, sciq).items():
        items = sample(read_split(name, path, split, ids), limit)
        said = list(spread(_ranked, items, name))
        teachers = listed_words(items)
        phrases = [n for n, key in enumerate(k for i in items for k in i.cloze.keys) if " " in key]
        print(f"{name}: {len(teachers):,} gaps, {len(phrases)} of them phrases")
        for system in said[0]:
            ranked = [words for by_system in said for words in by_system[system]]
            cells = []
            for gaps in filter(None, (range(len(ranked)), phrases)):
                figures = summarise([ranked[n] for n in gaps], [teachers[n] for n in gaps])
                cells += [str(figures["P@1"]), str(figures["F1@3"])]
            print(" | ".join([system, *cells]), flush=True)


@app.command()
def seconds(cloth: Annotated[Path, Option(exists=True)], passages: int = 5) -> None:
    """The median for a CLOTH passage, with the models loaded and no judge."""
    items = read_split("cloth", cloth, "valid")[:: 800 // passages]
    for number, (pool, ranker) in enumerate(SYSTEMS):
        pipeline, times = (
            Pipeline(Settings(pool, ranker, research_data=True), lambda progress: None),
            [],
        )
        for item in items:
            # A new opening for each system, so that no read is served from a cache.
            gaps = tuple(Span(start + 3, end + 3) for start, end in item.cloze.gaps)
            start = time.perf_counter()
            pipeline.ranked(Cloze(f"{number}. {item.cloze.text}", gaps), POOL)
            times.append(time.perf_counter() - start)
        print(f"{pool}, {ranker} | {median(times[1:]):.2f} s", flush=True)


class _Remembering(Generator, Ranker):
    """A backend that several systems share gives each answer once."""

    def __init__(self, generator: Generator, ranker: Ranker) -> None:
        self._generate = lru_cache(maxsize=2)(generator.generate)
        self._score = lru_cache(maxsize=2)(ranker.score)

    def score(self, cloze: Cloze, words: Sequence[Sequence[str]]) -> list[list[float]]:
        return self._score(cloze, tuple(map(tuple, words)))

    def generate(self, cloze: Cloze, top: int) -> list[list[Candidate]]:
        return self._generate(cloze, top)


@cache
def _pipelines() -> dict[tuple[str, str], Pipeline]:
    pipelines = {
        system: Pipeline(Settings(*system, research_data=True), lambda progress: None)
        for system in SYSTEMS
    }
    alone = {name: pipelines[name, "scnn"] for name in POOLS if "+" not in name}
    generators = {
        name: _Remembering(one.generators[name], one.rankers[name]) for name, one in alone.items()
    }
    rankers: dict[str, Ranker] = {**generators, "scnn": alone["cgr"].rankers["scnn"]}
    for (pool, ranker), pipeline in pipelines.items():
        pipeline.generators = {name: generators[name] for name in pool.split("+")}
        pipeline.rankers = {n: r for n, r in rankers.items() if n in (*pool.split("+"), ranker)}
    return pipelines


def _scores(item: Item) -> dict[tuple[str, str], list[Scores]]:
    nothing = [() for _ in item.words]
    return {name: one.scores(item.cloze, POOL, nothing)[0] for name, one in _pipelines().items()}


def _ranked(item: Item) -> dict[str, list[list[str]]]:
    lists = {}
    for system, pools in _scores(item).items():
        blended = _pipelines()[system].blended
        lists[", ".join(system)] = [sorted(p, key=lambda word: -blended(p[word])) for p in pools]
        if system == ("cgr", "scnn"):
            lists[_ALONE] = [sorted(p, key=lambda word: -p[word]["scnn"]) for p in pools]
    return lists


def _with_a_say(fitted: list[float]) -> list[float]:
    """A backend that a user asks for must count for something, at the strongest one's expense."""
    *weights, bias = fitted
    raised = [max(_LEAST_WEIGHT, weight) for weight in weights]
    raised[weights.index(max(weights))] -= sum(raised) - sum(weights)
    return [round(weight, 3) for weight in (*raised, bias)]


def _regress(rows: Sequence[tuple[list[float], bool]]) -> list[float]:
    """Logistic regression by Newton's method. The bias comes last."""
    import numpy as np

    features = np.array([[*values, 1] for values, _ in rows])
    labels = np.array([label for _, label in rows])
    weights = np.zeros(features.shape[1])
    for _ in range(25):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * chances * (1 - chances)) @ features + np.eye(len(weights))
        weights += np.linalg.solve(curvature, features.T @ (labels - chances) - weights)
    return weights.round(3).tolist()


if __name__ == "__main__":
    run(app)
