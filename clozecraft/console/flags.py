"""The flags that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from backends import registry
from backends.errors import ClozecraftError
from backends.interface import Level
from clozecraft.console.defaults import RESEARCH_DATA_VARIABLE, read_defaults
from clozecraft.documents.word_lists import read_word_list
from clozecraft.settings import NO_RANKER, Settings

Backend = Annotated[
    str, typer.Option(metavar="NAME", help="The generator, or several joined by +.")
]
Ranker = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Scores the candidates. `none` keeps the generator's order."),
]
Model = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="A model for the backend: a folder or a hub name."),
]
RankerModel = Annotated[
    str | None, typer.Option(metavar="PATH", help="A trained model for the ranker.")
]
Bits = Annotated[
    Literal[4, 8] | None, typer.Option(help="Quantise a Text2Text model, to save memory.")
]
ResearchData = Annotated[
    bool | None,
    typer.Option(
        "--research-data/--no-research-data",
        envvar=RESEARCH_DATA_VARIABLE,
        help="Use the weights that are for non-commercial research only, or bar all such models.",
    ),
]
NewExam = Annotated[Path, typer.Option("--output", "-o", metavar="EXAM", help="The exam to write.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the output if it exists.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Glossary = Annotated[
    str | None,
    typer.Option(metavar="LIST", help="Take distractors from these: a file, or as in cell,tissue."),
]
Sources = Annotated[
    list[Path] | None,
    typer.Option("--source", metavar="FILE...", help="A chapter or a syllabus to take terms from."),
]
Judge = Annotated[str, typer.Option(metavar="NAME", help="The judge of second right answers.")]
JudgeModel = Annotated[str | None, typer.Option(metavar="PATH", help="A model for the judge.")]
Rater = Annotated[
    str | None, typer.Option(metavar="NAME", help="What rates words as gaps. `none` uses a rule.")
]
RaterModel = Annotated[str | None, typer.Option(metavar="PATH", help="A model for the rater.")]
BackendOptions = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="BACKEND.OPTION=VALUE", help="One of a backend's own options."),
]
ExamLevel = Annotated[
    Level | None,
    typer.Option(case_sensitive=False, help="Offer no word above it. By default it is estimated."),
]
Language = Annotated[
    str | None,
    typer.Option(metavar="CODE", help="Of the text, such as en or de. By default it is detected."),
]

_MODEL_OF = {"backend": "model"} | {role: f"{role}_model" for role in ("ranker", "judge", "rater")}


def settings(
    backend: Backend = Settings.backend,
    ranker: Ranker = None,
    model: Model = None,
    research_data: ResearchData = None,
    bits: Bits = None,
    ranker_model: RankerModel = None,
    glossary: Glossary = None,
    judge: Judge = Settings.judge,
    judge_model: JudgeModel = None,
    rater: Rater = Settings.rater,
    rater_model: RaterModel = None,
    backend_options: BackendOptions = None,
    sources: Sources = None,
) -> Settings:
    """Return the settings for these flags."""
    return Settings(
        backend,
        ranker or (_trained_for(ranker_model) if ranker_model else None),
        model,
        research_data,
        bits,
        ranker_model,
        read_word_list(glossary) if glossary else (),
        judge,
        None if rater == NO_RANKER else rater,
        judge_model,
        rater_model,
        tuple(map(_backend_option, backend_options or ())),
        _read_sources(sources) if sources else (),
    )


def _read_sources(files: list[Path]) -> tuple[str, ...]:
    from clozecraft.banks.sources import read_texts

    return read_texts(files)


def with_settings(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the flags of `settings`, and pass it the result as its first argument."""
    shared = signature(settings).parameters

    @wraps(command)
    def run(context: typer.Context, **typed: Any) -> None:
        values = {name: typed.pop(name) for name in shared}
        for role, model in _MODEL_OF.items():
            # The file's model was meant for the file's backend.
            in_file = context.default_map or {}
            is_other = values[role] != in_file.get(role, shared[role].default)
            if is_other and _is_from_file(context, model):
                values[model] = None
        values["backend_options"] = [*_options_in_file(), *(values["backend_options"] or ())]
        command(settings(**values), **typed)

    _, *own = signature(command).parameters.values()
    first = Parameter("context", Parameter.POSITIONAL_OR_KEYWORD, annotation=typer.Context)
    parameters = [first, *own, *shared.values()]
    run.__annotations__ = {one.name: one.annotation for one in parameters}
    setattr(run, "__signature__", Signature(parameters))  # noqa: B010 - mypy knows no such attribute
    return run


def _is_from_file(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "DEFAULT_MAP"


def _options_in_file() -> list[str]:
    tables = read_defaults().backends.items()
    return [f"{name}.{key}={value}" for name, table in tables for key, value in table.items()]


def _backend_option(typed: str) -> tuple[str, str, str]:
    setting, equals, value = typed.partition("=")
    name, _, key = setting.strip().rpartition(".")
    if not (name and key and equals):
        raise ClozecraftError(f"“{typed}” must be of the form BACKEND.OPTION=VALUE.")
    if name not in registry.names():
        raise ClozecraftError(f"There is no backend called '{name}', so {setting} cannot be set.")
    return name, key.replace("-", "_"), value


def _trained_for(model: str) -> str:
    """Return the ranker that a model's own record names."""
    from backends.manifest import read_manifest

    if not (manifest := read_manifest(Path(model))):
        raise ClozecraftError(f"{model} holds no trained ranker. Name its backend with --ranker.")
    return manifest.recipe
