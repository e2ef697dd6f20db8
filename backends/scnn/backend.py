"""The entry point of the S-CNN-BiLSTM ranker."""

from backends.encoder.device import gpu
from backends.fallback import FallbackRanker
from backends.interface import Progress, Ranker, RankerBackend
from backends.manifest import TrainedFolder
from backends.scnn import design
from backends.scnn.design import Design
from backends.weights import loading


class ScnnBackend(TrainedFolder, RankerBackend):
    summary = "S-CNN-BiLSTM: scores any word against stem, key and passage"
    recipe = "scnn"
    needs = ("torch",)

    def ranker(self) -> Ranker:
        self.check_terms("ranker 'scnn'")
        self.report(Progress("Loading the ranker"))
        from safetensors.torch import load_file

        from backends.scnn.model import TrainedRanker, new_network

        with loading(self.folder):
            chosen = Design.model_validate_json((self.folder / design.FILE).read_bytes())
        if chosen.embeddings == self.manifest.base:
            chosen = chosen.model_copy(update={"embeddings": self.manifest.exact_base})

        def load(device: str) -> TrainedRanker:
            network = new_network(chosen, self.report, device)
            with loading(path := self.folder / "ranker.safetensors"):
                network.load_state_dict(load_file(path))
            return TrainedRanker(chosen, network)

        return FallbackRanker(load, gpu(), self.report)
