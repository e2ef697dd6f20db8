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
Ours = Annotated[bool, Option("--corpus", help="Our own corpus, which anyone may use.")]
Base = Annotated[str, Option(help="A masked language model: a hub name or a folder.")]
LeaveOut = Annotated[
    Path | None, Option(exists=True, help="CoInCo sentence ids not to train on, one a line.")
]
Ids = Annotated[Path | None, Option(exists=True, help="The CLOTH passages to score, one a line.")]
Epochs = Annotated[int | None, Option(min=1, help="At most: training stops when it stalls.")]
Batch = Annotated[int | None, Option(min=1, help="Examples in a step, over all devices.")]
Rate = Annotated[float | None, Option(min=0, help="The peak learning rate.")]
Limit = Annotated[int | None, Option(min=1, help="Gaps to take from each split of each set.")]
Seed = Annotated[int, Option(min=0, max=2**31)]
Work = Annotated[
    Path, Option(envvar="CLOZECRAFT_WORK", help="Where caches and checkpoints are kept.")
]


def published(research_data: bool | None, *paths: Path | None) -> dict[str, Path]:
    """The published sets that were named. `paths` are in the order of `READERS`."""
    named = {name: path for name, path in zip(READERS, paths, strict=False) if path}
    if named and research_data is False:
        raise ClozecraftError(f"--no-research-data forbids training on {', '.join(named)}.")
    return named


def check_terms(research_data: bool | None, manifest: Manifest) -> None:
    if manifest.research_data and research_data is False:
        raise ClozecraftError(
            "This run would build on a model trained on non-commercial data, which "
            "--no-research-data forbids. Choose another --base or --candidates-from."
        )
