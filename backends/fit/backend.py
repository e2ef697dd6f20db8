"""The entry point of the judge of second right answers."""

from backends.hub import fetch
from backends.interface import FitJudge, JudgeBackend
from backends.manifest import Manifest, TrainedFolder


class FitBackend(TrainedFolder, JudgeBackend):
    """It runs an examiner, as it does by default, or a judge that learned from substitutes."""

    summary = "Estimates whether a candidate would also be right"
    recipe = "fit"

    def runs(self, manifest: Manifest) -> bool:
        return manifest.is_examiner or super().runs(manifest)

    def judge(self) -> FitJudge:
        from backends.encoder.model import shared_encoder
        from backends.examiner.model import load_examiner
        from backends.fit.model import Fit

        encoder = shared_encoder(fetch(self.manifest.exact_base, self.report), self.report)
        return (load_examiner if self.manifest.is_examiner else Fit.load)(self.folder, encoder)
