"""The candidates that augment each training item's input."""

import json
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from backends.cgr.backend import CgrBackend
from backends.hub import fetch
from backends.interface import Cloze, Generator, ModelChoice
from backends.store import stamp
from backends.text2text.prompts import Prompt
from clozecraft.console.terminal import model_progress
from training.cache import cached
from training.data.items import Item


def candidate_backend(model: str | None, is_research: bool) -> CgrBackend:
    """Without a `model`, it runs the bundled weights that have these terms."""
    return CgrBackend(ModelChoice(model, is_research or None), lambda progress: None)


def candidates(
    prompt: Prompt, items: Sequence[Item], is_research: bool, work: Path, folds: int = 0
) -> list[list[list[str]]]:
    """For each item, a list for each of its gaps, or nothing if the prompt has no candidates."""
    if not prompt.candidates:
        return [[] for _ in items]
    backend = candidate_backend(prompt.candidates_from, is_research)
    if folds and backend.manifest:
        from training.recipes.text2text.folds import Folds

        fitted = Folds(Path(backend.model), backend.manifest, folds, work)
        return fitted.candidates(items, prompt.candidates)
    with model_progress() as report:
        for model in backend.hub_models():
            fetch(model, report)
        kind = (stamp(fetch(backend.model, report)), prompt.candidates)
    suggest = partial(_suggest, backend.model, prompt.candidates)
    clozes = [item.cloze for item in items]
    found = cached(work / "candidates.sqlite", kind, suggest, clozes, "Finding candidates")
    return [json.loads(lists) for lists in found]


@cache
def _generator(model: str) -> Generator:
    return CgrBackend(ModelChoice(model), lambda progress: None).generator()


def _suggest(model: str, top: int, cloze: Cloze) -> bytes:
    lists = _generator(model).generate(cloze, top)
    return json.dumps([[candidate.text for candidate in gap] for gap in lists]).encode()
