"""The entry point of the model that rates words as gaps."""

from backends.hub import fetch
from backends.interface import GapRater, RaterBackend
from backends.manifest import TrainedFolder


class GapsBackend(TrainedFolder, RaterBackend):
    summary = "Estimates which words make good gaps"
    recipe = "gaps"

    def rater(self) -> GapRater:
        from backends.encoder.model import shared_encoder
        from backends.gaps.model import Rater

        encoder = shared_encoder(fetch(self.manifest.exact_base, self.report), self.report)
        return Rater(self.folder / "rater.safetensors", encoder.pieces)
