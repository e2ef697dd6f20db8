"""Scores the options that science questions get, with each question's support as `--source`.

`python -m training.benchmarks.terms --sciq PATH --mcql PATH` scores what a teacher would get.
With `--ranker NAME` it also compares rankers of one pool: the terms that were found for each key.
"""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from typer import Option

from backends.interface import ModelChoice, Ranker, RankerBackend
from backends.language.spelling import fold
from backends.registry import open_backend
from clozecraft.authoring.author import Author
from clozecraft.authoring.pipeline import Ranking
from clozecraft.authoring.terms import Pool, as_a_lesson, term_search
from clozecraft.console import flags as model_flags
from clozecraft.console.terminal import new_app, run
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Passage
from clozecraft.rules.context import context_of
from clozecraft.rules.tuning import POOL
from clozecraft.settings import Settings
from clozecraft.tasks.registry import task_of
from training import flags
from training.data.corpus import read_split
from training.data.items import Item, listed_words, sample
from training.display import track
from training.metrics import summarise

app = new_app(__doc__.splitlines()[0])
_SHOWN = ("P@1", "F1@3")


@app.command()
def main(
    sciq: flags.Data = None,
    mcql: flags.Data = None,
    split: Annotated[str, Option(help="valid or test.")] = "test",
    ranker: model_flags.Ranker = None,
    research_data: model_flags.ResearchData = None,
    limit: Annotated[int | None, Option(min=1, help="Score a sample of this many.")] = None,
) -> None:
    author, rival = Author(Settings(research_data=research_data)), None
    if ranker:
        choice = ModelChoice(research_data=research_data)
        rival = open_backend(ranker, RankerBackend, choice, lambda progress: None).ranker()
    report = {}
    for name, path in (("sciq", sciq), ("mcql", mcql)):
        items = sample(read_split(name, path, split), limit) if path else []
        lists: dict[str, list[Sequence[str]]] = defaultdict(list)
        for item in track(items, name, len(items)) if items else ():
            lists["chosen options"].append(chosen(author, item))
            for system, words in (_pool_orders(author, rival, item) if rival else {}).items():
                lists[system].append(words)
        for system, ranked in lists.items():
            figures = summarise(ranked, listed_words(items))
            report[f"{name} {split}, {len(items)} questions, {system}"] = {
                shown: str(figures[shown]) for shown in _SHOWN
            }
    print(json.dumps(report, indent=2, ensure_ascii=False))


def chosen(author: Author, item: Item) -> list[str]:
    """Return the distractors that `import` would give the question."""
    exam = _exam(item)
    (passage,) = exam.passages
    advice = author.advise(exam, passage, related=_sources(item))
    return [
        word
        for gap in passage.gaps
        for word in task_of(passage).select(exam, passage, gap, advice[gap.id].candidates).words
    ]


def _sources(item: Item) -> tuple[str, ...]:
    return (item.support,) if item.support else ()


def _exam(item: Item) -> Exam:
    question = Passage(item.cloze.text, question=True, language="en")
    exam = edits.add_gaps(Exam(passages=(question,)), 0, item.cloze.gaps)
    return replace(exam, passages=tuple(map(as_a_lesson, exam.passages))) if item.support else exam


def _pool_orders(author: Author, rival: Ranker, item: Item) -> dict[str, Sequence[str]]:
    """Order one pool by kinship, by each model, and by both. The rival reads the support too."""
    exam = _exam(item)
    gaps = [context_of(exam, *pair) for pair in exam.gaps()]
    search = term_search(gaps[0], Pool(texts=_sources(item)), POOL) if gaps else None
    pool = search.to_score if search else []
    orders: dict[str, Sequence[str]] = {"pool by kinship": pool}
    own = next(iter(author.engine.pipeline.rankers.values()))
    for name, model, cloze in (("generator", own, item.cloze), ("ranker", rival, item.supported)):
        scores = dict(zip(pool, model.score(cloze, [pool])[0], strict=True)) if pool else {}
        orders[f"pool by the {name}"] = sorted(pool, key=scores.__getitem__, reverse=True)
        ranking = Ranking([], {fold(word): score for word, score in scores.items()})
        both = search.suggestions(ranking) if search else []
        orders[f"pool by kinship and the {name}"] = [word.text for word in both]
    return orders


if __name__ == "__main__":
    run(app)
