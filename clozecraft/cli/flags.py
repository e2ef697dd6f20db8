"""The flags that choose models, which several commands share."""

from typing import Annotated, Literal

import typer

Backend = Annotated[
    str, typer.Option(metavar="NAME", help="The generator. `clozecraft models` lists them.")
]
Ranker = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Reorders the candidates; `none` keeps the generator's order."
    ),
]
Model = Annotated[
    str | None,
    typer.Option(metavar="PATH", help="A model for the backend: a folder or a hub name."),
]
Bits = Annotated[
    Literal[4, 8] | None, typer.Option(help="Quantise a Text2Text model, to save memory.")
]
ResearchData = Annotated[
    bool,
    typer.Option(
        envvar="CLOZECRAFT_RESEARCH_DATA",
        help="Whether to use models trained on data with non-commercial terms.",
    ),
]
