"""`python -m training.benchmarks.fairness`: the options and gaps that `generate` really picks."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Annotated

from typer import Option

from backends.english.spelling import fold
from backends.interface import Cloze
from clozecraft.cli.terminal import new_app, run
from clozecraft.exam import edits
from clozecraft.exam.model import Exam, Passage
from clozecraft.gaps.choosing import choose_gaps
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Advice, Engine
from clozecraft.suggestions.filling import fill_from
from clozecraft.text import words
from training import flags
from training.data.corpus import read_split
from training.data.items import Item, listed_words, sample
from training.data.substitutes import Judged, read_swords
from training.display import track
from training.metrics import means, summarise
from training.parallel import spread
from training.scoring import Lists, ranked_words

app = new_app("Measure second right answers, the match with teachers, and the choice of gaps.")

Needed = Annotated[Path, Option(exists=True, help="The makers' file or archive.")]
FOLDS = 5
STRENGTHS = (0, 0.25, 0.5, 1, 2)
"""The judge's estimates are multiplied by each. The product has 1."""
_engine = cache(lambda: Engine(Settings()))


@app.command()
def options(
    cloth: Needed,
    swords: Needed,
    split: str = "test",
    ids: flags.Ids = None,
    limit: flags.Limit = None,
    work: flags.Work = flags.WORK,
) -> None:
    """Prints JSON, from which `docs/tradeoff.py` draws the trade-off."""
    items = sample(read_split("cloth", cloth, split, ids), limit)
    judged = read_swords(swords)
    unseen = cross_validated(judged, work)
    ranked, advice = zip(*spread(advised, items, "Advising"), strict=True)
    teachers = listed_words(items)
    unguarded = summarise([gap for lists in ranked for gap in lists], teachers)
    report: dict[str, object] = {
        "gaps": len(teachers),
        "before the guard": {name: str(figure) for name, figure in unguarded.items()},
        "teachers' distractors warned of": _warned([gap for said in advice for gap in said]),
        "substitutes warned of": _warned(unseen),
        "trade-off": [trade_off(items, advice, judged, unseen, power) for power in STRENGTHS],
    }
    print(json.dumps(report, indent=2))


@app.command()
def gaps(
    cloth: Needed, split: str = "test", ids: flags.Ids = None, limit: flags.Limit = None
) -> None:
    """Asks for as many gaps as the teacher made, and counts those that are the teacher's."""
    items = sample(read_split("cloth", cloth, split, ids), limit)
    hits = sum(spread(_teachers_gaps_found, items, "Choosing gaps"))
    total = len(listed_words(items))
    chance = sum(len(item.words) ** 2 / len(words(item.cloze.text)) for item in items)
    print(
        f"{hits / total:.1%} of {total:,} gaps; chance {chance / total:.1%}; {hits / chance:.1f}×"
    )


def advised(item: Item) -> tuple[Lists, list[Advice]]:
    return ranked_words(_engine(), item.cloze), _engine().advise(item.cloze, item.words)


def cross_validated(judged: Sequence[Judged], work: Path) -> list[Advice]:
    """The bundled judge has seen these items, so each gets one that was fitted without it."""
    from backends.fit.model import Fit
    from backends.networks import Scorer
    from training.networks import weights_of
    from training.recipes.fit import fit_scorer, label
    from training.states import StateCache

    engine = Engine(Settings())
    assert isinstance(engine.judge, Fit)
    substitutes = engine.judge.substitutes
    lists = label(substitutes, judged, StateCache(work, substitutes.encoder.source))
    texts = sorted({item.cloze.text for item in judged})
    folds = [texts.index(item.cloze.text) % FOLDS for item in judged]
    judges = []
    for part in range(FOLDS):
        scorer = fit_scorer([gap for gap, own in zip(lists, folds, strict=True) if own != part], 0)
        judges.append(Fit(substitutes, Scorer(weights_of(scorer))))
    advice = []
    for item, part in track(zip(judged, folds, strict=True), "Judging", len(judged)):
        engine.judge = judges[part]
        advice += engine.advise(item.cloze, [[w for w, share in item.votes.items() if share > 0.5]])
    return advice


def trade_off(
    items: Sequence[Item],
    advice: Sequence[Sequence[Advice]],
    judged: Sequence[Judged],
    unseen: Sequence[Advice],
    strength: float,
) -> dict[str, object]:
    picked = [
        gap
        for item, said in zip(items, advice, strict=True)
        for gap in chosen(item.cloze, said, strength)
    ]
    figures = summarise(picked, listed_words(items)) | means(
        [
            {"spoiled": any(item.votes.get(fold(word), 0) > 0.5 for word in three)}
            for item, said in zip(judged, unseen, strict=True)
            for three in chosen(item.cloze, [said], strength)
        ]
    )
    return {
        "strength": strength,
        **{name: str(figures[name]) for name in ("spoiled", "P@1", "F1@3")},
        "gaps short of three": sum(len(three) < 3 for three in picked),
    }


def chosen(cloze: Cloze, advice: Sequence[Advice], strength: float = 1) -> Lists:
    exam = edits.add_gaps(edits.add_passage(Exam(), Passage(cloze.text)), 0, cloze.gaps)
    suggestions = {
        gap.id: [replace(word, also_fits=word.also_fits * strength) for word in said.candidates]
        for (_, gap), said in zip(exam.gaps(), advice, strict=True)
    }
    return [[o.text for o in gap.distractors] for _, gap in fill_from(exam, 0, suggestions).gaps()]


def _warned(advice: Sequence[Advice]) -> float:
    return round(100 * fmean(word.might_be_right for gap in advice for word in gap.own), 1)


def _teachers_gaps_found(item: Item) -> int:
    spans = choose_gaps(Passage(item.cloze.text), len(item.words), engine=_engine())
    return len(set(spans) & set(item.cloze.gaps))


if __name__ == "__main__":
    run(app)
