"""The form that chooses the models."""

from collections.abc import Iterable
from dataclasses import replace

from textual.widget import Widget
from textual.widgets import Select, Static

from backends.interface import GeneratorBackend, RankerBackend
from backends.library import trained_models
from backends.registry import names_with_role
from clozecraft.editor.dialogs.base import Dialog, field, plain
from clozecraft.settings import NO_RANKER, Settings
from clozecraft.suggestions.engine import Engine


def _label(backend: str, model: str | None) -> str:
    return f"{backend}: {model}" if model else backend


class ModelsForm(Dialog[tuple[Settings, Settings | None]]):
    """Gives the settings to use, and those to compare them with."""

    def __init__(self, settings: Settings, compared: Settings | None) -> None:
        super().__init__("Models", accept="OK (ctrl+s)")
        self._settings, self._compared = settings, compared
        backends = names_with_role(GeneratorBackend)
        generators = [
            *((name, None) for name in backends),
            *(
                (m.recipe, str(path))
                for path, m in trained_models().items()
                if m.recipe in backends
            ),
            *((used.backend, used.model) for used in (settings, compared) if used),
        ]
        self._generators = {_label(*generator): generator for generator in generators}

    def body(self) -> Iterable[Widget]:
        def select(name: str, choices: Iterable[str], value: str) -> Select[str]:
            options = [(plain(choice), choice) for choice in dict.fromkeys([*choices, value])]
            return Select(options, value=value, allow_blank=False, id=name, compact=True)

        used, other = self._settings, self._compared
        rankers = [NO_RANKER, *names_with_role(RankerBackend)]
        compared = _label(other.backend, other.model) if other else NO_RANKER
        yield Static("Chosen distractors stay until you regenerate them (r, R).", classes="hint")
        yield field(
            "Backend", select("backend", self._generators, _label(used.backend, used.model))
        )
        yield field("Ranker", select("ranker", rankers, used.ranker or NO_RANKER))
        yield field("Compare with", select("compared", [NO_RANKER, *self._generators], compared))

    def result(self) -> tuple[Settings, Settings | None]:
        generator, ranker, compared = (
            str(self.query_one(f"#{name}", Select).value)
            for name in ("backend", "ranker", "compared")
        )
        chosen = self._with(generator)
        if ranker != (chosen.ranker or NO_RANKER):
            chosen = replace(chosen, ranker=ranker)
        Engine(chosen)  # it refuses what --no-research-data forbids
        other = None if compared == NO_RANKER else replace(self._with(compared), ranker=None)
        return chosen, None if other == chosen else other

    def _with(self, generator: str) -> Settings:
        backend, model = self._generators[generator]
        return replace(self._settings, backend=backend, model=model)
