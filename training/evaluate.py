"""`python -m training.evaluate` scores a backend, or published outputs, against teachers."""

import json
from functools import cache, partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table

from backends.errors import ClozecraftError
from backends.interface import Cloze
from clozecraft.cli.terminal import model_progress, new_app, run
from clozecraft.settings import Settings
from clozecraft.suggestions.engine import Engine
from training.data.corpus import READERS
from training.data.files import read_bytes, reading
from training.data.items import Item
from training.metrics import summarise

app = new_app("Score distractors against those that teachers wrote.")

Data = Annotated[Path | None, typer.Option(exists=True, help="The makers' folder or archive.")]


@app.command()
def evaluate(
    cloth: Data = None,
    mcq: Data = None,
    mcql: Data = None,
    sciq: Data = None,
    split: Annotated[str, typer.Option(help="valid or test.")] = "test",
    ids: Annotated[
        Path | None, typer.Option(exists=True, help="The CLOTH passages to score, one a line.")
    ] = None,
    outputs: Annotated[
        Path | None, typer.Option(exists=True, help="Score a file in CDGP's published layout.")
    ] = None,
    backend: str = "cgr",
    ranker: str | None = None,
    model: str | None = None,
    research_data: bool = True,
    limit: Annotated[int | None, typer.Option(min=1, help="Score only this many passages.")] = None,
    as_json: Annotated[bool, typer.Option("--json")] = False,
) -> None:
    """Score the ranked list, before the judge removes words that might also be right."""
    settings = Settings(backend=backend, ranker=ranker, model=model, research_data=research_data)
    results = {outputs.name: _published(outputs)} if outputs else {}
    for name, path in {"cloth": cloth, "mcq": mcq, "mcql": mcql, "sciq": sciq}.items():
        if path:
            items = _items(name, path, split, ids if name == "cloth" else None)[:limit]
            results[f"{name} {split}"] = _generated(settings, items)
    if not results:
        raise ClozecraftError("Name a data set, such as --cloth PATH, or a file with --outputs.")

    figures = {name: summarise(*lists) for name, lists in results.items()}
    gaps = {name: len(ranked) for name, (ranked, _) in results.items()}
    if as_json:
        means = {
            name: {"gaps": gaps[name]} | {key: round(value.mean, 2) for key, value in row.items()}
            for name, row in figures.items()
        }
        print(json.dumps(means, indent=2))
        return
    table = Table("", *figures, caption="Percentages, with 95% confidence intervals")
    table.add_row("Gaps", *(f"{count:,}" for count in gaps.values()))
    for metric in next(iter(figures.values())):
        table.add_row(metric, *("{:.2f} ± {:.2f}".format(*row[metric]) for row in figures.values()))
    Console(markup=False).print(table)


Lists = tuple[list[list[str]], list[list[str]]]
"""For each gap the ranked words, and the teacher's."""


def _published(path: Path) -> Lists:
    with reading(path):
        records = json.loads(read_bytes(path))
        if not records:
            raise ValueError("it is empty")
        return [r["generations"] for r in records], [r["distractors"] for r in records]


def _items(name: str, path: Path, split: str, ids: Path | None) -> list[Item]:
    items = READERS[name](path).get(split, [])
    if ids:
        wanted = set(ids.read_text(encoding="utf-8").split())
        items = [item for item in items if item.id in wanted]
        if missing := wanted - {item.id for item in items}:
            raise ClozecraftError(f"{ids} lists {min(missing)}, which is not in the {split} split.")
    if not items:
        raise ClozecraftError(f"{path} has no {split} split.")
    return items


def _generated(settings: Settings, items: list[Item]) -> Lists:
    from training.parallel import spread

    with model_progress() as report:
        Engine(settings, report).download()
    passages = spread(partial(_ranked, settings), [item.cloze for item in items], "Generating")
    ranked = [words for passage in passages for words in passage]
    return ranked, [list(words) for item in items for words in item.words]


_engine = cache(Engine)


def _ranked(settings: Settings, cloze: Cloze) -> list[list[str]]:
    return [[candidate.text for candidate in gap] for gap in _engine(settings).ranked(cloze)]


if __name__ == "__main__":
    run(app)
