"""The entry point of the judge of second right answers."""

from pathlib import Path

from backends.hub import fetch
from backends.interface import FitJudge, JudgeBackend
from backends.manifest import TrainedFolder

BUNDLED = Path(__file__).with_name("weights")


class FitBackend(TrainedFolder, JudgeBackend):
    summary = "Estimates whether a candidate would also be right"
    recipe, bundled = "fit", BUNDLED

    def judge(self) -> FitJudge:
        from backends.encoder.model import shared_encoder
        from backends.fit.model import Fit

        encoder = shared_encoder(fetch(self.manifest.base, self.report), self.report)
        return Fit.load(self.folder, encoder)
