"""The flags that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from clozecraft.documents.word_lists import read_word_list
from clozecraft.settings import Settings

Backend = Annotated[
    str, typer.Option(metavar="NAME", help="The generator, or several joined by +.")
]
Ranker = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Such as `scnn`. `none` keeps the generator's order."),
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
    bool,
    typer.Option(
        envvar="CLOZECRAFT_RESEARCH_DATA",
        help="Whether to use models trained on data with non-commercial terms.",
    ),
]
NewExam = Annotated[Path, typer.Option("--output", "-o", metavar="EXAM", help="The exam to write.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the output if it exists.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Glossary = Annotated[
    str | None,
    typer.Option(metavar="LIST", help="Take distractors from these: a file, or as in cell,tissue."),
]


def settings(
    backend: str,
    ranker: str | None,
    model: str | None,
    research_data: bool,
    bits: int | None,
    ranker_model: str | None,
    glossary: str | None = None,
) -> Settings:
    """Only `scnn` can be trained as a ranker alone, so naming a model for one chooses it."""
    ranker = ranker or ("scnn" if ranker_model else None)
    words = read_word_list(glossary) if glossary else ()
    return Settings(backend, ranker, model, research_data, bits, ranker_model, words)
