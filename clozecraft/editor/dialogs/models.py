"""The form that chooses the models."""

from collections.abc import Iterable
from dataclasses import replace

from textual.widget import Widget
from textual.widgets import Input, Static

from backends.interface import Backend, GeneratorBackend, JudgeBackend, RankerBackend
from backends.library import trained_models
from backends.registry import names_with_role
from clozecraft.authoring.engine import Engine
from clozecraft.documents.word_lists import read_word_list
from clozecraft.editor.dialogs.base import Dialog, field, select
from clozecraft.settings import NO_RANKER, Settings

Choice = tuple[str, str | None]
"""A backend, and a model for it."""
_POOL = "cgr+text2text"


def _label(backend: str, model: str | None) -> str:
    return f"{backend}: {model}" if model else backend


def _choices(role: type[Backend], more: list[Choice]) -> dict[str, Choice]:
    """The installed backends that can play `role`, and the models trained for them."""
    names = names_with_role(role)
    trained = ((m.recipe, str(path)) for path, m in trained_models().items() if m.recipe in names)
    return {_label(*one): one for one in (*((name, None) for name in names), *more, *trained)}


class ModelsForm(Dialog[tuple[Settings, Settings | None]]):
    """Gives the settings to use, and those to compare them with."""

    def __init__(self, settings: Settings, compared: Settings | None) -> None:
        super().__init__("Models", accept="OK (ctrl+s)")
        self._settings, self._compared = settings, compared
        in_use = [used for used in (settings, compared) if used]
        self._generators = _choices(
            GeneratorBackend, [(_POOL, None), *((used.backend, used.model) for used in in_use)]
        )
        self._rankers = {NO_RANKER: (NO_RANKER, None)} | _choices(
            RankerBackend, [(settings.ranker or NO_RANKER, settings.ranker_model)]
        )
        self._judges = _choices(JudgeBackend, [(settings.judge, settings.judge_model)])

    def body(self) -> Iterable[Widget]:
        used, other = self._settings, self._compared
        compared = _label(other.backend, other.model) if other else NO_RANKER
        ranker = _label(used.ranker or NO_RANKER, used.ranker_model)
        yield Static("Chosen distractors stay until you regenerate them (r, R).", classes="hint")
        yield field(
            "Backend", select("backend", self._generators, _label(used.backend, used.model))
        )
        yield field("Ranker", select("ranker", self._rankers, ranker))
        yield field("Compare with", select("compared", [NO_RANKER, *self._generators], compared))
        hint = "a file, or words between commas"
        yield field("Glossary", Input(", ".join(used.glossary), hint, id="glossary", compact=True))
        yield field("Judge", select("judge", self._judges, _label(used.judge, used.judge_model)))

    def result(self) -> tuple[Settings, Settings | None]:
        generator, ranker, compared = map(self.selected, ("backend", "ranker", "compared"))
        chosen = self._with(generator)
        if (picked := self._rankers[ranker]) != (chosen.ranker or NO_RANKER, chosen.ranker_model):
            chosen = replace(chosen, ranker=picked[0], ranker_model=picked[1])
        typed = self.value("glossary").strip().strip("\"'")
        chosen = replace(chosen, glossary=read_word_list(typed) if typed else ())
        judge, judge_model = self._judges[self.selected("judge")]
        chosen = replace(chosen, judge=judge, judge_model=judge_model)
        Engine(chosen)  # it refuses what --no-research-data forbids
        if compared == NO_RANKER:
            return chosen, None
        other = replace(self._with(compared), ranker=None, ranker_model=None, glossary=())
        return chosen, None if other == chosen else other

    def _with(self, generator: str) -> Settings:
        backend, model = self._generators[generator]
        return replace(self._settings, backend=backend, model=model)
