"""The entry point of the model that rates words as gaps."""

from pathlib import Path

from backends.hub import fetch
from backends.interface import GapRater, RaterBackend
from backends.manifest import TrainedFolder

BUNDLED = Path(__file__).with_name("weights")


class GapsBackend(TrainedFolder, RaterBackend):
    summary = "Estimates which words a teacher would make gaps"
    recipe, bundled = "gaps", BUNDLED

    def rater(self) -> GapRater:
        from backends.encoder.model import shared_encoder
        from backends.gaps.model import Rater

        encoder = shared_encoder(fetch(self.manifest.base, self.report), self.report)
        return Rater(self.folder / "rater.safetensors", encoder.pieces)
