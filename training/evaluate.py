"""`python -m training.evaluate` scores backends, or published outputs, against teachers."""

import json
from collections.abc import Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Annotated

from rich.console import Console
from rich.table import Table
from typer import Option

from backends.errors import ClozecraftError
from backends.interface import Cloze, ModelChoice, RankerBackend
from backends.registry import open_backend
from clozecraft.authoring.engine import Engine
from clozecraft.console import flags as model_flags
from clozecraft.console.terminal import model_progress, new_app, run, say
from clozecraft.settings import Settings
from training import flags, rating
from training.data.bank import read_bank
from training.data.corpus import READERS, read_split
from training.data.files import read_bytes, reading
from training.data.items import Item, count_gaps, sample
from training.metrics import Figure, summarise
from training.scoring import Lists, ranked_words, score

app = new_app("Score distractors against those that teachers wrote.")

Column = tuple[int, dict[str, Figure]]
"""How many gaps, and the figures on them."""
_SHEET_GAPS = 60


@app.command()
def evaluate(
    data: flags.Own = None,
    cloth: flags.Data = None,
    cloth_f: flags.Data = None,
    mcq: flags.Data = None,
    mcql: flags.Data = None,
    sciq: flags.Data = None,
    race: flags.Data = None,
    split: Annotated[str, Option(help="valid or test.")] = "test",
    ids: flags.Ids = None,
    outputs: Annotated[
        Path | None, Option(exists=True, help="Score a file in CDGP's published layout.")
    ] = None,
    backend: Annotated[
        list[str] | None, Option(metavar="NAME", help="Repeat it to compare several.")
    ] = None,
    ranker: model_flags.Ranker = None,
    model: model_flags.Model = None,
    ranker_model: model_flags.RankerModel = None,
    pool: Annotated[
        bool, Option("--pool", help="Score the ranker alone, on each set's own options.")
    ] = False,
    bits: model_flags.Bits = None,
    research_data: model_flags.ResearchData = None,
    limit: Annotated[int | None, Option(min=1, help="Score a sample of this many gaps.")] = None,
    seed: flags.Seed = 0,
    sheet: Annotated[Path | None, Option(help="Write a blind rating sheet (CSV).")] = None,
    score_sheet: Annotated[Path | None, Option(exists=True, help="Score a filled one.")] = None,
    as_json: Annotated[bool, Option("--json")] = False,
) -> None:
    """Score the ranked list, before the judge removes words that might also be right."""
    if score_sheet:
        _print_ratings(rating.score_sheet(score_sheet), as_json)
        return
    systems = [
        model_flags.settings(name, ranker, model, research_data, bits, ranker_model)
        for name in backend or ["cgr"]
    ]
    published = flags.published(True, cloth, cloth_f, mcq, mcql, sciq, race)
    if pool:
        _print_figures(_on_pools(systems[0], published, split, limit, seed), as_json)
        return
    if model and len(systems) > 1:
        raise ClozecraftError("--model belongs to one backend. Name only that one.")
    sets = {path.name: read_bank(path) for path in data or ()}
    for name, path in published.items():
        sets[f"{name} {split}"] = read_split(name, path, split, ids)
    if not sets and (sheet or not outputs):
        raise ClozecraftError("Name some data, such as --cloth PATH, or a file with --outputs.")

    if sheet:
        rating.check_new_sheet(sheet)
        share = limit or _SHEET_GAPS // len(sets)
        items = [item for items in sets.values() for item in sample(items, share, seed)]
        lists = {name: ranked for name, (ranked, _) in _generated(systems, items).items()}
        rating.write_sheet(sheet, items, lists, seed)
        say(f"Wrote {sheet}. Keep {rating.key_path(sheet)} beside it, unseen by whoever rates.")
        return
    columns = {outputs.name: _published(outputs)} if outputs else {}
    for name, whole in sets.items():
        items = sample(whole, limit, seed)
        for system, (ranked, raw) in _generated(systems, items).items():
            title = f"{name}, {system}" if len(systems) > 1 else name
            columns[title] = len(ranked), score(items, ranked, raw)
    _print_figures(columns, as_json)


def _published(path: Path) -> Column:
    with reading(path):
        if not (records := json.loads(read_bytes(path))):
            raise ValueError("it is empty")
        lists = ([record[name] for record in records] for name in ("generations", "distractors"))
        return len(records), summarise(*lists)


def _on_pools(
    settings: Settings, published: Mapping[str, Path], split: str, limit: int | None, seed: int
) -> dict[str, Column]:
    """Several sets are merged, with one pool."""
    from training.options import Pool
    from training.protocols import Protocols

    sets = [READERS[name](path) for name, path in published.items()]
    if not (items := [i for splits in sets for i in sample(splits.get(split, []), limit, seed)]):
        raise ClozecraftError(f"Name a set with a {split} split, such as --sciq PATH.")
    with model_progress() as report:
        choice = ModelChoice(settings.ranker_model, settings.research_data)
        ranker = open_backend(settings.ranker or "scnn", RankerBackend, choice, report).ranker()
    pool = Pool([item for splits in sets for part in splits.values() for item in part])
    scores = Protocols(items, pool, seed).score(ranker)
    return {protocol: (count_gaps(items), figures) for protocol, figures in scores.items()}


def _generated(systems: Sequence[Settings], items: list[Item]) -> dict[str, tuple[Lists, Lists]]:
    """For each backend, the ranked lists and the raw outputs."""
    from training.parallel import spread

    with model_progress() as report:
        for settings in systems:
            Engine(settings, report).download()
    results: dict[str, tuple[Lists, Lists]] = {settings.backend: ([], []) for settings in systems}
    for answers in spread(partial(_ask, systems), [item.cloze for item in items], "Generating"):
        for name, (ranked, raw) in answers.items():
            results[name][0].extend(ranked)
            results[name][1].extend(raw)
    return results


_engine = cache(Engine)


def _ask(systems: Sequence[Settings], cloze: Cloze) -> dict[str, tuple[Lists, Lists]]:
    """One passage at a time, so that backends with the same encoder share its reads."""
    answers = {}
    for settings in systems:
        engine = _engine(settings)
        ranked = ranked_words(engine, cloze)
        answers[settings.backend] = ranked, engine.pipeline.raw_outputs(cloze) or ranked
    return answers


def _print_figures(columns: Mapping[str, Column], as_json: bool) -> None:
    if as_json:
        report = {
            title: {"gaps": gaps}
            | {name: round(figure.mean, 2) for name, figure in figures.items()}
            | {"margins": {name: round(figure.margin, 2) for name, figure in figures.items()}}
            for title, (gaps, figures) in columns.items()
        }
        print(json.dumps(report, indent=2))
        return
    table = Table("", *columns, caption="Percentages, with 95% confidence intervals")
    table.add_row("Gaps", *(f"{gaps:,}" for gaps, _ in columns.values()))
    for name in dict.fromkeys(name for _, figures in columns.values() for name in figures):
        table.add_row(name, *(str(figures.get(name, "")) for _, figures in columns.values()))
    Console(markup=False).print(table)


def _print_ratings(ratings: Mapping[str, rating.Rating], as_json: bool) -> None:
    if as_json:
        print(json.dumps({name: figures._asdict() for name, figures in ratings.items()}, indent=2))
        return
    table = Table("", "Rated", "Reliability", "Plausibility ± deviation")
    for name, (rated, reliability, mean, deviation) in ratings.items():
        table.add_row(name, str(rated), f"{reliability:.1f}%", f"{mean:.2f} ± {deviation:.2f}")
    Console(markup=False).print(table)


if __name__ == "__main__":
    run(app)
