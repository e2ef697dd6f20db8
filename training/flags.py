"""The flags that the training commands share."""

from pathlib import Path
from typing import Annotated

from platformdirs import user_cache_path
from typer import Option

from backends.errors import ClozecraftError
from backends.manifest import Manifest
from training.data.corpus import READERS

BUNDLED = "bundled"
WORK = user_cache_path("clozecraft") / "training"

Out = Annotated[Path, Option("--out", "-o", help="A new folder for the model.")]
Own = Annotated[
    list[Path] | None,
    Option(
        exists=True,
        metavar="<path>",
        help="Your own exams, JSONL or CSV: a file or a folder. Repeatable.",
    ),
]
Data = Annotated[Path | None, Option(exists=True, help="The makers' folder or archive.")]
Ids = Annotated[Path | None, Option(exists=True, help="The CLOTH passages to score, one a line.")]
Epochs = Annotated[int | None, Option(min=1, help="At most: training stops when it stalls.")]
Batch = Annotated[int | None, Option(min=1, help="Examples in a step, over all devices.")]
Rate = Annotated[float | None, Option(min=0, help="The peak learning rate.")]
Limit = Annotated[int | None, Option(min=1, help="Gaps to take from each split of each set.")]
Seed = Annotated[int, Option(min=0, max=2**31)]
Work = Annotated[
    Path, Option(envvar="CLOZECRAFT_WORK", help="Where caches and checkpoints are kept.")
]


def published(research_data: bool, *paths: Path | None) -> dict[str, Path]:
    """The published sets that were named. `paths` are in the order of `READERS`."""
    named = {name: path for name, path in zip(READERS, paths, strict=False) if path}
    if named and not research_data:
        raise ClozecraftError(f"--no-research-data forbids training on {', '.join(named)}.")
    return named


def check_terms(research_data: bool, manifest: Manifest) -> None:
    if manifest.research_data and not research_data:
        raise ClozecraftError(
            "This run would build on a model trained on non-commercial data, which "
            "--no-research-data forbids. Choose another --base or --candidates-from."
        )
