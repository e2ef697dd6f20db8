"""The record that makes a trained model's folder describe itself."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, JsonValue, ValidationError

from backends.bundled import bundled
from backends.errors import BackendError
from backends.interface import Backend
from backends.revisions import at_revision, split_revision

FILE = "clozecraft.json"
Recipe = Literal["cgr", "cdgp", "text2text", "scnn", "fit", "gaps"]


class Manifest(BaseModel):
    recipe: Recipe
    """Also the name of the backend that runs it."""
    is_examiner: bool = False
    """It is a `cgr` model of the default's design, which can be the judge too."""
    base: str
    """The hub name or folder of the model that training started from."""
    revision: str | None = None
    """The commit of a hub model. Records from before 0.3.0 have none."""
    research_data: bool
    """Whether any of the data has non-commercial terms."""
    data: dict[str, int]
    """The number of gaps used from each data set."""
    epochs: int
    seed: int
    settings: dict[str, JsonValue] = {}
    """The recipe's other settings, for the record."""

    @property
    def exact_base(self) -> str:
        """The name to load it by."""
        return at_revision(self.base, self.revision)

    def expect(self, recipe: str, name: str) -> None:
        if self.recipe != recipe:
            raise BackendError(
                f"{name} was trained for another backend. Use it with {self.flags(name)}."
            )

    def flags(self, folder: object) -> str:
        if self.recipe == "scnn":
            return f"--ranker scnn --ranker-model {folder}"
        return f"--backend {self.recipe} --model {folder}"

    def save(self, folder: Path) -> None:
        """Writes the record, with the commit of the base that training used."""
        from backends.hub import revision_here

        exact = {"base": split_revision(self.base)[0], "revision": revision_here(self.exact_base)}
        record = self.model_copy(update=exact).model_dump_json(indent=2)
        (folder / FILE).write_bytes(f"{record}\n".encode())


def read_manifest(folder: Path) -> Manifest | None:
    """None if clozecraft did not train this model."""
    try:
        return Manifest.model_validate_json((folder / FILE).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (OSError, ValidationError) as error:
        raise BackendError(f"{folder / FILE} is damaged. Train or install it again.") from error


class TrainedFolder(Backend):
    """A backend whose model is a folder that one of our recipes wrote."""

    recipe: Recipe

    @property
    def folder(self) -> Path:
        return Path(self.choice.model) if self.choice.model else self._bundled

    @property
    def _bundled(self) -> Path:
        return bundled(self.recipe, self.choice.research_data)

    def runs(self, manifest: Manifest) -> bool:
        return manifest.recipe == self.recipe

    @property
    def manifest(self) -> Manifest:
        manifest = read_manifest(self.folder)
        if not manifest or not self.runs(manifest):
            raise BackendError(
                f"{self.folder} holds no trained '{self.recipe}' model. Train or install it again."
            )
        return manifest

    def hub_models(self) -> list[str]:
        return [] if Path(self.manifest.base).is_file() else [self.manifest.exact_base]

    def uses_research_data(self) -> bool:
        return self.manifest.research_data
