"""What lies behind a Text2Text model's name: a whole checkpoint, or an adapter on another."""

import json
from dataclasses import dataclass
from pathlib import Path

from backends.errors import BackendError
from backends.hub import fetch, local_folder
from backends.interface import Report
from backends.manifest import Manifest, read_manifest
from backends.text2text.prompts import Prompt, read_prompt

_ADAPTER_SETTINGS = "adapter_config.json"


@dataclass(frozen=True)
class Source:
    """It tells what it can without the network, and the rest once `download` has run."""

    name: str

    @property
    def manifest(self) -> Manifest | None:
        folder = local_folder(self.name)
        return read_manifest(folder) if folder else None

    @property
    def adapter(self) -> Path | None:
        folder = local_folder(self.name)
        return folder if folder and (folder / _ADAPTER_SETTINGS).exists() else None

    @property
    def checkpoint(self) -> str:
        """The name of the model that has all the other weights."""
        if not self.adapter:
            return self.name
        settings = self.adapter / _ADAPTER_SETTINGS
        try:
            name = str(json.loads(settings.read_bytes())["base_model_name_or_path"])
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise BackendError(f"{settings} is damaged. Train or install it again.") from error
        manifest = self.manifest
        return manifest.exact_base if manifest and manifest.base == name else name

    @property
    def prompt(self) -> Prompt:
        """A model that clozecraft did not train is asked in the default way."""
        if not (folder := local_folder(self.name)) or not (manifest := self.manifest):
            return Prompt()
        manifest.expect("text2text", self.name)
        return read_prompt(folder)

    @property
    def research_data(self) -> bool:
        if manifest := self.manifest:
            return manifest.research_data
        # SciQ and RACE are in the Flan collection.
        return "flan" in self.checkpoint.lower()

    def download(self, report: Report) -> Path:
        """Returns the checkpoint's folder."""
        fetch(self.name, report)
        return fetch(self.checkpoint, report)
