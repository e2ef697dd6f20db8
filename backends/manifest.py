"""The record that makes a trained model's folder describe itself."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, JsonValue, ValidationError

from backends.errors import BackendError
from backends.interface import Backend

FILE = "clozecraft.json"
Recipe = Literal["cgr", "cdgp", "text2text", "scnn", "fit", "gaps"]


class Manifest(BaseModel):
    recipe: Recipe
    """Also the name of the backend that runs it."""
    base: str
    """The hub name or folder of the model that training started from."""
    research_data: bool
    """Whether any of the data has non-commercial terms."""
    data: dict[str, int]
    """The number of gaps used from each data set."""
    epochs: int
    seed: int
    settings: dict[str, JsonValue] = {}
    """The recipe's other settings, for the record."""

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
        (folder / FILE).write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")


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
    bundled: Path

    @property
    def folder(self) -> Path:
        return Path(self.choice.model) if self.choice.model else self.bundled

    @property
    def manifest(self) -> Manifest:
        manifest = read_manifest(self.folder)
        if not manifest or manifest.recipe != self.recipe:
            raise BackendError(
                f"{self.folder} holds no trained '{self.recipe}' model. Train or install it again."
            )
        return manifest

    def hub_models(self) -> list[str]:
        return [] if Path(self.manifest.base).is_file() else [self.manifest.base]

    def uses_research_data(self) -> bool:
        return self.manifest.research_data
