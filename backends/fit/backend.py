"""The entry point of the judge of second right answers."""

from pathlib import Path

from backends.errors import BackendError
from backends.hub import fetch
from backends.interface import FitJudge, JudgeBackend
from backends.manifest import Manifest, read_manifest

BUNDLED = Path(__file__).with_name("weights")


class FitBackend(JudgeBackend):
    summary = "Estimates whether a candidate would also be right"

    @property
    def _folder(self) -> Path:
        return Path(self.choice.model) if self.choice.model else BUNDLED

    @property
    def _manifest(self) -> Manifest:
        manifest = read_manifest(self._folder)
        if not manifest or manifest.recipe != "fit":
            raise BackendError(f"{self._folder} holds no trained judge. Train or install it again.")
        return manifest

    def hub_models(self) -> list[str]:
        return [self._manifest.base]

    def uses_research_data(self) -> bool:
        return self._manifest.research_data

    def judge(self) -> FitJudge:
        base = fetch(self._manifest.base, self.report)
        from backends.encoder import shared_encoder
        from backends.fit.model import Fit

        return Fit.load(self._folder, shared_encoder(base))
